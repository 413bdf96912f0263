// Fields, methods and constructors as the objects of java.lang.reflect, whose `slot` is the member's index in its
// class.
#pragma once

#include "vm/model/vm.h"

// Both return NULL with an exception pending, and may collect and switch threads.
Object *reflect_field_new(Thread *t, const Field *field);
// A Method or a Constructor.
Object *reflect_executable_new(Thread *t, const Method *method);

Field *reflected_field(const Vm *vm, const Object *field);
Method *reflected_method(const Vm *vm, const Object *executable);
