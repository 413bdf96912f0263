// The message of a NullPointerException that the VM raised: what failed, and which expression was null.
#pragma once

#include "vm/classfile/classfile.h"

// Returns NULL if the bytecode at `bci` does not raise one by itself. The caller frees the result.
char *null_pointer_message(const ClassFile *file, const MethodInfo *method, uint32_t bci);
