#include "vm/races/classes.h"

ClassRaces *class_races_new(Races *races, const Class *cls) {
    while (arrlenu(races->classes) <= cls->id) arrput(races->classes, NULL);
    ClassRaces *made = memory_zeroed(1, sizeof *made + cls->method_count * sizeof(MethodRole));
    made->is_unsynchronized = !class_is_programs(cls) && role_is_unsynchronized(cls);
    return races->classes[cls->id] = made;
}

static void add_fields(Variables *variables, const Class *cls, bool statics) {
    if (!statics && cls->super) add_fields(variables, cls->super, false);
    for (const Field *field = cls->fields; field < cls->fields + cls->field_count; field++) {
        if (field_is_static(field) != statics || !field->info) continue;
        arrput(variables->fields, field);
        variables->ordinals[field->offset] = (uint32_t)arrlenu(variables->fields);
    }
}

static const Variables *class_variables(Races *races, const Class *cls, bool of_mirror) {
    ClassRaces *known = class_races(races, cls);
    Variables *variables = of_mirror ? &known->mirror : &known->instance;
    if (LIKELY(variables->ordinals)) return variables;
    variables->size = of_mirror ? cls->mirror_size : cls->instance_size;
    variables->ordinals = NEW_ARRAY(uint32_t, variables->size);
    add_fields(variables, of_mirror ? races->vm->jdk.classes[CLASS_Class] : cls, false);
    if (of_mirror) add_fields(variables, cls, true);
    return variables;
}

const Variables *variables_of(Races *races, const Object *object) {
    const Class *cls = object_class(races->vm, object);
    return class_variables(races, cls->is_mirror_class ? mirror_class(races->vm, object) : cls, cls->is_mirror_class);
}

uint32_t variable_index(Races *races, const Field *field) {
    return class_variables(races, field->owner, field_is_static(field))->ordinals[field->offset] - 1;
}

static void forget(ClassRaces **slot) {
    ClassRaces *known = *slot;
    if (!known) return;
    arrfree(known->instance.fields);
    arrfree(known->mirror.fields);
    free(known->instance.ordinals);
    free(known->mirror.ordinals);
    release_clear(&known->initialized);
    free(known);
    *slot = NULL;
}

void classes_forget_unloaded(Races *races) {
    for (ptrdiff_t id = 0; id < arrlen(races->classes); id++)
        if (!races->vm->classes[id]) forget(&races->classes[id]);
}

void classes_free(Races *races) {
    for (ptrdiff_t id = 0; id < arrlen(races->classes); id++) forget(&races->classes[id]);
    arrfree(races->classes);
}
