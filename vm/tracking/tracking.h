// What the rest of the VM tells the tracker. Call these only when vm->tracker is set, and with t->stack.frame and its
// pc current. None of them collects, allocates on the Java heap, spends a tick or switches threads.
#pragma once

#include "schemas/words.h"
#include "support/fatal.h"
#include "vm/model/frame.h"
#include "vm/model/graph.h"
#include "vm/tracking/hooks.h"

typedef struct Recorder Recorder;

typedef struct {
    uint64_t used, capacity;
} SpaceUse;

typedef struct {
    SpaceUse eden, s0, s1, old, metaspace, direct;
    uint64_t old_free_blocks, old_largest_free;
} Occupancy;

typedef struct {
    Thread *thread;    // NULL if it is not known
    Activity activity; // ACTIVITY_NONE if the lock is free, or its holder only lacks its turn
} LockHold;

typedef enum {
    CENSUS_RUNNING,
    CENSUS_OUT_OF_MEMORY, // the first time, before the error is thrown
    CENSUS_END_OF_MAIN,
    CENSUS_SHUTDOWN, // before the hooks run
    CENSUS_EXIT,     // also by a deadlock or a hang
} CensusMoment;

// What the tracker asks of the heap and of the threads.
typedef struct {
    void (*walk_roots)(Vm *vm, RootWalker *walker);
    void (*walk_foreign_roots)(Vm *vm, RootWalker *walker); // a part of those
    Occupancy (*occupancy)(const Vm *vm); // sampled at the start, around collections, between them, and at exit
    // Who has kept `waiter` from its lock, in the turn or the idle time that is ending.
    LockHold (*lock_hold)(const Thread *waiter, bool was_idle);
    // Only if vm->inspector is set: at each such moment but the first. It may end the run.
    void (*at_moment)(Vm *vm, CensusMoment moment);
    void (*at_collection)(Vm *vm); // likewise, as one ends
} TrackerUpcalls;

// How much is watched. That is apart from whether the recorder writes it or compares it with a trace.
typedef enum {
    TRACK_NOTHING,    // there is no tracker
    TRACK_EVENTS,     // births, moves, locks and switches: what a replay compares
    TRACK_EVERYTHING, // also stacks, lifetimes, escapes and totals
} TrackingDepth;

// Sets vm->tracker, after the heap exists and before anything is allocated. The caller keeps the table and the
// recorder.
void tracker_create(Vm *vm, const TrackerUpcalls *upcalls, Recorder *recorder, TrackingDepth depth);
// Settles the fate of every object and writes the totals. Afterwards, only track_static_escape and hot_stacks.h may be
// called.
void tracker_finish(Thread *t);
void tracker_free(Vm *vm);

// Give the host back the pages that describe a range of the heap with no objects, and those that describe none.
void tracker_release_range(Vm *vm, const uint8_t *start, const uint8_t *end);
void tracker_release_unused(Vm *vm);

// The id of an object in the trace, and that of the latest one allocated.
uint64_t tracker_object_id(const Vm *vm, const Object *object);
uint64_t tracker_object_count(const Vm *vm);
// NULL if it has been collected, or is yet to be allocated.
Object *tracker_find_object(const Vm *vm, uint64_t id);

// The object has its header (and length), and no slot or handle holds it yet.
void track_allocation(Thread *t, Object *object, Class *cls, uint64_t size, AllocationKind kind, bool in_tlab);

// ---- References. The inline hooks are the quick parts; hooks.h has the functions that they fall back on.

// Before the store. For a static field, the holder is the mirror.
static inline void track_store(Thread *t, Object *holder, uint64_t offset, Object *old_value, Object *value) {
    const Lives *lives = vm_lives(t->vm);
    if (old_value) life_stamp(lives, old_value);
    if (!value) return;
    SideWord word = *side_word(lives, value);
    if (word & SIDE_SHARED) return;
    if (*side_word(lives, holder) & SIDE_SHARED) {
        sharing_into_shared(t, holder, offset, value);
    } else if (!(word & SIDE_DECIDED)) {
        lives->lives[word >> SIDE_FLAG_BITS].escape_site = site_of_frame(t, t->stack.frame);
    }
}

// C code lets go of an object: a handle is released or overwritten, or a pending exception is cleared.
static inline void track_release(Thread *t, Object *object) { life_stamp(vm_lives(t->vm), object); }
// A root of the VM changes. Either value may be NULL.
void track_root(Thread *t, Object *old_value, Object *value);
// The program gets hold of an object that may have been only weakly reachable: a pooled string, or what a getfield of
// Reference.referent loads.
void track_revival(Thread *t, Object *object);

// ---- Calls

// A method has been translated.
void track_code(const Vm *vm, Code *code);

// `caller`, whose pc is current, passes arguments to a method. It need not be t->stack.frame yet.
static inline void track_arguments(Thread *t, Frame *caller, const Code *callee, const Value *arguments) {
    const Lives *lives = vm_lives(t->vm);
    if (UNLIKELY((int64_t)callee->tracking->passed_map < 0)) {
        sharing_as_arguments(t, caller, callee, arguments);
        return;
    }
    for (uint64_t bits = callee->tracking->passed_map; bits; bits &= bits - 1) {
        const Object *argument = arguments[__builtin_ctzll(bits)].ref;
        if (argument && UNLIKELY(is_unpassed(lives, argument))) sharing_as_argument(t, caller, argument);
    }
}

