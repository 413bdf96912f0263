// The names of classes and packages, between Java's spelling and the VM's.
#pragma once

#include "vm/natives/native.h"

// The symbol "a/b/C" for the String "a.b.C". The caller releases it.
const Symbol *internal_name_of(const Vm *vm, const Object *string);
// What Class.getName returns, which the mirror then caches. NULL with an exception pending. May collect.
Object *class_name_string(Thread *t, Class *cls);
