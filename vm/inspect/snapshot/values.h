// What an object holds, as a snapshot's tables spell it. Nothing here collects.
#pragma once

#include "schemas/datum.h"
#include "vm/model/object.h"

// A primitive field, as in `heap_fields`.
Datum value_of_field(const Vm *vm, const Object *holder, uint32_t offset, BasicType type);
// Of an array or a string, and otherwise NULL.
Datum value_length(const Vm *vm, const Object *object);
// Of a string, a box or a class, and otherwise NULL. The caller frees it.
char *value_text(const Vm *vm, const Object *object);
