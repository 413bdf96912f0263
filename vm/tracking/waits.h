// Waits for locks, notifications and permits, in time: the tables `waits`, `lock_holds` and `thread_times`.
//
// The threads that wait for one lock are a LockQueue. Whenever a turn or a stretch of idle time ends, and when the lock
// changes hands, the time since the last look is charged to whoever holds it, and to what that thread does. Time in
// which the lock is free, or its holder only lacks its turn, is charged to nobody: with more cores it would not pass.
#pragma once

#include "vm/tracking/tracking.h"

typedef struct Waits Waits;
typedef struct LockQueue LockQueue;

// The key of a row of either table.
typedef struct {
    uint64_t stack;
    uint32_t thread;
    uint32_t what; // a WaitKind; or for a holder, an Activity
    uint32_t class_id, context_id;
} WaitKey;

typedef struct {
    bool is_waiting, has_new_times;
    bool has_queued; // ever
    WaitKey key;
    const char *phase;
    int64_t since, held_before; // the uptime, and its queue's held_nanos, when it began
    LockQueue *queue;           // or NULL
    Thread *next, *previous;    // in that
    int64_t started, idle_nanos;
} ThreadWaits;

// How a row names a lock or a blocker. Both are 0 for NULL.
typedef struct {
    uint32_t class_id, context_id;
} ObjectOrigin;

ObjectOrigin object_origin(const Tracker *tracker, const Object *object);

Waits *waits_new(void);
void waits_free(Waits *waits);
void waits_thread_end(Tracker *tracker, Thread *t);
// Ends the waits that are under way, and writes all.
void waits_finish(Tracker *tracker);
