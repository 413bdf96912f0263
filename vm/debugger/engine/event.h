// The places at which a replay can stop, and what is happening there.
#pragma once

#include "vm/model/frame.h"
#include "vm/model/vm.h"

typedef enum {
    AT_TICK, // just after it, so before all else in that tick
    AT_BYTECODE,
    AT_THROW,
    AT_LINKED,
    AT_THREAD_START,
    AT_THREAD_END,
    AT_UNCAUGHT,
    AT_START, // of the program: the class library is up, and the main class is not yet loaded
    AT_END,
} Juncture;

// Within one tick no method is entered and no loop turns, so a frame passes each bytecode once. That makes this the
// same in every process, whichever methods are watched there.
typedef struct {
    uint64_t tick, depth;
    uint32_t thread_id;
    uint16_t bci;
    Juncture juncture;
} Position;

static inline Position position_of_tick(uint64_t tick) { return (Position){.tick = tick, .juncture = AT_TICK}; }
static inline bool position_equals(Position a, Position b) {
    if (a.tick != b.tick || a.juncture != b.juncture) return false;
    return a.juncture == AT_TICK || (a.thread_id == b.thread_id && a.depth == b.depth && a.bci == b.bci);
}

// Grows with each call. 0 at the end of a walk.
uint64_t walk_depth(const Thread *t, StackWalk walk);

// One bytecode can be several of these at once. They are in the order in which JDWP lists them then.
typedef enum {
    ON_ENTRY,
    ON_STEP,
    ON_LOCATION,
    ON_READ,
    ON_WRITE,
    ON_EXIT,
    ON_LINE, // any bytecode, for a search that looks for the start of a line
    ON_THROW,
    ON_UNCAUGHT,
    ON_LINKED,
    ON_THREAD_START,
    ON_THREAD_END,
    ON_START,
    ON_END,
    ON_NOTHING,
} Trigger;

typedef struct {
    Position position;
    uint32_t triggers; // a bit for each
    Thread *thread;
    StackWalk top;
    Class *cls;     // that is linked, or else the top method's, or NULL
    Object *object; // the exception, or the holder of the variable: for a static, the mirror. Or NULL
    // Of an access. `field` is NULL for an element, and if its class is not loaded yet.
    const Field *field;
    uint16_t pool_index;
    uint64_t offset;
    BasicType type;
    Value value; // about to be stored or returned
} Event;

static inline bool event_has(const Event *event, Trigger trigger) { return event->triggers >> trigger & 1; }

// With no trigger. The top frame is current.
Event event_at(Thread *t, Juncture juncture);
// The thread stands before a bytecode of the plain translation.
Event event_of_bytecode(Thread *t);
// Whether a pending exception is new, and not one that is passing through a call from C.
bool event_is_new_throw(Thread *t);
// Where the event's exception will be caught. The method is NULL if it will not be.
StackWalk event_catcher(const Event *event);
// The receiver of a call, or NULL.
Object *walk_receiver(const Thread *t, StackWalk walk);
