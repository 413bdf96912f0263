// The instructions for fields, constants and elements.
#include "support/fatal.h"
#include "vm/compiler/frontend/hints.h"

static BasicType type_of_access(Operation operation, const Cell *cell) {
    static const BasicType types[OPERATION_COUNT] = {
        [DO_get_byte] = TYPE_BYTE,
        [DO_get_char] = TYPE_CHAR,
        [DO_get_short] = TYPE_SHORT,
        [DO_get_32] = TYPE_INT,
        [DO_get_64] = TYPE_LONG,
        [DO_get_ref] = TYPE_REFERENCE,
        [DO_get_referent] = TYPE_REFERENCE,
        [DO_put_boolean] = TYPE_BOOLEAN,
        [DO_put_8] = TYPE_BYTE,
        [DO_put_16] = TYPE_SHORT,
        [DO_put_32] = TYPE_INT,
        [DO_put_64] = TYPE_LONG,
        [DO_put_ref] = TYPE_REFERENCE,
        [DO_baload] = TYPE_BYTE,
        [DO_caload] = TYPE_CHAR,
        [DO_saload] = TYPE_SHORT,
        [DO_iaload] = TYPE_INT,
        [DO_laload] = TYPE_LONG,
        [DO_aaload] = TYPE_REFERENCE,
        [DO_bastore] = TYPE_BYTE,
        [DO_castore] = TYPE_CHAR,
        [DO_iastore] = TYPE_INT,
        [DO_lastore] = TYPE_LONG,
        [DO_aastore] = TYPE_REFERENCE,
    };
    const bool is_static = operation >= DO_get_static && operation <= DO_put_static_ref;
    return is_static ? (BasicType)cell[1].index : types[operation];
}

Address element_address(Builder *b, IrNode *array, IrNode *index, BasicType type) {
    const Knowledge *same_array = knowledge_of(b, not_null(b, array));
    if (!is_known(b, index, FACT_IN_BOUNDS, same_array)) {
        require(b, (Question){TEST_BELOW, I32, index, length_of_array(b, array)}, EXIT_ROUTINE);
        learn(b, index, FACT_IN_BOUNDS, same_array);
    }
    const Class *cls = b->vm->primitive_arrays[type];
    return address_of_element(array, array_class_base(b->vm, cls), index, cls->element_shift);
}

// One instruction serves boolean[] and byte[].
static IrNode *byte_to_store(Builder *b, IrNode *array, IrNode *value) {
    IrNode *low_bit = compute(b, IR_and, I32, value, constant(b, 1));
    const Question is_of_booleans = has_class(b, array, b->vm->primitive_arrays[TYPE_BOOLEAN]);
    if (ir_same_value(low_bit, value) || known_answer(b, is_of_booleans) == ANSWER_NO) return value;
    const Detour booleans = detour_begin(b, is_of_booleans, RARELY);
    return detour_end(b, booleans, compute(b, IR_and, I32, value, constant(b, 1)), value);
}

static void store_element(Builder *b, const Cell *cell, BasicType type) {
    IrNode *array = slot_value(b, cell->a), *index = slot_value(b, cell->b), *value = slot_value(b, cell->c);
    const Address address = element_address(b, array, index, type);
    if (type == TYPE_REFERENCE) require_storable(b, array, value);
    store_typed(b, address, type, type == TYPE_BYTE ? byte_to_store(b, array, value) : value);
}

static IrNode *load_element(Builder *b, const Cell *cell, BasicType type) {
    IrNode *array = slot_value(b, cell->b), *index = slot_value(b, cell->c);
    IrNode *value = load_typed(b, element_address(b, array, index, type), type);
    if (type == TYPE_REFERENCE) hint_element(b, value, array, index);
    return value;
}

static void store_field(Builder *b, IrNode *object, const Cell *cell, BasicType type) {
    IrNode *value = slot_value(b, cell->b);
    if (type == TYPE_BOOLEAN) value = compute(b, IR_and, I32, value, constant(b, 1));
    store_in_field(b, object, (uint32_t)cell->wide, type, value);
}

static IrNode *loaded_value(Builder *b, Operation operation, const Cell *cell, BasicType type) {
    switch (operation) {
    case DO_get_byte ... DO_get_referent:
        return load_field(b, not_null(b, slot_value(b, cell->b)), (uint32_t)cell->wide, type);
    case DO_get_static ... DO_get_static_ref:
        return load_field(b, mirror_of(b, cell[1].cls), (uint32_t)cell->wide, type);
    case DO_load_kept: return kept_value(b, cell[1].cls, cell->wide);
    case DO_load_mirror: return mirror_of(b, cell[1].cls);
    case DO_arraylength: return length_of_array(b, not_null(b, slot_value(b, cell->b)));
    default: return load_element(b, cell, type);
    }
}

void build_access(Builder *b, Operation operation) {
    const Cell *cell = current_cell(b);
    const BasicType type = type_of_access(operation, cell);
    switch (operation) {
    case DO_put_boolean ... DO_put_ref: store_field(b, not_null(b, slot_value(b, cell->a)), cell, type); break;
    case DO_put_static ... DO_put_static_ref: store_field(b, mirror_of(b, cell[1].cls), cell, type); break;
    case DO_bastore ... DO_aastore: store_element(b, cell, type); break;
    default: {
        IrNode *value = loaded_value(b, operation, cell, type);
        if (operation == DO_get_referent) hook_revival(b, value);
        set_slot(b, cell->a, value);
    }
    }
}
