// What the detector knows about the class library, by name.
#pragma once

#include "vm/model/vm.h"

typedef enum {
    ROLE_NONE,
    ROLE_PROGRAM,    // it is not the JDK's
    ROLE_MACHINERY,  // loading, linking, or starting and scheduling threads: its locks order nothing for the program
    ROLE_SIGNAL,     // it tells of a thread's end or interruption, which counts even under the machinery
    ROLE_CONCURRENT, // of java.util.concurrent, which also counts on fences and on dependent loads
    ROLE_ACCESSOR,   // it reaches a variable for its caller
    ROLE_UNSAFE,     // one of Unsafe's accesses, by a base and an offset
    // Each of the rest does what its name says, as it is entered.
    ROLE_START,
    ROLE_START_VIRTUAL,
    ROLE_ASK_ALIVE,
    ROLE_SHUT_DOWN,
    ROLE_TAKE_CLEARED,
    ROLE_ACQUIRE_FENCE,
    ROLE_RELEASE_FENCE,
    ROLE_FULL_FENCE,
    ROLE_SET_OWNER,
    ROLE_LOCK_SHARED,
    ROLE_UNLOCK_SHARED,
    ROLE_BEGIN_OPTIMISM,
    ROLE_END_OPTIMISM,
} Role;

// A set of bits.
typedef enum {
    ORDER_PLAIN,
    ORDER_OPAQUE = 1,
    ORDER_ACQUIRE = 2 | ORDER_OPAQUE,
    ORDER_RELEASE = 4 | ORDER_OPAQUE,
    ORDER_VOLATILE = ORDER_ACQUIRE | ORDER_RELEASE,
} MemoryOrder;

static inline bool order_includes(MemoryOrder order, MemoryOrder wanted) { return (order & wanted) == wanted; }

typedef struct {
    bool is_known;
    Role role : 8;
    MemoryOrder order : 8; // these two are for ROLE_UNSAFE
    uint8_t width;
} MethodRole;

static inline bool class_is_programs(const Class *cls) { return !cls->loader->is_privileged; }

MethodRole role_of(const Method *method);
// Whether it is one of the library's classes that leave it to their users to keep threads apart, or a helper of those.
bool role_is_unsynchronized(const Class *cls);
// Whether such a class fills this field on demand, in a way that any number of threads may.
bool role_is_cache(const Field *field);
// Whether threads of this class only carry virtual threads.
bool role_is_carrier(const Class *thread_class);
// What to use in place of such a class, or NULL.
const char *role_replacement(const Class *cls);
