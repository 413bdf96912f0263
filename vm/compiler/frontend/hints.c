#include "vm/compiler/frontend/hints.h"

#include "support/text.h"

// The fields of method handles are set once, though few are final.
static bool is_of_handles(const Class *cls) { return text_after(cls->name->text, "java/lang/invoke/"); }

// The hint may be of another class than the code expects, on a path that it would never take.
void hint_field(const Builder *b, IrNode *loaded, const IrNode *object, uint32_t offset, BasicType type) {
    const Object *holder = hinted_object(object);
    if (!holder) return;
    const Class *cls = object_class(b->vm, holder);
    const bool is_static = cls->is_mirror_class && offset >= cls->instance_size;
    const Field *field = class_field_at(is_static ? mirror_class(b->vm, holder) : cls, offset, is_static);
    if (field && field->type == type && (field->access & ACC_FINAL || is_of_handles(field->owner)))
        set_hint(b, loaded, object_load(b->vm, holder, offset, type));
}

void hint_element(const Builder *b, IrNode *loaded, const IrNode *array, const IrNode *index) {
    const Object *holder = hinted_object(array);
    Value position;
    if (!holder || !get_hint(index, &position)) return;
    const Class *cls = object_class(b->vm, holder);
    if (class_is_array(cls) && is_of_handles(cls->component) &&
        (uint32_t)position.i < (uint32_t)array_length(b->vm, holder))
        set_hint(b, loaded, value_ref(array_load_ref(b->vm, holder, position.i)));
}