// Whether the tracker must be told that this frame is popped. Most need not be.
static inline bool track_watches(const Thread *t, const Frame *frame) { return frame <= t->stack.watched_frame; }
// A frame is about to be popped. `result` is the reference that it returns, or NULL.
static inline void track_return(Thread *t, Frame *frame, Object *result) {
    if (track_watches(t, frame)) calls_leave(t, frame, result, ESCAPED_RETURNED);
}
// A frame is about to be popped by t->exception.
static inline void track_unwind(Thread *t, Frame *frame) {
    if (track_watches(t, frame)) calls_leave(t, frame, t->exception, ESCAPED_THROWN);
}

// ---- Classes

// A class has its fields laid out. It has no mirror or instance yet.
void track_class_load(Vm *vm, Class *cls);
// It has been defined, and has not run yet. `source` is the URL that its loader gave, or NULL.
void track_class_source(Vm *vm, const Class *cls, const char *source);
// Before the main class is initialized.
void track_main_class(Vm *vm, const Class *main_class);
// The class has a new edition, and the sites of `old` go to its obsolete methods.
void track_redefinition(Vm *vm, const Edition *old);
// cls->mirror has just been set.
void track_mirror(Thread *t, Class *cls);
void track_class_unload(Vm *vm, Class *cls);

// ---- Collections. Each is begin, survivors, settle, end; a failed promotion and the full collection after it are two.

// Before anything moves. `cause` is spelled as in HotSpot's log, and outlives the collection.
void track_gc_begin(Thread *t, bool full, const char *cause);
// Once for each object of the collected spaces that is kept, whether it moves or not, in any order. `to` is where it
// will lie, and is not read. `age` is after the move. `reason` matters only if its space changes.
void track_survivor(Vm *vm, const Object *from, const Object *to, TraceSpace space, uint32_t age, MoveReason reason);
// After the last survivor, and before any dead object is overwritten or any class unloaded: it reads the class and the
// references of the dead, which must still be as they were. From here on, objects go by their new addresses.
void track_gc_settle(Vm *vm);
// The heap is whole again, and resized.
void track_gc_end(Thread *t, uint32_t tenuring_threshold);

// ---- Censuses

// The run has come to a moment at which it matters what holds the heap. A replay may stop here.
void track_moment(Vm *vm, CensusMoment moment);

// ---- Threads and locks

// `started` has its id, and its object unless it is the main thread; it has not run yet.
void track_thread_start(Thread *started);
// Before it is freed. Its last frame is gone, and it still has its object.
void track_thread_end(Thread *t);
// `to` is about to run in place of `from`, which is NULL if it has ended or if `to` is the first.
void track_switch(Thread *from, Thread *to, SwitchReason reason);
// The frames of a virtual thread have been copied to t->stack.base.
void track_stack_moved(Thread *t, const Value *old_base);
// The running thread has used up a quantum, whether or not another gets to run.
void track_quantum(Thread *t);
// So much time is about to pass with no thread running; and with 0, it has.
void track_idle_time(Vm *vm, int64_t nanos);

// One row of lock_events, on behalf of the running thread. LOCK_BLOCK is told when the thread starts to block, and the
// LOCK_ENTER that ends it carries the ticks spent; LOCK_WAIT and LOCK_PARK are told when they end, with theirs.
// For LOCK_PARK the object is the blocker or NULL, and both states are LOCK_NO_STATE.
void track_lock(Thread *t, Object *object, LockEvent event, LockState from, LockState to, uint64_t wait_ticks);

// ---- Waiting, in time. The thread need not be the running one.

// `object` may be NULL for WAIT_PARK. If the thread is waiting already, it goes on for the same object in a new way.
void track_wait_begin(Thread *t, const Object *object, WaitKind kind);
// It still shows what it waited for. Does nothing if it does not wait.
void track_wait_end(Thread *t);
// The running thread takes, or lets go of, the lock that `waiter` wants. Both do nothing if it wants none.
void track_lock_taken(const Thread *waiter);
void track_lock_handover(const Thread *waiter);
// The running thread is about to give up the processor, or else time has just passed in which none could run.
void track_turn_end(Vm *vm, bool was_idle);

// A virtual thread blocks on its carrier, and goes on. The second does nothing without the first.
void track_pin_begin(Thread *t, PinReason reason);
void track_pin_end(Thread *t);

typedef struct {
    Thread *thread;
    Activity activity;
    Awaited awaited;
    const Object *object; // or NULL
    const Thread *owner;  // or NULL
    bool in_circle;
} StuckThread;

void track_stuck_thread(Stall stall, const StuckThread *stuck);

// ---- What is not heap

// For the running thread. `handle` is the address or number that Java knows it by. Descriptors and threads need no
// call.
void track_acquire(Vm *vm, ResourceKind kind, uint64_t handle, uint64_t bytes);
// RESOURCE_UNSAFE stands for a direct buffer's memory too, in both. Does nothing for an unknown handle.
void track_dispose(Vm *vm, ResourceKind kind, uint64_t handle);

// ---- Escape analysis

// Whether the trace has an allocation site in the method.
bool track_wants_verdicts(const Vm *vm, const Method *method);
// The verdict on the allocation at `bci`. It may be told again.
void track_static_escape(Vm *vm, const Method *method, uint16_t bci, EscapeState verdict);
// Where translated code counts the allocations of `cls` (or, for NULL, the lockings) that it optimised away at `bci`.
// The tracker owns the counter, which never moves.
uint64_t *track_eliminated_counter(Vm *vm, const Method *method, uint16_t bci, const Class *cls);
