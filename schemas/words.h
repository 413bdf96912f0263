// The enumerations of a trace, and the words that SQL shows for them.
// Values are stored in traces: add new ones at the end, never reorder.
#pragma once

#include <stdint.h>

// clang-format off
#define SPACE_WORDS(X) X(TRACE_EDEN, "eden") X(TRACE_S0, "s0") X(TRACE_S1, "s1") X(TRACE_OLD, "old")

#define MOVE_REASON_WORDS(X) \
    X(MOVE_SURVIVED, "survived") X(MOVE_AGE, "age") X(MOVE_OVERFLOW, "overflow") X(MOVE_FULL_GC, "full_gc")

#define FATE_WORDS(X) X(FATE_UNKNOWN, "unknown") X(FATE_DEAD, "dead") X(FATE_LIVE, "live")

#define ESCAPE_STATE_WORDS(X) X(ESCAPE_NONE, "none") X(ESCAPE_ARG, "arg") X(ESCAPE_GLOBAL, "global")

#define ESCAPE_REASON_WORDS(X) \
    X(ESCAPED_NOT, NULL) X(ESCAPED_ARGUMENT, "argument") X(ESCAPED_RETURNED, "returned") X(ESCAPED_THROWN, "thrown") \
    X(ESCAPED_STATIC, "static") X(ESCAPED_FIELD, "field")

#define LOCK_EVENT_WORDS(X) \
    X(LOCK_ENTER, "enter") X(LOCK_EXIT, "exit") X(LOCK_BIAS, "bias") X(LOCK_REVOKE, "revoke") \
    X(LOCK_INFLATE, "inflate") X(LOCK_DEFLATE, "deflate") X(LOCK_BLOCK, "block") X(LOCK_WAIT, "wait") \
    X(LOCK_NOTIFY, "notify") X(LOCK_PARK, "park")

#define LOCK_STATE_WORDS(X) \
    X(LOCK_UNLOCKED, "unlocked") X(LOCK_BIASABLE, "biasable") X(LOCK_BIASED, "biased") X(LOCK_THIN, "thin") \
    X(LOCK_INFLATED, "inflated") X(LOCK_NO_STATE, NULL)

// Why the previous thread stopped running.
#define SWITCH_REASON_WORDS(X) \
    X(SWITCH_START, "start") X(SWITCH_PREEMPT, "preempt") X(SWITCH_YIELD, "yield") X(SWITCH_BLOCK, "block") \
    X(SWITCH_WAIT, "wait") X(SWITCH_PARK, "park") X(SWITCH_SLEEP, "sleep") X(SWITCH_IO, "io") \
    X(SWITCH_CLASS_INIT, "class_init") X(SWITCH_EXIT, "exit") X(SWITCH_MOUNT, "mount") \
    X(SWITCH_UNMOUNT, "unmount")

#define ALLOCATION_KIND_WORDS(X) \
    X(ALLOCATION_NEW, "new") X(ALLOCATION_ARRAY, "array") X(ALLOCATION_REFLECTION, "reflection") \
    X(ALLOCATION_CLONE, "clone") X(ALLOCATION_UNSAFE, "unsafe") X(ALLOCATION_VM, "vm") X(ALLOCATION_NONE, NULL)

// On whose behalf code ran: the program's, the VM's start-up before `main`, or class loading and linking.
#define PHASE_WORDS(X) X(IN_PROGRAM, "program") X(IN_STARTUP, "startup") X(IN_LOADING, "loading")

// Entering a monitor, parking on a java.util.concurrent lock, Object.wait, and any other parking.
#define WAIT_KIND_WORDS(X) \
    X(WAIT_MONITOR, "monitor") X(WAIT_LOCK, "lock") X(WAIT_NOTIFICATION, "wait") X(WAIT_PARK, "park")

// What a thread does. It is blocked at a lock, and waiting for anything else that another thread must do.
#define ACTIVITY_WORDS(X) \
    X(ACTIVITY_NONE, NULL) X(ACTIVITY_RUNNING, "running") X(ACTIVITY_SLEEPING, "sleeping") X(ACTIVITY_IO, "io") \
    X(ACTIVITY_BLOCKED, "blocked") X(ACTIVITY_WAITING, "waiting") X(ACTIVITY_UNKNOWN, "unknown")

// A circle of locks that the run outlasts; a deadlock that ends it; all threads blocked until a signal; --max-ticks;
// a signal that asks the run to end, stuck or not.
#define STALL_WORDS(X) \
    X(STALL_CIRCLE, "circle") X(STALL_DEADLOCK, "deadlock") X(STALL_BLOCKED, "blocked") X(STALL_HANG, "hang") \
    X(STALL_SIGNAL, "signal")

#define AWAITED_WORDS(X) \
    X(AWAITS_NOTHING, NULL) X(AWAITS_LOCK, "lock") X(AWAITS_ABANDONED_LOCK, "abandoned_lock") \
    X(AWAITS_READER, "reader") X(AWAITS_TURN, "turn") X(AWAITS_CLASS, "class") X(AWAITS_END, "join") \
    X(AWAITS_NOTIFICATION, "notification") X(AWAITS_UNPARK, "unpark")

// Why a virtual thread that blocks keeps its carrier.
#define PIN_REASON_WORDS(X) X(PIN_MONITOR, "monitor") X(PIN_NATIVE, "native") X(PIN_CRITICAL, "critical")

// What a program can run out of beside the heap.
#define RESOURCE_WORDS(X) \
    X(RESOURCE_UNSAFE, "unsafe") X(RESOURCE_DIRECT, "direct") X(RESOURCE_MAPPING, "mapping") \
    X(RESOURCE_DEFLATER, "deflater") X(RESOURCE_INFLATER, "inflater") X(RESOURCE_DESCRIPTOR, "descriptor") \
    X(RESOURCE_THREAD, "thread")

#define WORD_LISTS(X) /* type, name, list */ \
    X(WaitKind,       wait_kind,       WAIT_KIND_WORDS) \
    X(PinReason,      pin_reason,      PIN_REASON_WORDS) \
    X(Activity,       activity,        ACTIVITY_WORDS) \
    X(Stall,          stall,           STALL_WORDS) \
    X(Awaited,        awaited,         AWAITED_WORDS) \
    X(ResourceKind,   resource,        RESOURCE_WORDS) \
    X(TraceSpace,     space,           SPACE_WORDS) \
    X(MoveReason,     move_reason,     MOVE_REASON_WORDS) \
    X(Fate,           fate,            FATE_WORDS) \
    X(EscapeState,    escape_state,    ESCAPE_STATE_WORDS) \
    X(EscapeReason,   escape_reason,   ESCAPE_REASON_WORDS) \
    X(LockEvent,      lock_event,      LOCK_EVENT_WORDS) \
    X(LockState,      lock_state,      LOCK_STATE_WORDS) \
    X(SwitchReason,   switch_reason,   SWITCH_REASON_WORDS) \
    X(AllocationKind, allocation_kind, ALLOCATION_KIND_WORDS) \
    X(Phase,          phase,           PHASE_WORDS)
// clang-format on

// Each list gives an enum and a function such as `space_word(value)`, which returns NULL for a value with no word.
#define WORD_AS_ENUMERATOR(name, word) name,
#define WORDS_DECLARE(Type, name, LIST)             \
    typedef enum { LIST(WORD_AS_ENUMERATOR) } Type; \
    const char *name##_word(uint64_t value);
WORD_LISTS(WORDS_DECLARE)
