// The inside of the tracker, for the files of this folder. life.h says how it works.
#pragma once

#include "recorder/events.h"
#include "support/containers.h"
#include "support/fatal.h"
#include "vm/tracking/census/census.h"
#include "vm/tracking/hot_stacks.h"
#include "vm/tracking/pins.h"
#include "vm/tracking/resources.h"
#include "vm/tracking/sites.h"
#include "vm/tracking/stacks.h"
#include "vm/tracking/tracking.h"
#include "vm/tracking/waits.h"

struct ThreadTracking {
    uint32_t open;      // its latest Life whose call has not ended, or 0
    const Frame *named; // this frame and those below know their callers' stack (stacks.c); NULL for none
    Moment suspended_at;
    uint64_t start_stack; // of the thread that started it, or 0
    ThreadWaits waits;
    ThreadPin pin;
    bool is_chained; // it is in Tracker.chained_ids
};

// What the order of the array no longer tells, once some of the lives before it are gone.
typedef struct __attribute__((packed, aligned(4))) {
    uint64_t id : 40;
    uint64_t birth_words : 64 - MOMENT_CALL_BITS; // the allocation clock
    uint64_t promoted_after : 12; // 0, or the collections from its birth to its promotion, as far as they fit
} Elder;
enum { MAX_PROMOTED_AFTER = (1 << 12) - 1 };

// What track_survivor has been told, and has yet to note.
typedef struct {
    const Object *from, *to;
    uint32_t route; // without the space that it leaves
} Survivor;

typedef struct {
    uint64_t id;
    bool is_full;
    const char *cause;
    uint32_t first; // of the lives that it may take
    uint64_t collected_objects, collected_bytes, promoted_objects, promoted_bytes, survived_bytes, overflow_bytes;
} Collected;

typedef struct {
    uint64_t count;
    uint64_t bytes_apart, nanos_apart;
    uint64_t next_clock, next_nanos;
} Sampling;

struct Tracker {
    Lives shown; // must come first
    Vm *vm;
    Recorder *recorder;
    const TrackerUpcalls *upcalls;
    bool events_only; // TRACK_EVENTS
    uint64_t objects, clock;

    size_t capacity;      // of each array that is indexed like the lives; they are reserved whole, and never move
    uint32_t life_count;  // the next index
    uint32_t first_young; // no Life before it is of a young object
    uint32_t elder_count; // the lives before it have an Elder; the rest were born since the last collection
    uint64_t objects_at_gc, clock_at_gc; // as of that collection
    Elder *elders;
    uint64_t *destinations; // of survivors, from the first Life being collected on: a position above a move_route
    Moment *marks;          // see brute_force.h; NULL without it
    SideWord *side_table;
    uint64_t *unpassed_table;
    size_t side_words;

    Collected gc;
    Survivor survivors[256];
    uint32_t survivor_count;
    uint64_t *gc_clocks;      // growable array: the allocation clock at each collection
    uint64_t retention_bytes; // that were reachable when `retention` was last written

    uint32_t main_class_id; // or 0
    Sites sites;
    Contexts contexts;
    Stacks stacks;
    HotStacks hot;
    Sampling sampling;
    Waits *waits;
    Pins pins;
    Resources resources;
    Censuses *censuses;
    ThreadTracking **threads; // growable array, by id; NULL once ended
    uint32_t *chained_ids;    // growable array: the threads that may have young lives whose calls are open
    uint64_t virtual_threads; // that have started
    Object **work;            // growable array: the stack of a walk through the heap, empty between walks
    uint64_t lock_enters, lock_blocks, blocked_ticks;
};

// An event's value, with the thread if its context does not say.
static inline uint64_t with_thread(uint64_t value, const Thread *t) {
    return LIKELY(t->charged_id != POOLED_THREAD) ? value : with_pooled_thread(value, t->id);
}

static inline uint32_t context_id(const Tracker *tracker, uint32_t slot) { return tracker->contexts.all[slot].id; }

static inline Object *life_object(const Tracker *tracker, const Life *life) {
    return (Object *)heap_address(&tracker->vm->layout, (uint64_t)life->position * OBJECT_ALIGNMENT);
}

static inline uint64_t heap_position(const Vm *vm, const Object *object) {
    return heap_offset(&vm->layout, object) / OBJECT_ALIGNMENT;
}
