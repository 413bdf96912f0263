// Puts a chain of references into words, as the table `retention` holds it.
#pragma once

#include "vm/model/vm.h"

// The caller frees both.
typedef struct {
    char *root, *path;
} PathText;

// chain[0] is the object that is held, and a root holds the last. Repeated steps are named once, and the middle of a
// long path is left out.
PathText path_describe(Vm *vm, const Object *const *chain, size_t length);
