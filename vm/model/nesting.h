// What the InnerClasses attribute says of a class.
#pragma once

#include "vm/model/class.h"

enum { CLASS_MODIFIERS = 0x7fff };

// The entry of `file`'s InnerClasses that is about the class of that name, or NULL.
const InnerClassInfo *inner_class_entry(const ClassFile *file, const Symbol *name);
// NULL unless it is a nested class.
const InnerClassInfo *class_own_entry(const Class *cls);
// As Class.getModifiers gives them.
int32_t class_modifiers(const Class *cls);
