// Where a thread is, in a form that can be kept and printed later. Nothing here collects or switches threads.
#pragma once

#include "vm/model/vm.h"

#include <stdio.h>

typedef struct {
    int64_t method; // method_id, or 0; its class may be unloaded by the time it is printed
    uint16_t bci;
} CodePlace;

// The innermost call of the program, and of the library above it.
typedef struct {
    CodePlace program, library;
} ThreadPlace;

ThreadPlace thread_place(const Thread *t);
// " at a.B.run(B.java:12) in java.util.HashMap.put(HashMap.java:610)", less what is not known.
void thread_place_print(const Vm *vm, ThreadPlace place, FILE *out);
