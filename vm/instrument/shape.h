// What a redefinition must leave as it is: all but code, constants and attributes.
#pragma once

#include "vm/classfile/classfile.h"

// Returns what `changed` attempts that is not allowed, in HotSpot's words, or NULL. Then its methods have been put in
// the order of `current`.
const char *shape_align(const ClassFile *current, ClassFile *changed);
