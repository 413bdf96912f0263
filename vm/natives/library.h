// Every native method and intrinsic that Tenure has.
#pragma once

#include "vm/runtime/binding.h"

#define NATIVE_FAMILY(name) extern const NativeClass name##_family[];
#include "vm/natives/families.def"
#undef NATIVE_FAMILY

// What natives remember between calls. It starts zeroed.
struct NativeState {
    Handle boot_packages;
};

extern const NativeLibrary native_library;
