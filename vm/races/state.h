// The detector's state. Nothing in this folder allocates on the Java heap, spends a tick or switches threads.
#pragma once

#include "support/fatal.h"
#include "vm/model/clock.h"
#include "vm/model/frame.h"
#include "vm/model/object.h"
#include "vm/races/clocks.h"
#include "vm/races/race_list.h"
#include "vm/races/roles.h"

// A time is a tick, and below it a count of the epochs that began in that tick.
enum { TIME_BITS = 46, EPOCH_BITS = 4 };

// An index into History.nodes; 0 is none.
typedef uint32_t NodeId;

// Zeroed, it is none.
typedef struct {
    uint64_t time : TIME_BITS;
    uint64_t is_atomic : 1;
    uint64_t is_update : 1; // a write that follows a read in the same call
    uint64_t bci : 16;
    NodeId call, actor;
} Access;

typedef enum {
    SCRUTINY_NONE,  // the library's machinery
    SCRUTINY_ORDER, // only synchronization counts: the program's code, where the machinery may be what guards it
    SCRUTINY_FULL,
} Scrutiny;

// Set as a method is entered.
typedef struct {
    NodeId call; // if `generation` is that of the History
    uint32_t generation;
    uint32_t linking_depth;
    Scrutiny scrutiny : 8;
    Role role : 8;
    bool is_concurrent; // it has ROLE_CONCURRENT, or reaches a variable for a method that has
} FrameNote;
_Static_assert(sizeof(FrameNote) <= sizeof(((Frame *)0)->races), "it must fit in the Frame");

static inline FrameNote *frame_note(const Frame *frame) { return (FrameNote *)frame->races; }

typedef struct {
    uint64_t object_id;
    uint32_t class_id;
} HeldLock;

typedef struct ThreadRaces {
    VectorClock known;
    uint32_t id;        // under which it releases: its own, or for a carrier that of the last thread to end on it
    uint32_t own_id;    // Thread.id, as last seen
    NodeId self, actor; // 0 until they are needed; the second includes the locks held
    uint32_t starter;   // the thread that started it, and when
    uint64_t start_time;
    Release fenced;         // at its latest release fence
    Release unfenced;       // what it has read without order, for its next acquire fence
    HeldLock *locks;        // growable array: those of java.util.concurrent
    uint64_t unsafe_offset; // of the outermost call of Unsafe
    MethodRole unsafe;
    bool has_fresh_fence; // no plain write has followed that fence
    bool is_optimistic;   // it reads under a stamp that it has yet to validate
    bool is_carrier;
} ThreadRaces;

// The variables of an instance, or of a mirror, in the order of their cells.
typedef struct {
    const Field **fields; // growable array; a superclass's come first
    uint32_t *ordinals;   // by offset: 1 + the index of the field that starts there, or 0
    uint32_t size;
} Variables;

typedef struct {
    Variables instance, mirror; // each is made when it is needed
    Release initialized;        // at the end of its static initializer, if it is the program's
    bool is_unsynchronized;     // as in roles.h
    MethodRole methods[];
} ClassRaces;

typedef struct {
    struct HistoryNode *nodes; // growable array
    NodeId *buckets, unused;
    uint32_t bucket_count, used, generation;
} History;

typedef struct {
    struct Shadow *all; // from 1; no object below `first_young` is young
    uint32_t *by_address;
    uint32_t count, first_young, granule_shift;
} Shadows;

typedef struct Races {
    Vm *vm;
    uint32_t running_id;  // of the thread that was seen last
    uint64_t epoch_start; // all that is as late was done by that thread, since its latest release
    uint64_t collection_time;
    Shadows shadows;
    History history;
    ClassRaces **classes; // growable array, by class id
    Release ended;        // by the threads that the VM waits for
    Release in_c;         // C's own locks cannot be seen, so all of it counts as one
    struct {
        uint64_t key;
        Release value;
    } * native_atomics; // hash map by address
    JoinCache *joins;
    RaceList *list;
    struct {
        uint64_t key;
        ptrdiff_t value;
    } * listed; // hash map, from the hash of a variable or of a pair to the index of its race
} Races;

static inline uint64_t races_now(const Races *races) {
    const uint64_t time = clock_ticks(races->vm) << EPOCH_BITS;
    return time > races->epoch_start ? time : races->epoch_start;
}

// Returns the last time of the epoch that it ends.
static inline uint64_t races_next_epoch(Races *races) {
    const uint64_t now = races_now(races);
    races->epoch_start = now + 1;
    return now;
}
