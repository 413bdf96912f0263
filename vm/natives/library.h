// Every native method and intrinsic that Tenure has.
#pragma once

#include "vm/host/native_memory.h"
#include "vm/model/frame.h"
#include "vm/natives/management/notifications.h"
#include "vm/runtime/binding.h"

#define NATIVE_FAMILY(name) extern const NativeClass name##_family[];
#include "vm/natives/families.def"
#undef NATIVE_FAMILY

// What natives remember between calls. It starts zeroed.
struct NativeState {
    bool ipv6_is_known, has_ipv6;
    NativeMemory *memory;      // the Host's
    bool switches_at_accesses; // as scheduler_switches_at_accesses, once the class library is up
    bool times_contention;     // ThreadMXBean.isThreadContentionMonitoringEnabled
    struct {
        int64_t key;
        StackWalk value;
    } * stack_walks; // hash map, by anchor: those that a StackWalker has open
    int64_t stack_walks_started;
    uint64_t shown_header[2]; // see unsafe/place.h
    MemoryBeans beans;
    Notifications notifications;
};

extern const NativeLibrary native_library;
