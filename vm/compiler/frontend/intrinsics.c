// Calls of methods that have an intrinsic. The simplest are done in line, with guards for all that the C would decline.
#include <string.h>

#include "support/fatal.h"
#include "vm/compiler/frontend/builder.h"
#include "vm/model/string.h"

// Returns the result, or NULL for none. It has no effect before its last guard.
typedef IrNode *Expansion(Builder *b);

static IrNode *same_bits(Builder *b) { return argument_value(b, 0); }
static IrNode *nothing(Builder *b __attribute__((unused))) { return NULL; }

static IrNode *square_root(Builder *b) {
    IrNode *x = argument_value(b, 0);
    require(b, (Question){TEST_LE, F64, constant(b, 0), x}, EXIT_ROUTINE);
    return ADD_NODE(b, IR_fsqrt, F64, x);
}

#define DEFINE_ON_BITS(name, op, type) \
    static IrNode *name(Builder *b) { return ADD_NODE(b, op, type, argument_value(b, 0)); }
DEFINE_ON_BITS(int_reversed, IR_reverse_bytes, I32)
DEFINE_ON_BITS(long_reversed, IR_reverse_bytes, I64)
DEFINE_ON_BITS(int_ones, IR_count_ones, I32)
DEFINE_ON_BITS(int_leading_zeros, IR_leading_zeros, I32)
DEFINE_ON_BITS(int_trailing_zeros, IR_trailing_zeros, I32)
DEFINE_ON_BITS(long_ones, IR_count_ones, I64)
DEFINE_ON_BITS(long_leading_zeros, IR_leading_zeros, I64)
DEFINE_ON_BITS(long_trailing_zeros, IR_trailing_zeros, I64)

static IrNode *get_class(Builder *b) {
    IrNode *object = argument_value(b, 0);
    if (exact_class(b, object)) return mirror_of(b, exact_class(b, object));
    IrNode *mirror = LOAD_MEMBER(b, I64, class_of_object(b, object), Class, mirror);
    learn(b, mirror, FACT_NOT_NULL, NULL);
    return mirror;
}

static IrNode *is_instance(Builder *b) {
    IrNode *object = argument_value(b, 1), *id = LOAD_JDK_FIELD(b, argument_value(b, 0), Class_class_id, TYPE_LONG);
    const Detour present = unless_null(b, object);
    return detour_end(b, present, look_up(b, class_id_of(b, object), ASKS_SUBTYPE, id), constant(b, 0));
}

static IrNode *refers_to(Builder *b) {
    IrNode *referent = LOAD_JDK_FIELD(b, argument_value(b, 0), Reference_referent, TYPE_REFERENCE);
    const Detour same = detour_begin(b, (Question){TEST_EQ, I64, referent, argument_value(b, 1)}, OFTEN);
    return detour_end(b, same, constant(b, true), constant(b, false));
}

static IrNode *current_thread(Builder *b) {
    IrNode *own = LOAD_MEMBER(b, I64, b->graph->thread, Thread, object);
    IrNode *shown = LOAD_MEMBER(b, I64, b->graph->thread, Thread, shown_object);
    return detour_end(b, detour_begin(b, is_not_null(b, shown), RARELY), shown, own);
}

static IrNode *string_bytes(Builder *b) {
    return not_null(b, LOAD_JDK_FIELD(b, argument_value(b, 0), String_value, TYPE_REFERENCE));
}
static IrNode *string_coder(Builder *b) { return LOAD_JDK_FIELD(b, argument_value(b, 0), String_coder, TYPE_BYTE); }

static IrNode *length_of_string(Builder *b) {
    IrNode *size = length_of_array(b, string_bytes(b));
    return compute(b, IR_shr, I32, size, string_coder(b));
}

static IrNode *string_char(Builder *b) {
    IrNode *index = argument_value(b, 1), *length = length_of_string(b), *bytes = string_bytes(b);
    require(b, (Question){TEST_BELOW, I32, index, length}, EXIT_ROUTINE);
    const uint32_t first = heap_layout(b)->byte_array_base;
    IrNode *narrow = load_at(b, U8, address_of_element(bytes, first, index, 0));
    const Detour wide = detour_begin(b, (Question){TEST_NE, I32, string_coder(b), constant(b, CODER_LATIN1)}, RARELY);
    return detour_end(b, wide, load_at(b, U16, address_of_element(bytes, first, index, 1)), narrow);
}

static Address char_in_bytes(Builder *b) {
    IrNode *bytes = not_null(b, argument_value(b, 0)), *index = argument_value(b, 1);
    require(b, (Question){TEST_BELOW, I32, index, compute(b, IR_shr, I32, length_of_array(b, bytes), constant(b, 1))},
            EXIT_ROUTINE);
    return address_of_element(bytes, heap_layout(b)->byte_array_base, index, 1);
}

static IrNode *get_char(Builder *b) { return load_at(b, U16, char_in_bytes(b)); }

static IrNode *put_char(Builder *b) {
    const Address place = char_in_bytes(b);
    store_typed(b, place, TYPE_CHAR, argument_value(b, 2));
    return NULL;
}

