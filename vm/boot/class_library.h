// Starting the class library.
#pragma once

#include "vm/model/vm.h"
#include "vm/runtime/binding.h"

// Takes the main thread from an empty heap through System.initPhase3. If that fails it says why and exits.
void boot_class_library(Thread *t, const NativeLibrary *natives);
