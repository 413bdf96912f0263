#include "vm/escape/report.h"

#include <ctype.h>
#include <unistd.h>

#include "support/text_stream.h"
#include "vm/escape/linked.h"
#include "vm/host/host.h"

static void print_owned(FILE *out, char *text) {
    fputs(text, out);
    free(text);
}

static void print_dotted(FILE *out, const Symbol *name) {
    for (const char *c = name->text; *c; c++) fputc(*c == '/' ? '.' : *c, out);
}

// As in a stack trace.
static void print_position(FILE *out, const Scope *scope, uint16_t bci) {
    int32_t line = method_info_line(scope->file, scope->method, bci);
    print_dotted(out, scope->file->name);
    fprintf(out, ".%s(%s", scope->method->name->text,
            scope->file->source_file ? scope->file->source_file->text : "Unknown Source");
    if (line >= 0) fprintf(out, ":%d", line);
    fputc(')', out);
}

static void print_allocated_type(FILE *out, const ClassFile *file, const Instruction *allocation) {
    if (allocation->opcode == OP_newarray) {
        fputs(basic_type_name((BasicType)allocation->operand), out);
    } else {
        const Symbol *name = constant_text(file, (uint16_t)allocation->operand);
        if (name->text[0] == '[')
            print_owned(out, descriptor_type_name(name->text));
        else
            print_dotted(out, name);
    }
    if (allocation->opcode == OP_newarray || allocation->opcode == OP_anewarray) fputs("[]", out);
}

// Names come from the program, and must not steer a terminal.
static void finish_line(const Vm *vm, TextStream *stream) {
    fputc('\n', stream->file);
    char *line = text_stream_close(stream);
    for (size_t i = 0; i + 1 < stream->length; i++)
        if (iscntrl((unsigned char)line[i])) line[i] = '?';
    host_print(vm->host, STDOUT_FILENO, line, stream->length);
    free(line);
}

static void print_cause(FILE *out, const Body *body, int32_t allocation, Verdict verdict) {
    static const char *const reasons[] = {
        [CAUSE_NONE] = "it stays in the method",
        [CAUSE_ARGUMENT] = "passed to %s",
        [CAUSE_STORED] = "stored in an object that outlives the call",
        [CAUSE_RETURNED] = "returned",
        [CAUSE_THROWN] = "thrown",
        [CAUSE_STATIC] = "stored in the static field %s",
        [CAUSE_CALLEE] = "passed to %s, which lets it escape",
        [CAUSE_UNKNOWN_CALL] = "passed to %s, whose code is not known",
        [CAUSE_WATCHED] = "its class has a finalizer, is a Reference or is not loaded",
        [CAUSE_TOO_LARGE] = "the method is too large to analyse",
    };
    const Instruction *cause = &body->instructions[verdict.instruction];
    const Scope *scope = &body->scopes[cause->scope];
    bool names_member = cause->opcode >= OP_getstatic && cause->opcode <= OP_invokedynamic;
    fprintf(out, reasons[verdict.cause],
            names_member ? constant_member_name(scope->file, (uint16_t)cause->operand)->text : "");
    int32_t line = method_info_line(scope->file, scope->method, cause->bci);
    if (verdict.instruction != allocation && line >= 0) fprintf(out, " (line %d)", line);
}

void report_verdict(const Vm *vm, const Body *body, int32_t allocation, Verdict verdict) {
    static const char *const states[] = {
        [ESCAPE_NONE] = "none (NoEscape)", [ESCAPE_ARG] = "arg (ArgEscape)", [ESCAPE_GLOBAL] = "global (GlobalEscape)"};
    const Instruction *instruction = &body->instructions[allocation];
    const Scope *scope = &body->scopes[instruction->scope];
    TextStream stream;
    FILE *out = text_stream_open(&stream);
    fputs("[escape] ", out);
    print_position(out, scope, instruction->bci);
    fputs(" new ", out);
    print_allocated_type(out, scope->file, instruction);
    fprintf(out, ": %s, ", states[verdict.state]);
    print_cause(out, body, allocation, verdict);
    finish_line(vm, &stream);
}

static void report_elimination(const Vm *vm, const Body *body, const Instruction *counter) {
    TextStream stream;
    FILE *out = text_stream_open(&stream);
    fputs("[eliminated] ", out);
    print_position(out, &body->scopes[counter->scope], counter->bci);
    fputs(counter->operand ? " new " : " lock", out);
    if (counter->operand) print_owned(out, class_type_name(vm->classes[counter->operand]));
    fputs(counter->operand ? ": its fields are kept in the frame of " : ": no other thread can reach the object in ",
          out);
    uint16_t bci = counter->bci;
    for (uint16_t scope = counter->scope; scope != 0; scope = body->scopes[scope].parent)
        bci = body->scopes[scope].call_bci;
    print_position(out, &body->scopes[0], bci);
    finish_line(vm, &stream);
}

void report_eliminations(const Vm *vm, const Body *body) {
    for (ptrdiff_t i = 0; i < arrlen(body->instructions); i++)
        if (body->instructions[i].opcode == OP_count_eliminated) report_elimination(vm, body, &body->instructions[i]);
}
