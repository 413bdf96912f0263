// The fields and methods of a class that is being defined.
#pragma once

#include "vm/model/vm.h"

// Makes them from cls->file, and sets the traits that follow from them and from the superclass.
void members_create(Vm *vm, Class *cls);
