// Access control (JVMS 5.4.4).
#pragma once

#include "vm/model/vm.h"

// The class itself if it has no valid host. NULL only with a VirtualMachineError pending. May collect.
Class *class_nest_host(Thread *t, Class *cls);

// These return false with IllegalAccessError pending. They may collect.
bool access_check_class(Thread *t, const Class *from, const Class *target);
bool access_check_supertype(Thread *t, const Class *cls, const Class *super);
// `named` is the class through which the member was looked up.
bool access_check_field(Thread *t, Class *from, const Class *named, const Field *field);
bool access_check_method(Thread *t, Class *from, const Class *named, const Method *method);

// As in HotSpot's messages: "a.B is in unnamed module of loader 'app'; c.D is in ...". `second` may be NULL.
// The caller frees the result.
char *class_describe_places(const Vm *vm, const Class *first, const Class *second);
// "class", "abstract class" or "interface".
const char *class_kind_word(const Class *cls);
