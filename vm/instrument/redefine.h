// Redefining and retransforming loaded classes.
#pragma once

#include "vm/model/vm.h"

typedef struct {
    Class *cls;       // which the caller keeps alive
    ClassBytes bytes; // which the caller owns; with no data, the class is retransformed
} ClassChange;

bool class_is_modifiable(const Vm *vm, const Class *cls);
// Changes all of the classes or, with an exception pending, none. Runs Java code.
bool classes_change(Thread *t, const ClassChange *changes, size_t count);
