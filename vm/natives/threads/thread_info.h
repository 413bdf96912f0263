// Making java.lang.management.ThreadInfo objects.
#pragma once

#include "vm/model/vm.h"

typedef struct {
    int32_t max_depth;
    bool with_monitors, with_synchronizers;
} ThreadInfoRequest;

// The live thread with this Thread.getId, or NULL.
Thread *thread_with_java_id(const Vm *vm, int64_t id);

// Sets each element of `infos` that has a live thread's id at the same index of `ids`. Fails with an exception pending.
// May collect and switch threads.
bool thread_infos_fill(Thread *t, Handle infos, Handle ids, ThreadInfoRequest request);
