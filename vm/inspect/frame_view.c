#include "vm/inspect/frame_view.h"

#include "support/printable.h"
#include "vm/classfile/bytecode.h"
#include "vm/classfile/disassemble.h"
#include "vm/classfile/flow.h"
#include "vm/model/frame.h"
#include "vm/runtime/resolve.h"
#include "vm/runtime/strings.h"
#include "vm/threads/thread_dump.h"

#include <inttypes.h>
#include <math.h>

enum { MAX_SHOWN_STRING = 60 };

typedef struct {
    const Vm *vm;
    const Frame *frame;
    const Point *point;
    uint8_t *types; // the locals', then the operand stack's
} FrameView;

static uint8_t *types_from_reference_map(const Code *code, const Point *point) {
    uint32_t count = code->local_slots + point->stack_depth;
    uint8_t *types = memory_alloc(count + 1);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t bit = i < code->local_slots ? i : i + FRAME_SLOTS + code->added_slots;
        types[i] = code->maps[point->map + bit / 64] >> bit % 64 & 1 ? TYPE_REFERENCE : TYPE_VOID;
    }
    return types;
}

static int32_t instruction_at(const Body *body, uint16_t bci) {
    int32_t index = (int32_t)arrlen(body->instructions) - 1;
    while (index > 0 && body->instructions[index].bci != bci) index--;
    return index;
}

static void add_primitive_types(FrameView *view, const Body *body) {
    const Code *code = view->frame->code;
    const Point *point = view->point;
    const int32_t index = code->optimization ? instruction_at(body, point->bci) : point->instruction;
    Flow flow;
    Error err;
    if (index < 0 || index >= arrlen(body->instructions) || !flow_analyze_all_types(&flow, body, &err)) return;
    for (uint32_t i = 0; i < code->local_slots + point->stack_depth && i < body->max_locals + body->max_stack; i++) {
        const BasicType type = flow_slot_type(&flow, index, i);
        if (view->types[i] != TYPE_REFERENCE && type != TYPE_REFERENCE) view->types[i] = type;
    }
    flow_free(&flow);
}

// The caller frees its `types`. Only the frame's own map says what is a reference. The bytecode gives the types of the
// other slots, unless escape analysis has rearranged them.
static FrameView view_of(const Thread *t) {
    const Code *code = t->stack.frame->code;
    const Class *owner = code->method->owner;
    const Point *point = frame_point(t->stack.frame);
    FrameView view = {t->vm, t->stack.frame, point, types_from_reference_map(code, point)};
    Body body;
    Error err;
    if (code->added_slots > 0 || arrlen(code->scopes) > 1) return view;
    if (!body_decode(&body, method_file(code->method), code->method->info, owner->id, &err)) return view;
    add_primitive_types(&view, &body);
    body_free(&body);
    return view;
}

static void print_reference(const Vm *vm, const Object *object, FILE *out) {
    if (!object) {
        fputs("null", out);
        return;
    }
    OWNED_TEXT name = thread_dump_object(vm, object);
    fputs(name, out);
    const Class *cls = object_class(vm, object);
    if (class_is_array(cls)) fprintf(out, " (length %" PRId32 ")", array_length(vm, object));
    bool is_string = cls == vm->jdk.classes[CLASS_String] && JDK_REF(vm, object, String_value);
    if (!is_string || string_length(vm, object) > MAX_SHOWN_STRING) return;
    OWNED_TEXT text = string_to_utf8(vm, object);
    OWNED_TEXT shown = text_printable(text);
    fprintf(out, " \"%s\"", shown);
}

char *floating_text(double value, bool is_float) {
    char text[32];
    for (int32_t digits = 6; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if ((is_float ? strtof(text, NULL) : strtod(text, NULL)) == value) break;
    }
    return text_copy(isnan(value) ? "NaN" : text);
}

static void print_floating(double value, bool is_float, FILE *out) {
    OWNED_TEXT text = floating_text(value, is_float);
    fprintf(out, "%s%s", text, !isfinite(value) ? "" : is_float ? "f" : "d");
}

static void print_slot(const FrameView *view, uint32_t index, FILE *out) {
    uint32_t locals = view->frame->code->local_slots;
    Value value = index < locals ? view->frame->slots[index] : frame_operand_stack(view->frame)[index - locals];
    switch (view->types[index]) {
    case TYPE_INT: fprintf(out, "%" PRId32, value.i); break;
    case TYPE_LONG: fprintf(out, "%" PRId64 "L", value.j); break;
    case TYPE_FLOAT: print_floating(value.f, true, out); break;
    case TYPE_DOUBLE: print_floating(value.d, false, out); break;
    case TYPE_REFERENCE: print_reference(view->vm, value.ref, out); break;
    default: fputc('-', out); break;
    }
}

