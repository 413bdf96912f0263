// Programs print these messages, so they follow HotSpot's to the letter, down to where its analysis gives up.
#include "vm/classfile/null_message.h"

#include <stdio.h>

#include "support/text_stream.h"
#include "vm/classfile/body.h"

enum { NO_SOURCE = -1, MAX_DETAIL = 5, MAX_NESTING = 256, MAX_STORED_SLOTS = 1000000, TRACKED_LOCALS = 64 };

// What is known before an instruction.
typedef struct {
    int32_t *sources; // for each operand stack slot, the instruction that pushed it; NULL if not reached
    int32_t depth;
    uint64_t written_locals;
} State;

typedef struct {
    const ClassFile *file;
    const MethodInfo *method;
    Body body;
    State *states;
    int64_t stored_slots;
    bool reached_more;
    FILE *out;
} Describer;

static void merge(Describer *d, int32_t target, const State *arriving) {
    if (target == arrlen(d->body.instructions)) return;
    State *known = &d->states[target];
    if (!known->sources) {
        *known = *arriving;
        known->sources = memory_copy(arriving->sources, ((size_t)arriving->depth + 1) * sizeof(int32_t));
        d->stored_slots += arriving->depth;
        d->reached_more = true;
        return;
    }
    known->written_locals |= arriving->written_locals;
    for (int32_t i = 0; i < known->depth && i < arriving->depth; i++)
        if (known->sources[i] != arriving->sources[i]) known->sources[i] = NO_SOURCE;
}

static void simulate(Describer *d, int32_t index, int32_t *scratch) {
    Instruction *instruction = &d->body.instructions[index];
    const State *before = &d->states[index];
    int32_t base = before->depth - instruction->pops;
    State after = {scratch, base + instruction->pushes, before->written_locals};
    if (base < 0 || (uint32_t)after.depth > d->body.max_stack) return;
    memcpy(scratch, before->sources, (size_t)before->depth * sizeof *scratch);
    const char *shuffle = instruction->opcode == OP_checkcast ? "0" : opcode_shuffle(instruction->opcode);
    for (int32_t i = 0; i < instruction->pushes; i++)
        scratch[base + i] = shuffle ? before->sources[base + shuffle[i] - '0'] : index;
    if (instruction->opcode >= OP_istore && instruction->opcode <= OP_astore && instruction->operand < TRACKED_LOCALS)
        after.written_locals |= (instruction->pops == 2 ? 3ULL : 1ULL) << instruction->operand;
    if (instruction_continues(instruction)) merge(d, index + 1, &after);
    for (int32_t i = 0; i < instruction_target_count(&d->body, instruction); i++)
        merge(d, *instruction_target(&d->body, instruction, i), &after);
}

// Goes forward only as far as `goal`, so what a loop does after it is not seen.
static void find_sources(Describer *d, int32_t goal) {
    int32_t *scratch = NEW_ARRAY(int32_t, d->body.max_stack + 2);
    scratch[0] = NO_SOURCE;
    merge(d, 0, &(State){.sources = scratch});
    for (ptrdiff_t i = 0; i < arrlen(d->body.handlers) && d->body.max_stack > 0; i++)
        merge(d, d->body.handlers[i].target, &(State){.sources = scratch, .depth = 1});
    while (d->reached_more) {
        d->reached_more = false;
        for (int32_t i = 0; i < arrlen(d->body.instructions) && d->stored_slots < MAX_STORED_SLOTS; i++)
            if (d->states[i].sources) simulate(d, i, scratch);
        if (d->states[goal].sources) break;
    }
    free(scratch);
}

static void print_class(Describer *d, uint16_t member) {
    const Symbol *name = constant_text(d->file, d->file->constants[member].first);
    bool is_abbreviated = symbol_is(name, "java/lang/Object") || symbol_is(name, "java/lang/String");
    for (const char *c = name->text + (is_abbreviated ? strlen("java/lang/") : 0); *c; c++)
        fputc(*c == '/' ? '.' : *c, d->out);
}

static bool starts_with(const char *text, const char *prefix) { return strncmp(text, prefix, strlen(prefix)) == 0; }

static void print_method(Describer *d, uint16_t member) {
    print_class(d, member);
    fprintf(d->out, ".%s(", constant_member_name(d->file, member)->text);
    FOR_EACH_PARAMETER(p, constant_member_descriptor(d->file, member)->text, 0) {
        char *name = descriptor_type_name(p.text);
        bool is_abbreviated = starts_with(name, "java.lang.Object") || starts_with(name, "java.lang.String");
        fprintf(d->out, "%s%s", p.index == 0 ? "" : ", ", name + (is_abbreviated ? strlen("java.lang.") : 0));
        free(name);
    }
    fputc(')', d->out);
}

// Counts from 1; 0 is the receiver, and -1 no parameter.
static int32_t parameter_number(const MethodInfo *method, uint32_t slot) {
    const uint32_t first_slot = !(method->access & ACC_STATIC);
    if (slot < first_slot) return 0;
    FOR_EACH_PARAMETER(p, method->descriptor->text, first_slot)
        if (slot < p.slot + basic_type_slots(p.type)) return (int32_t)p.index + 1;
    return -1;
}

