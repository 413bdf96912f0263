// The steps that every new Class goes through, whether it comes from bytes or is an array or a primitive.
#pragma once

#include "vm/model/vm.h"

enum { CLASS_LIMIT = 1 << 28 };

// Gives an id to a new class in STATE_DEFINING. It takes over one use of the name.
Class *class_new(Vm *vm, ClassKind kind, const Symbol *name, Loader *loader);
// Enters the class in the hierarchy, below `super` (which may be NULL) and cls->interfaces.
void class_set_supertypes(Class *cls, Class *super);
// Charges metaspace, places the statics and makes the mirror, once the instance fields are placed. Before
// java.lang.Class is loaded it does nothing, and classes_complete_early catches up.
// False with an exception pending, and the class freed. May collect.
bool class_complete(Thread *t, Class *cls);
void classes_complete_early(Thread *t);
