// Unsafe's accesses to plain fields and elements. vm/natives/unsafe has the rules for every other place.
#include "support/text.h"
#include "vm/compiler/frontend/builder.h"

enum { SLOT_BASE = 1, SLOT_OFFSET = 2, SLOT_OPERAND = 4 };

typedef enum { COMPARE_AND_SET, WEAK_COMPARE_AND_SET, GET_AND_ADD, GET_AND_SET, GET, PUT, OTHER_ACCESS } Access;

static Access access_of(const Method *method) {
    static const char *const starts[] = {"compareAndSet", "weakCompareAndSet", "getAndAdd", "getAndSet", "get", "put"};
    Access access = 0;
    while (access < OTHER_ACCESS && !text_after(method->name->text, starts[access])) access++;
    return access;
}

static Address checked_place(Builder *b, IrNode *base, IrNode *offset, IrNode *kind, BasicType type) {
    const uint32_t width = type == TYPE_REFERENCE ? heap_layout(b)->reference_size : basic_type_size(type);
    const Detour field = detour_begin(b, (Question){TEST_EQ, I32, kind, constant(b, PLACE_FIELD)}, OFTEN);
    require(b, (Question){TEST_BELOW, I64, offset, constant(b, PLACE_OFFSETS)}, EXIT_ROUTINE);
    rejoin(b, field);
    const Detour element = detour_begin(b, (Question){TEST_NE, I32, kind, constant(b, PLACE_FIELD)}, OFTEN);
    // Elements of eight bytes may start later than others. Then the interpreter takes what is not within both.
    const uint32_t first = array_base(heap_layout(b), sizeof(int64_t));
    IrNode *bytes =
        compute(b, IR_shl, I64, length_of_array(b, base), compute(b, IR_sub, I32, kind, constant(b, PLACE_ELEMENT)));
    IrNode *last = compute(b, IR_add, I64, bytes, constant(b, (int64_t)heap_layout(b)->byte_array_base - width));
    require(b, (Question){TEST_GE, I64, offset, constant(b, first)}, EXIT_ROUTINE);
    require(b, (Question){TEST_LE, I64, offset, last}, EXIT_ROUTINE);
    if (type == TYPE_REFERENCE)
        require(b, (Question){TEST_DISJOINT, I32, offset, constant(b, width - 1)}, EXIT_ROUTINE);
    rejoin(b, element);
    return (Address){base, offset, 0, 0};
}

static IrNode *perform(Builder *b, Access access, Address place, BasicType type) {
    if (access == GET) return load_typed(b, place, type);
    const IrType width = basic_type_slots(type) == 2 || type == TYPE_REFERENCE ? I64 : I32;
    IrNode *operand = argument_value(b, SLOT_OPERAND), *old = access == PUT ? NULL : load_typed(b, place, type);
    forget_loads(b->path, false);
    if (access > WEAK_COMPARE_AND_SET) {
        store_typed(b, place, type, access == GET_AND_ADD ? compute(b, IR_add, width, old, operand) : operand);
        return old;
    }
    IrNode *replacement = argument_value(b, SLOT_OPERAND + basic_type_slots(type));
    const Detour matches = detour_begin(b, (Question){TEST_EQ, width, old, operand}, OFTEN);
    store_typed(b, place, type, replacement);
    return detour_end(b, matches, constant(b, true), constant(b, false));
}

void invoke_unsafe_in_line(Builder *b, const Method *method) {
    const char *operands = text_after(method->descriptor->text, "(Ljava/lang/Object;J");
    const Access access = access_of(method);
    if (!operands || access == OTHER_ACCESS || b->vm->probes.before_unsafe_access) return;
    const BasicType type = access == GET ? method->return_type : descriptor_type(operands);
    IrNode *base = argument_value(b, SLOT_BASE), *offset = argument_value(b, SLOT_OFFSET);
    if (type == TYPE_BOOLEAN || ir_is_constant(base)) return;

    const Detour present = unless_null(b, base);
    IrNode *class_id = detour_end(b, present, class_id_of(b, base), constant(b, 0));
    IrNode *near = compute(b, IR_and, I64, offset, constant(b, PLACE_OFFSETS - 1));
    IrNode *number = compute(b, IR_add, I64, compute(b, IR_mul, I64, near, constant(b, TYPE_LIMIT)), constant(b, type));
    IrNode *kind = look_up(b, class_id, ASKS_PLACE, number);
    Path *elsewhere = fork_path(b, (Question){TEST_NE, I32, kind, constant(b, PLACE_OTHER)});
    finish_call(b, perform(b, access, checked_place(b, base, offset, kind, type), type));
    b->path = elsewhere;
    elsewhere->block->is_cold = true;
}
