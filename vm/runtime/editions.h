// Making and freeing the editions of a class. Nothing here collects or throws.
#pragma once

#include "vm/model/vm.h"

// Makes the file the class's latest edition, with no methods yet. The class takes over the file.
void edition_add(Class *cls, ClassFile *file);
// The same for a redefinition, whose file has the class's fields and methods in their order. Each of those is pointed
// at the new file, and the edition before gets its obsolete copies. Method.code is left to the caller.
void edition_replace(Class *cls, ClassFile *file);
// With their files and methods.
void editions_free(Vm *vm, Class *cls);
