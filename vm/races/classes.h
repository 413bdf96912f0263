// What the detector keeps for each class.
#pragma once

#include "vm/races/state.h"

ClassRaces *class_races_new(Races *races, const Class *cls);

static inline ClassRaces *class_races(Races *races, const Class *cls) {
    ClassRaces *known = cls->id < arrlenu(races->classes) ? races->classes[cls->id] : NULL;
    return LIKELY(known) ? known : class_races_new(races, cls);
}

static inline MethodRole method_role(Races *races, const Method *method) {
    if (UNLIKELY(method->index >= method->owner->method_count)) return role_of(method); // the VM has made it
    MethodRole *role = &class_races(races, method->owner)->methods[method->index];
    if (UNLIKELY(!role->is_known)) *role = role_of(method);
    return *role;
}

// Of an object that is no array.
const Variables *variables_of(Races *races, const Object *object);
// The index of a field's cell, in any object that has it.
uint32_t variable_index(Races *races, const Field *field);

void classes_forget_unloaded(Races *races);
void classes_free(Races *races);
