// Tests of an object's class.
#include "vm/compiler/frontend/builder.h"
#include "vm/compiler/state.h"

IrNode *look_up(Builder *b, IrNode *class_id, QuestionKind kind, IrNode *number) {
    const Lookups *lookups = &b->vm->compiler->lookups;
    IrNode *question =
        compute(b, IR_add, I64, compute(b, IR_mul, I64, number, constant(b, QUESTION_KINDS * LOOKUP_STRIDE)),
                constant(b, kind * LOOKUP_STRIDE));
    IrNode *key = compute(b, IR_add, I64, class_id, question);
    IrNode *place = compute(b, IR_and, I32, key, constant(b, LOOKUP_ENTRIES - 1));
    IrNode *offset = compute(b, IR_mul, I32, place, constant(b, sizeof(LookupEntry)));
    IrNode *entry = compute(b, IR_add, I64, offset, pointer(b, lookups->entries));
    IrNode *cached = LOAD_MEMBER(b, I64, entry, LookupEntry, answer);
    const Detour miss =
        detour_begin(b, (Question){TEST_NE, I64, key, LOAD_MEMBER(b, I64, entry, LookupEntry, key)}, RARELY);
    return detour_end(b, miss, CALL_C(b, I64, lookups_miss, pointer(b, lookups), key), cached);
}

Question has_class(Builder *b, IrNode *object, const Class *cls) {
    return (Question){TEST_EQ, I32, class_id_of(b, object), constant(b, cls->id)};
}

static bool has_no_subtypes(const Class *cls) {
    return class_is_array(cls) ? has_no_subtypes(cls->component)
                               : cls->kind == KIND_PRIMITIVE || cls->access & ACC_FINAL;
}

// The object is not null.
static Question is_instance(Builder *b, IrNode *object, const Class *cls) {
    const Class *exact = exact_class(b, object);
    if (exact || is_known(b, object, FACT_INSTANCE, cls))
        return is_not_null(b, constant(b, !exact || class_is_subtype(exact, cls)));
    if (has_no_subtypes(cls)) return has_class(b, object, cls);
    if (cls->kind == KIND_INSTANCE && !class_is_interface(cls) && cls->depth < DISPLAY_SIZE) {
        IrNode *ancestor =
            load(b, I64, class_of_object(b, object), offsetof(Class, display) + cls->depth * sizeof(Class *));
        return (Question){TEST_EQ, I64, ancestor, pointer(b, cls)};
    }
    return is_not_null(b, look_up(b, class_id_of(b, object), ASKS_SUBTYPE, constant(b, cls->id)));
}

static void learn_instance(const Builder *b, IrNode *object, const Class *cls) {
    if (!exact_class(b, object)) learn(b, object, has_no_subtypes(cls) ? FACT_EXACT : FACT_INSTANCE, cls);
}

void build_check_cast(Builder *b) {
    const Class *cls = current_cell(b)[1].cls;
    IrNode *object = slot_value(b, current_cell(b)->b);
    if (ir_is_constant(object) || is_known(b, object, FACT_INSTANCE, cls)) return;
    const Detour present = unless_null(b, object);
    require(b, is_instance(b, object, cls), EXIT_ROUTINE);
    rejoin(b, present);
    learn_instance(b, object, cls);
}

static void finish_test(Builder *b, Path *path, bool passes) {
    if (!(b->path = path)) return;
    set_slot(b, current_cell(b)->a, constant(b, passes));
    flow_to(b, following_cell(b));
}

void build_instance_of(Builder *b) {
    const Class *cls = current_cell(b)[1].cls;
    IrNode *object = slot_value(b, current_cell(b)->b);
    Path *null = fork_path(b, is_not_null(b, object));
    Path *other = b->path ? fork_path(b, is_instance(b, object, cls)) : NULL;
    if (b->path) learn_instance(b, object, cls);
    finish_test(b, b->path, true);
    finish_test(b, other, false);
    finish_test(b, null, false);
}

// A test that has only met null stays unlinked, however often it runs.
void build_untested_type(Builder *b) {
    const Operation shape = cell_shape(b->walk->code, b->walk->cell);
    if ((shape != DO_check_cast && shape != DO_instance_of) || b->request->generation == 0) {
        leave_to_interpreter(b, EXIT_GUESS);
        return;
    }
    require(b, negated(is_not_null(b, slot_value(b, current_cell(b)->b))), EXIT_GUESS);
    if (shape == DO_instance_of) finish_test(b, b->path, false);
}

void require_storable(Builder *b, IrNode *array, IrNode *value) {
    const Class *exact = exact_class(b, array), *any = b->vm->primitive_arrays[TYPE_REFERENCE];
    if (ir_is_constant(value) || exact == any) return;
    if (exact && exact->component && is_known(b, value, FACT_INSTANCE, exact->component)) return;
    IrNode *array_id = class_id_of(b, array);
    const Detour typed = detour_begin(b, (Question){TEST_NE, I32, array_id, constant(b, any->id)}, OFTEN);
    const Detour present = unless_null(b, value);
    require(b, is_not_null(b, look_up(b, class_id_of(b, value), ASKS_STORABLE, array_id)), EXIT_ROUTINE);
    rejoin(b, present);
    rejoin(b, typed);
}

void require_no_finalizer(Builder *b, IrNode *object) {
    const Class *exact = exact_class(b, object);
    IrNode *has_one = exact ? constant(b, exact->has_finalizer)
                            : LOAD_MEMBER(b, U8, class_of_object(b, object), Class, has_finalizer);
    require(b, (Question){TEST_EQ, I32, has_one, constant(b, 0)}, EXIT_ROUTINE);
}
