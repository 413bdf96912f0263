// Primitives in their wrapper objects.
#pragma once

#include "vm/model/vm.h"

// A new wrapper; a reference stays as it is and void gives NULL. NULL with an exception pending. May collect.
Object *box_new(Thread *t, BasicType type, Value value);
// The type that the object wraps, with its value; TYPE_REFERENCE if it is NULL or no wrapper.
BasicType box_open(const Vm *vm, const Object *box, Value *value);