static void print_local(Describer *d, const Instruction *load, const State *at_use) {
    uint32_t slot = (uint32_t)load->operand;
    const Symbol *name = method_info_local_name(d->file, d->method, slot, load->bci);
    bool is_written = slot >= TRACKED_LOCALS || (at_use->written_locals >> slot & 1);
    int32_t parameter = is_written ? -1 : parameter_number(d->method, slot);
    if (name)
        fputs(name->text, d->out);
    else if (parameter == 0)
        fputs("this", d->out);
    else if (parameter > 0)
        fprintf(d->out, "<parameter%d>", parameter);
    else
        fprintf(d->out, "<local%u>", slot);
}

// The instruction that pushed an operand of `user`, counted from the deepest, if a message can spell it.
static const Instruction *source_of(const Describer *d, int32_t user, int32_t operand) {
    const State *state = &d->states[user];
    int32_t slot = state->depth - d->body.instructions[user].pops + operand;
    if (!state->sources || slot < 0 || state->sources[slot] == NO_SOURCE) return NULL;
    const Instruction *source = &d->body.instructions[state->sources[slot]];
    switch (source->opcode) {
    case OP_iload:
    case OP_aload:
    case OP_aconst_null:
    case OP_sipush:
    case OP_iaload:
    case OP_aaload:
    case OP_getstatic:
    case OP_getfield:
    case OP_invokevirtual ... OP_invokeinterface: return source;
    default: return NULL;
    }
}

static bool print_operand(Describer *d, int32_t user, int32_t operand, int detail, int nesting) {
    const Instruction *source = source_of(d, user, operand);
    if (!source || detail == 0 || nesting == MAX_NESTING) return false;
    int32_t index = (int32_t)(source - d->body.instructions);
    uint16_t member = (uint16_t)source->operand;
    switch (source->opcode) {
    case OP_iload:
    case OP_aload: print_local(d, source, &d->states[user]); break;
    case OP_aconst_null: fputs("null", d->out); break;
    case OP_sipush: fprintf(d->out, "%d", source->operand); break;
    case OP_iaload:
    case OP_aaload:
        fputs(print_operand(d, index, 0, detail - 1, nesting + 1) ? "[" : "<array>[", d->out);
        fputs(print_operand(d, index, 1, detail, nesting + 1) ? "]" : "...]", d->out);
        break;
    case OP_getstatic:
        print_class(d, member);
        fprintf(d->out, ".%s", constant_member_name(d->file, member)->text);
        break;
    case OP_getfield:
        if (print_operand(d, index, 0, detail - 1, nesting + 1)) fputc('.', d->out);
        fputs(constant_member_name(d->file, member)->text, d->out);
        break;
    default: print_method(d, member); break;
    }
    return true;
}

static bool print_action(Describer *d, const Instruction *failed) {
    static const char *const elements[] = {"int", "long", "float", "double", "object", "byte/boolean", "char", "short"};
    uint16_t member = (uint16_t)failed->operand;
    switch (failed->opcode) {
    case OP_iaload ... OP_saload:
        fprintf(d->out, "Cannot load from %s array", elements[failed->opcode - OP_iaload]);
        break;
    case OP_iastore ... OP_sastore:
        fprintf(d->out, "Cannot store to %s array", elements[failed->opcode - OP_iastore]);
        break;
    case OP_arraylength: fputs("Cannot read the array length", d->out); break;
    case OP_athrow: fputs("Cannot throw exception", d->out); break;
    case OP_monitorenter: fputs("Cannot enter synchronized block", d->out); break;
    case OP_monitorexit: fputs("Cannot exit synchronized block", d->out); break;
    case OP_getfield:
    case OP_putfield:
        fprintf(d->out, "Cannot %s field \"%s\"", failed->opcode == OP_getfield ? "read" : "assign",
                constant_member_name(d->file, member)->text);
        break;
    case OP_invokevirtual:
    case OP_invokespecial:
    case OP_invokeinterface:
        if (symbol_is(constant_member_name(d->file, member), "<init>")) return false; // the program made the exception
        fputs("Cannot invoke \"", d->out);
        print_method(d, member);
        fputc('"', d->out);
        break;
    default: return false;
    }
    return true;
}

static void print_cause(Describer *d, int32_t failed) {
    d->states = NEW_ARRAY(State, arrlen(d->body.instructions));
    find_sources(d, failed);
    const Instruction *source = source_of(d, failed, 0);
    if (source) {
        fputs(source->opcode >= OP_invokevirtual ? " because the return value of \"" : " because \"", d->out);
        print_operand(d, failed, 0, MAX_DETAIL, 0);
        fputs("\" is null", d->out);
    }
    for (ptrdiff_t i = 0; i < arrlen(d->body.instructions); i++) free(d->states[i].sources);
    free(d->states);
}

char *null_pointer_message(const ClassFile *file, const MethodInfo *method, uint32_t bci) {
    Describer d = {.file = file, .method = method};
    Error err;
    if (!method->code || !body_decode(&d.body, file, method, 0, &err)) return NULL;
    int32_t failed = 0, length = (int32_t)arrlen(d.body.instructions);
    while (failed < length && d.body.instructions[failed].bci != bci) failed++;
    TextStream text;
    d.out = text_stream_open(&text);
    bool has_message = failed < length && print_action(&d, &d.body.instructions[failed]);
    if (has_message) print_cause(&d, failed);
    body_free(&d.body);
    char *message = text_stream_close(&text);
    if (has_message) return message;
    free(message);
    return NULL;
}
