// What the tracker knows about each object, and the part of its state that the hooks inlined into the interpreter use.
//
// Every object that has not been collected has a Life, in one array in order of birth. The side table leads from an
// object to it: it has a word for each granule of the heap, and no object is smaller than a granule.
//
// Deaths are found by the Merlin algorithm. A stamp says "reachable at this moment", and an object is *covered* if it
// has the current stamp or can be reached from one that will get it, or a later one. Invariant: the references of the
// running frame are covered, and whatever else loses a reference is stamped first. A collection then spreads the latest
// stamps through the dead objects (spread.h), which gives each the last moment at which it was reachable.
#pragma once

#include "schemas/words.h"
#include "vm/model/vm.h"

// The allocation clock in words, then a count of the calls that allocated and have ended since it last moved.
typedef uint64_t Moment;
enum { MOMENT_CALL_BITS = 20 };
#define MOMENT_NEVER UINT64_MAX

static inline Moment moment_at(uint64_t clock) { return clock / OBJECT_ALIGNMENT << MOMENT_CALL_BITS; }
static inline uint64_t moment_clock(Moment moment) { return (moment >> MOMENT_CALL_BITS) * OBJECT_ALIGNMENT; }

// The index of a Life, from 1, above two flags that spare the hooks a look at it.
typedef uint32_t SideWord;
enum {
    SIDE_SHARED = 1,  // it has been reachable from a root that all threads see
    SIDE_DECIDED = 2, // why it escaped is known, so its stores are of no interest
    SIDE_FLAG_BITS = 2,
    LIFE_LIMIT = 1 << (32 - SIDE_FLAG_BITS),
    SITE_BITS = 24,
    CONTEXT_BITS = 24,
};

typedef struct {
    Moment stamp;
    union {
        Moment call_end;      // of the call that allocated it
        struct {              // until then; see `call_is_open`
            uint32_t earlier; // the thread's previous Life whose call is open, or 0
            uint32_t frame;   // that call's frame, in slots from the bottom of the stack
        };
    };
    uint64_t position : 38; // in the heap, in words
    uint64_t is_shared : 1;
    uint64_t call_is_open : 1;
    uint64_t context : CONTEXT_BITS;    // its slot
    uint32_t argument_site : SITE_BITS; // where it was first passed, or 0
    uint32_t small_size : 8;            // in words, or 0 if that does not fit
    uint32_t escape_site : SITE_BITS;   // of its latest store, or of what decided its reason
    uint32_t reason : 3;                // the EscapeReason that made it global, if that is decided
    uint32_t space : 2;                 // a TraceSpace
    uint32_t has_edges : 1;             // it may keep other objects alive
    uint32_t survives : 1;              // only within a collection
} Life;
_Static_assert(sizeof(Life) == 32, "two to a cache line");

// The start of every Tracker.
typedef struct {
    SideWord *side;     // indexed by address >> granule_shift
    uint64_t *unpassed; // a bit for each side word: whether passing the object as an argument would be news
    Life *lives;
    Moment now;
    uint64_t granule_shift;
} Lives;

static inline Lives *vm_lives(const Vm *vm) { return (Lives *)vm->tracker; }

static inline SideWord *side_word(const Lives *lives, const Object *object) {
    return &lives->side[(uintptr_t)object >> lives->granule_shift];
}

static inline uint32_t life_index(const Lives *lives, const Object *object) {
    return *side_word(lives, object) >> SIDE_FLAG_BITS;
}
static inline Life *life_of(const Lives *lives, const Object *object) {
    return &lives->lives[life_index(lives, object)];
}

// Every call looks at these bits, so they are kept apart, where they fit the cache.
static inline bool is_unpassed(const Lives *lives, const Object *object) {
    uintptr_t granule = (uintptr_t)object >> lives->granule_shift;
    return lives->unpassed[granule / 64] >> granule % 64 & 1;
}

static inline void set_unpassed(const Lives *lives, const Object *object, bool unpassed) {
    uintptr_t granule = (uintptr_t)object >> lives->granule_shift;
    uint64_t *word = &lives->unpassed[granule / 64], bit = UINT64_C(1) << granule % 64;
    *word = unpassed ? *word | bit : *word & ~bit;
}

// Leads from an object to its Life, which has this index.
static inline void life_attach(const Lives *lives, const Object *object, const Life *life, uint32_t index) {
    *side_word(lives, object) =
        index << SIDE_FLAG_BITS | (life->is_shared ? SIDE_SHARED : 0) | (life->reason ? SIDE_DECIDED : 0);
    set_unpassed(lives, object, !life->reason && !life->argument_site);
}

static inline void life_stamp(const Lives *lives, const Object *object) { life_of(lives, object)->stamp = lives->now; }
