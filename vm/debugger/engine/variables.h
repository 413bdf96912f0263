// The variables of any frame or object, and the lines of a method. Nothing here collects.
#pragma once

#include "vm/model/frame.h"
#include "vm/model/object.h"

// False if the slot holds no such value there, or if escape analysis has done away with it.
bool variable_read(const Thread *t, StackWalk walk, uint32_t slot, BasicType type, Value *value);

// -1 if the method does not say.
static inline int32_t method_line(const Method *method, uint32_t bci) {
    return method->info->code ? method_info_line(method_file(method), method->info, bci) : -1;
}

// Whether a breakpoint on `line` stands at this bytecode: the first of the line, or of a copy of it such as `finally`
// makes.
bool method_breaks_at(const Method *method, int32_t line, uint32_t bci);

// Whether it is of the program or its libraries, and so neither the JDK's nor generated.
static inline bool method_is_programs(const Method *method) {
    return !method->is_hidden && !method->owner->loader->is_privileged && !method_is_native(method);
}

// Whether a user could mean the class "a/b/C$D" by the first `length` letters of `text`, such as "D", "C.D" or "b.C$D".
bool class_name_fits(const char *name, const char *text, size_t length);

// The field that a class declares or inherits under that name, or NULL.
const Field *field_named(const Vm *vm, const Class *cls, const char *name);
// The value of one that an object has, or zero. Takes NULL.
Value field_value(const Vm *vm, const Object *object, const char *name);
