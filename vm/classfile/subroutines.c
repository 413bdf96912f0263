#include "vm/classfile/subroutines.h"

enum { MAX_WORK = 1 << 24, MAX_INSTRUCTIONS = 1 << 18, NOT_OWNED = -1 };

// One copy of the main code or of a subroutine. It owns the instructions that it can reach and its callers cannot;
// a jump to one of theirs leaves the subroutine, as `break` does in a finally block.
typedef struct {
    int32_t caller;     // index of a Copy, or -1
    int32_t entry;      // instruction of the original
    int32_t call;       // where the caller's jsr went in the result
    int32_t *positions; // for each original instruction, where it went in the result, or NOT_OWNED
} Copy;

typedef struct {
    const Body *original;
    int32_t length;
    Body result;
    Copy *copies; // growable array
    int64_t work;
} Copier;

// Where an original instruction went, as seen from a copy; NOT_OWNED if neither it nor a caller has it.
static int32_t position_of(Copier *c, int32_t copy, int32_t index) {
    for (; copy >= 0; copy = c->copies[copy].caller, c->work++)
        if (c->copies[copy].positions[index] != NOT_OWNED) return c->copies[copy].positions[index];
    return NOT_OWNED;
}

static void claim(Copier *c, int32_t copy, int32_t index, int32_t **pending) {
    if (index == c->length || position_of(c, copy, index) != NOT_OWNED) return;
    c->copies[copy].positions[index] = 0; // the true position comes later
    arrput(*pending, index);
}

static void claim_reachable(Copier *c, int32_t copy) {
    const Body *body = c->original;
    int32_t *pending = NULL;
    claim(c, copy, c->copies[copy].entry, &pending);
    while (arrlen(pending) > 0 && c->work < MAX_WORK) {
        int32_t index = arrpop(pending);
        Instruction *instruction = &body->instructions[index];
        if (instruction_continues(instruction)) claim(c, copy, index + 1, &pending);
        for (int32_t i = 0; instruction->opcode != OP_jsr && i < instruction_target_count(body, instruction); i++)
            claim(c, copy, *instruction_target(body, instruction, i), &pending);
        for (const Handler *h = body->handlers; h && h < body->handlers + arrlen(body->handlers); h++, c->work++)
            if (index >= h->start && index < h->end) claim(c, copy, h->target, &pending);
    }
    arrfree(pending);
}

// Whether control falls from an instruction into one that a caller owns, which takes a goto.
static bool falls_out(const Copier *c, const Copy *copy, int32_t index) {
    return instruction_continues(&c->original->instructions[index]) &&
           (index + 1 == c->length || copy->positions[index + 1] == NOT_OWNED);
}

static void assign_positions(const Copier *c, Copy *copy) {
    int32_t position = (int32_t)arrlen(c->result.instructions);
    for (int32_t i = 0; i < c->length; i++) {
        if (copy->positions[i] == NOT_OWNED) continue;
        copy->positions[i] = position;
        position += 1 + (c->original->instructions[i].opcode == OP_jsr) + falls_out(c, copy, i);
    }
}

static void emit(Copier *c, Opcode opcode, int32_t operand, const Instruction *origin) {
    Instruction instruction = instruction_make(opcode, operand);
    instruction.bci = origin->bci;
    if (origin->opcode == OP_ret) instruction.second = origin->operand;
    arrput(c->result.instructions, instruction);
}

static bool emit_call(Copier *c, int32_t copy, const Instruction *jsr, Error *err) {
    for (int32_t outer = copy; outer > 0; outer = c->copies[outer].caller, c->work++)
        if (c->copies[outer].entry == jsr->operand) return error_set(err, "Recursive call to jsr entry");
    arrput(c->copies, ((Copy){.caller = copy, .entry = jsr->operand, .call = (int32_t)arrlen(c->result.instructions)}));
    emit(c, OP_aconst_null, 0, jsr);
    emit(c, OP_goto, 0, jsr); // aimed when the subroutine is copied
    return true;
}

// A ret may leave several subroutines at once: it ends the one that began by storing into its local.
static bool emit_return(Copier *c, int32_t copy, const Instruction *ret, Error *err) {
    if (copy == 0) return error_set(err, "Illegal return from subroutine at offset %u", ret->bci);
    for (int32_t outer = copy; outer > 0; outer = c->copies[outer].caller, c->work++) {
        const Instruction *first = &c->original->instructions[c->copies[outer].entry];
        if (first->opcode != OP_astore || first->operand != ret->operand) continue;
        copy = outer;
        break;
    }
    emit(c, OP_goto, c->copies[copy].call + 2, ret);
    return true;
}

