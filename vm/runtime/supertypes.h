// Loading the superclass and interfaces of a class that is being defined, and checking that it may have them.
#pragma once

#include "vm/model/vm.h"

// Fills cls->interfaces and enters the class in the hierarchy. False with an exception pending. May collect and switch
// threads.
bool supertypes_load(Thread *t, Class *cls);