static const struct {
    const char *class_name, *name;
    Expansion *expand; // NULL for one that the interpreter must do
} expansions[] = {
    {"java/lang/Object", "getClass", get_class},
    {"java/lang/Class", "isInstance", is_instance},
    {"java/lang/ref/Reference", "refersTo0", refers_to},
    {"java/lang/Integer", "reverseBytes", int_reversed},
    {"java/lang/Long", "reverseBytes", long_reversed},
    {"java/lang/Thread", "currentThread", current_thread},
    {"java/lang/Thread", "dispatchUncaughtException", NULL}, // a probe looks at the stack
    {"java/lang/String", "length", length_of_string},
    {"java/lang/String", "charAt", string_char},
    {"java/lang/StringUTF16", "getChar", get_char},
    {"java/lang/StringUTF16", "putChar", put_char},
    {"java/lang/Math", "sqrt", square_root},
    {"java/lang/StrictMath", "sqrt", square_root},
    {"java/lang/Float", "floatToRawIntBits", same_bits},
    {"java/lang/Float", "intBitsToFloat", same_bits},
    {"java/lang/Double", "doubleToRawLongBits", same_bits},
    {"java/lang/Double", "longBitsToDouble", same_bits},
    {"java/lang/Integer", "bitCount", int_ones},
    {"java/lang/Integer", "numberOfLeadingZeros", int_leading_zeros},
    {"java/lang/Integer", "numberOfTrailingZeros", int_trailing_zeros},
    {"java/lang/Long", "bitCount", long_ones},
    {"java/lang/Long", "numberOfLeadingZeros", long_leading_zeros},
    {"java/lang/Long", "numberOfTrailingZeros", long_trailing_zeros},
    {"jdk/internal/misc/Unsafe", "loadFence", nothing},
    {"jdk/internal/misc/Unsafe", "storeFence", nothing},
    {"jdk/internal/misc/Unsafe", "fullFence", nothing},
};

// -1 for none.
static int32_t expansion_of(const Method *method) {
    for (int32_t i = 0; i < (int32_t)COUNT_OF(expansions); i++) {
        if (symbol_is(method->name, expansions[i].name) && symbol_is(method->owner->name, expansions[i].class_name))
            return i;
    }
    return -1;
}

bool is_intrinsic(const Code *callee) {
    return cell_operation(callee, &callee->cells[1]) == DO_try_intrinsic ||
           (method_is_native(callee->method) && expansion_of(callee->method) >= 0);
}

static bool is_for_interpreter(const Method *method) {
    const int32_t found = expansion_of(method);
    return found >= 0 && !expansions[found].expand;
}

static uint32_t result_offset(const Code *code) { return (code->local_slots + FRAME_SLOTS) * sizeof(Value); }

// Asks whether it did the work. It may use up some of the quantum.
static Question run_intrinsic(Builder *b, const Code *code, IrNode *arguments, IrNode *caller) {
    settle_ticks(b, b->path, 0);
    if (b->vm->tracker) store(b, I64, b->graph->thread, offsetof(Thread, stack.frame), caller);
    save_budget(b);
    IrNode *done = CALL_C(b, U8, code->cells[2].intrinsic, b->graph->thread, arguments,
                          compute(b, IR_add, I64, arguments, constant(b, result_offset(code))));
    ir_append(b->graph, b->path->block, IR_load_budget, I64, NULL, 0);
    forget_loads(b->path, false);
    note_effect(b);
    return (Question){TEST_NE, I32, done, constant(b, 0)};
}

static IrNode *intrinsic_result(Builder *b, const Code *code, uint32_t base) {
    if (code->method->return_type == TYPE_VOID) return NULL;
    return load(b, I64, b->graph->slots, base * sizeof(Value) + result_offset(code));
}

static void invoke_c(Builder *b, Code *callee) {
    const Activation *caller = b->walk->activation;
    hook_frames(b);
    IrNode *arguments = write_arguments(b);
    Path *declined = fork_path(b, run_intrinsic(b, callee, arguments, frame_address(b, caller)));
    finish_call(b, intrinsic_result(b, callee, caller->base + current_cell(b)->b));
    b->path = declined;
    declined->block->is_cold = true;
    settle_ticks(b, declined, 1);
    if (method_is_native(callee->method)) {
        leave_to_interpreter(b, EXIT_ROUTINE);
    } else {
        invoke_unknown(b, pointer(b, callee));
    }
}

void invoke_intrinsic(Builder *b, Code *callee) {
    if (is_for_interpreter(callee->method)) {
        leave_to_interpreter(b, EXIT_ROUTINE);
        return;
    }
    const int32_t found = expansion_of(callee->method);
    prepare_restart(b); // before the tick
    spend_call(b, callee);
    if (found >= 0) {
        finish_call(b, expansions[found].expand(b));
        return;
    }
    if (symbol_is(callee->method->owner->name, "jdk/internal/misc/Unsafe")) invoke_unsafe_in_line(b, callee->method);
    invoke_c(b, callee);
}

// Only the outermost activation gets here, and its arguments are still on the stack.
void build_try_intrinsic(Builder *b) {
    const Code *code = b->walk->code;
    if (is_for_interpreter(code->method)) {
        leave_to_interpreter(b, EXIT_ROUTINE);
        return;
    }
    IrNode *caller = LOAD_MEMBER(b, I64, frame_address(b, b->walk->activation), Frame, caller);
    Path *declined = fork_path(b, run_intrinsic(b, code, b->graph->slots, caller));
    leave_activation(b, intrinsic_result(b, code, 0), code->method->return_type == TYPE_REFERENCE);
    flow_all_to(b, declined, following_cell(b));
}