static uint32_t next_slot(const FrameView *view, uint32_t index) {
    return index + (basic_type_slots(view->types[index]) == 2 ? 2 : 1);
}

// "" if the class file does not say. The caller frees it.
static char *local_name(const FrameView *view, uint32_t slot) {
    const Method *method = view->frame->code->method;
    bool is_named = slot < view->frame->code->local_slots && view->point->scope == 0;
    const Symbol *name =
        is_named ? method_info_local_name(method_file(method), method->info, slot, view->point->bci) : NULL;
    return text_printable(name ? name->text : "");
}

static void print_slots(const FrameView *view, uint32_t first, uint32_t count, FILE *out) {
    fputc('[', out);
    for (uint32_t i = first; i < first + count; i = next_slot(view, i)) {
        OWNED_TEXT name = local_name(view, i);
        fprintf(out, "%s%s%s", i > first ? ", " : "", name, name[0] ? "=" : "");
        print_slot(view, i, out);
    }
    fputc(']', out);
}

void frame_print_values(const Thread *t, FILE *out) {
    FrameView view = view_of(t);
    fputs("locals ", out);
    print_slots(&view, 0, t->stack.frame->code->local_slots, out);
    fputs("  stack ", out);
    print_slots(&view, t->stack.frame->code->local_slots, view.point->stack_depth, out);
    free(view.types);
}

char *frame_instruction(const Thread *t) {
    StackWalk top = stack_walk(t);
    OWNED_TEXT text = disassemble_instruction(method_file(top.method), top.method->info, top.bci);
    return text_format("%u: %s", top.bci, text);
}

static void print_local_table(const FrameView *view, FILE *out) {
    uint32_t count = view->frame->code->local_slots;
    fprintf(out, "  local variables:%s\n", count ? "" : " none");
    for (uint32_t i = 0; i < count; i = next_slot(view, i)) {
        OWNED_TEXT name = local_name(view, i);
        BasicType type = view->types[i];
        const char *type_name = type == TYPE_VOID        ? "unset"
                                : type == TYPE_REFERENCE ? "reference"
                                                         : basic_type_name(type);
        fprintf(out, "    %3" PRIu32 "  %-9s  %s%s", i, type_name, name, name[0] ? " = " : "");
        print_slot(view, i, out);
        fputc('\n', out);
    }
}

static void print_return_address(StackWalk walk, FILE *out) {
    bool called_by_vm = walk.scope == 0 && !walk.frame->caller->code;
    stack_walk_next(&walk);
    fputs("  return address: ", out);
    if (called_by_vm || !walk.method || method_is_native(walk.method)) {
        fputs("native code of the VM\n", out);
        return;
    }
    Bytecode call;
    bytecode_read(walk.method->info, walk.bci, &call);
    OWNED_TEXT place = thread_dump_place(walk.method, walk.bci);
    fprintf(out, "%" PRIu32 " in %s\n", walk.bci + call.length, place);
}

static void print_constant(StackWalk top, FILE *out) {
    const Edition *edition = top.method->edition;
    uint16_t index = disassemble_constant_index(top.method->info, top.bci);
    if (index == 0) {
        fputs("  constant pool entry: none\n", out);
        return;
    }
    uint8_t tag = edition->file->tags[index];
    Resolution resolution = edition->resolutions[index];
    const char *state = tag <= CONSTANT_DOUBLE              ? "a number, which needs no resolving"
                        : tag == CONSTANT_INVOKE_DYNAMIC    ? "linked for each call site"
                        : resolution.failure                ? "failed to resolve"
                        : resolution.cls || resolution.kept ? "resolved"
                                                            : "not resolved yet";
    OWNED_TEXT text = disassemble_constant(edition->file, index);
    fprintf(out, "  constant pool entry: #%u %s (%s)\n", index, text, state);
}

void frame_print(const Thread *t, FILE *out) {
    FrameView view = view_of(t);
    StackWalk top = stack_walk(t);
    OWNED_TEXT place = thread_dump_place(top.method, top.bci);
    OWNED_TEXT instruction = frame_instruction(t);
    fprintf(out, "\nCurrent frame: %s\n  program counter: %s\n", place, instruction);
    print_local_table(&view, out);
    fputs("  operand stack: ", out);
    print_slots(&view, t->stack.frame->code->local_slots, view.point->stack_depth, out);
    fputc('\n', out);
    print_return_address(top, out);
    print_constant(top, out);
    free(view.types);
}
