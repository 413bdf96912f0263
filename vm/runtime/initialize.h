// Linking and initializing classes (JVMS 5.4, 5.5). All return false with an exception pending, and may collect and
// switch threads.
#pragma once

#include "vm/model/vm.h"

bool class_link(Thread *t, Class *cls);
// Verifies a file that has the class's name and supertypes, whatever the flags say.
bool class_verify(Thread *t, Class *cls, const ClassFile *file);
// Returns true at once if this thread is in the middle of initializing it.
bool class_initialize(Thread *t, Class *cls);