static bool emit_instruction(Copier *c, int32_t copy, int32_t index, Error *err) {
    Instruction instruction = c->original->instructions[index];
    if (instruction.opcode == OP_ret) return emit_return(c, copy, &instruction, err);
    if (instruction.opcode == OP_jsr) {
        if (!emit_call(c, copy, &instruction, err)) return false;
    } else {
        if (instruction_is_switch(&instruction))
            instruction.operand = body_add_switch(&c->result, &c->original->switches[instruction.operand]);
        for (int32_t i = 0; i < instruction_target_count(&c->result, &instruction); i++) {
            int32_t *target = instruction_target(&c->result, &instruction, i);
            *target = position_of(c, copy, *target);
        }
        arrput(c->result.instructions, instruction);
    }
    if (!falls_out(c, &c->copies[copy], index)) return true;
    // A subroutine that never returns may be called last. If control does get here, flow_analyze sees it run off.
    if (index + 1 == c->length)
        emit(c, OP_goto, -1, &instruction);
    else
        emit(c, OP_goto, position_of(c, copy, index + 1), &instruction);
    return true;
}

static void emit_handlers(Copier *c, int32_t copy) {
    const int32_t *positions = c->copies[copy].positions;
    for (ptrdiff_t i = 0; i < arrlen(c->original->handlers) && c->work < MAX_WORK; i++) {
        Handler handler = c->original->handlers[i];
        int32_t start = handler.start, end = handler.end;
        while (start < end && positions[start] == NOT_OWNED) start++;
        while (end < c->length && positions[end] == NOT_OWNED) end++;
        c->work += end - handler.start;
        if (start == handler.end) continue;
        handler.start = positions[start];
        handler.end = end < c->length ? positions[end] : (int32_t)arrlen(c->result.instructions);
        handler.target = position_of(c, copy, handler.target);
        arrput(c->result.handlers, handler);
    }
}

static bool is_within_limits(const Copier *c, Error *err) {
    return (c->work < MAX_WORK && arrlen(c->result.instructions) < MAX_INSTRUCTIONS) ||
           error_set(err, "Method is too large once its subroutines are copied");
}

static bool emit_copy(Copier *c, int32_t copy, Error *err) {
    int32_t *positions = c->copies[copy].positions = NEW_ARRAY(int32_t, c->length);
    for (int32_t i = 0; i < c->length; i++) positions[i] = NOT_OWNED;
    c->work += c->length;
    claim_reachable(c, copy);
    if (!is_within_limits(c, err)) return false;
    assign_positions(c, &c->copies[copy]);
    if (copy > 0)
        c->result.instructions[c->copies[copy].call + 1].operand = position_of(c, copy, c->copies[copy].entry);
    for (int32_t i = 0; i < c->length; i++)
        if (positions[i] != NOT_OWNED && !emit_instruction(c, copy, i, err)) return false;
    emit_handlers(c, copy);
    return is_within_limits(c, err);
}

// Aims the gotos that stand for falling off the end at a last instruction that does just that.
static void emit_end(Copier *c) {
    int32_t end = (int32_t)arrlen(c->result.instructions);
    bool is_needed = false;
    for (Instruction *at = c->result.instructions; at < c->result.instructions + end; at++) {
        if (at->opcode != OP_goto || at->operand >= 0) continue;
        at->operand = end;
        is_needed = true;
    }
    if (is_needed) emit(c, OP_nop, 0, &c->original->instructions[c->length - 1]);
}

bool subroutines_copy(Body *body, Error *err) {
    Copier c = {.original = body, .length = (int32_t)arrlen(body->instructions)};
    c.result = (Body){.max_locals = body->max_locals, .max_stack = body->max_stack, .had_subroutines = true};
    arrput(c.result.scopes, body->scopes[0]);
    arrput(c.copies, ((Copy){.caller = -1}));
    bool ok = true;
    for (int32_t copy = 0; ok && copy < arrlen(c.copies); copy++) ok = emit_copy(&c, copy, err);
    if (ok) emit_end(&c);
    for (ptrdiff_t i = 0; i < arrlen(c.copies); i++) free(c.copies[i].positions);
    arrfree(c.copies);
    body_free(body);
    *body = c.result;
    return ok;
}
