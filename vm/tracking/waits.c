#include "vm/tracking/waits.h"

#include "vm/model/clock.h"
#include "vm/model/object.h"
#include "vm/tracking/state.h"

#include <string.h>
#include <sys/param.h>

enum {
    QUEUES_PER_LOOK = 16, // more than these take turns, so that a switch costs the same however many locks are wanted
    MAX_TOTALS = 4096,
    WRITES_PER_RUN = 32, // rows are written whenever the run has grown by this fraction, in ticks or in time
};

struct LockQueue {
    uint64_t object_id;
    size_t index; // in Waits.queues
    Thread *first;
    int64_t length;
    int64_t looked;     // the uptime
    int64_t held_nanos; // that were charged to a holder
    // The latest holder, and the waiting that it has caused and that the totals lack.
    WaitKey hold;
    uint64_t hold_turn;
    int64_t hold_nanos;
};

typedef struct {
    WaitKey key;
    const char *phase;
    uint64_t tick;
    int64_t count, nanos, max_nanos, held_nanos;
} WaitTotal;

struct Waits {
    WaitTotal *waits, *holds; // hash maps, of what has not been written
    LockQueue **queues;       // growable array
    struct {
        uint64_t key;
        LockQueue *value;
    } * by_object;
    size_t next_queue;
    uint64_t turn;
    uint64_t write_tick;
    int64_t write_nanos;
    int64_t pooled_nanos, pooled_idle_nanos; // of the pooled threads that have ended
};

Waits *waits_new(void) { return NEW(Waits); }

void waits_free(Waits *waits) {
    for (size_t i = 0; i < arrlenu(waits->queues); i++) free(waits->queues[i]);
    arrfree(waits->queues);
    hmfree(waits->by_object);
    hmfree(waits->waits);
    hmfree(waits->holds);
    free(waits);
}

ObjectOrigin object_origin(const Tracker *tracker, const Object *object) {
    if (!object) return (ObjectOrigin){0};
    const Class *cls = object_class(tracker->vm, object);
    const Class *mirrored = cls->is_mirror_class ? mirror_class(tracker->vm, object) : NULL;
    const Context *context = &tracker->contexts.all[life_of(&tracker->shown, object)->context];
    return (ObjectOrigin){(mirrored ? mirrored : cls)->id, context_id(tracker, context->first)};
}

static WaitTotal *total_of(const Tracker *tracker, WaitTotal **totals, WaitKey key) {
    WaitTotal *total = hmgetp_null(*totals, key);
    if (!total) {
        hmputs(*totals, (WaitTotal){.key = key});
        total = &(*totals)[hmlen(*totals) - 1];
    }
    total->tick = clock_ticks(tracker->vm);
    return total;
}

// ---- Holders

static void settle_hold(const Tracker *tracker, LockQueue *queue) {
    if (queue->hold_nanos) total_of(tracker, &tracker->waits->holds, queue->hold)->nanos += queue->hold_nanos;
    queue->hold_nanos = 0;
}

static void set_hold(Tracker *tracker, LockQueue *queue, LockHold hold) {
    WaitKey key = queue->first->tracking->waits.key;
    key.stack = hold.thread ? stack_of_thread(tracker, hold.thread).id : 0;
    key.thread = hold.thread ? hold.thread->charged_id : 0;
    key.what = hold.activity;
    if (memcmp(&key, &queue->hold, sizeof key) != 0) settle_hold(tracker, queue);
    queue->hold = key;
    queue->hold_turn = tracker->waits->turn;
}

static void charge_hold(LockQueue *queue, int64_t now) {
    queue->held_nanos += now - queue->looked;
    queue->hold_nanos += (now - queue->looked) * queue->length;
    queue->looked = now;
}

static void look_at(Tracker *tracker, LockQueue *queue, bool was_idle) {
    const int64_t now = clock_uptime_nanos(tracker->vm);
    if (now == queue->looked) return;
    const LockHold hold = tracker->upcalls->lock_hold(queue->first, was_idle);
    if (hold.activity == ACTIVITY_NONE) {
        queue->looked = now;
        return;
    }
    set_hold(tracker, queue, hold);
    charge_hold(queue, now);
}

void track_lock_taken(const Thread *waiter) {
    LockQueue *queue = waiter->tracking->waits.queue;
    if (queue) queue->looked = clock_uptime_nanos(waiter->vm);
}

// A thread may take and leave a lock thousands of times in one turn, so its first stack stands for them all.
void track_lock_handover(const Thread *waiter) {
    Tracker *tracker = waiter->vm->tracker;
    Thread *holder = waiter->vm->current_thread;
    LockQueue *queue = waiter->tracking->waits.queue;
    if (!queue) return;
    if (queue->hold_turn != tracker->waits->turn || queue->hold.thread != holder->charged_id)
        set_hold(tracker, queue, (LockHold){holder, ACTIVITY_RUNNING});
    charge_hold(queue, clock_uptime_nanos(waiter->vm));
}

// ---- Queues

static void join_queue(Tracker *tracker, Thread *t, uint64_t object_id) {
    Waits *waits = tracker->waits;
    ThreadWaits *own = &t->tracking->waits;
    LockQueue *queue = hmget(waits->by_object, object_id);
    if (queue) {
        look_at(tracker, queue, false);
        queue->first->tracking->waits.previous = t;
    } else {
        queue = NEW(LockQueue);
        *queue = (LockQueue){.object_id = object_id, .index = arrlenu(waits->queues), .looked = own->since};
        arrput(waits->queues, queue);
        hmput(waits->by_object, object_id, queue);
    }
    own->queue = queue;
    own->held_before = queue->held_nanos;
    own->previous = NULL;
    own->next = queue->first;
    own->has_queued = true;
    queue->first = t;
    queue->length++;
}

// Returns for how much of the thread's wait the lock was held.
static int64_t leave_queue(Tracker *tracker, ThreadWaits *own) {
    Waits *waits = tracker->waits;
    LockQueue *queue = own->queue;
    look_at(tracker, queue, false);
    const int64_t held = queue->held_nanos - own->held_before;
    *(own->previous ? &own->previous->tracking->waits.next : &queue->first) = own->next;
    if (own->next) own->next->tracking->waits.previous = own->previous;
    own->queue = NULL;
    own->has_new_times = true;
    if (--queue->length > 0) return held;
    settle_hold(tracker, queue);
    (void)hmdel(waits->by_object, queue->object_id);
    arrlast(waits->queues)->index = queue->index;
    arrdelswap(waits->queues, queue->index);
    free(queue);
    return held;
}

// ---- Rows

static void write_times(const Tracker *tracker, const Thread *t) {
    ThreadWaits *own = &t->tracking->waits;
    const int64_t now = clock_uptime_nanos(tracker->vm);
    const int64_t idle = own->idle_nanos + (own->is_waiting && !own->queue ? now - own->since : 0);
    if (t->charged_id == POOLED_THREAD) {
        tracker->waits->pooled_nanos += now - own->started;
        tracker->waits->pooled_idle_nanos += idle;
    } else {
        RECORDER_PUT(tracker->recorder, TABLE_THREAD_TIMES, datum_int(t->id), datum_int(now - own->started),
                     datum_int(idle));
    }
    own->has_new_times = false;
}

static void write_totals(Tracker *tracker) {
    const Vm *vm = tracker->vm;
    Waits *waits = tracker->waits;
    for (size_t i = 0; i < arrlenu(waits->queues); i++) settle_hold(tracker, waits->queues[i]);
    for (size_t i = 0; i < hmlenu(waits->waits); i++) {
        const WaitTotal *total = &waits->waits[i];
        const WaitKey *key = &total->key;
        RECORDER_PUT(tracker->recorder, TABLE_WAITS, datum_int(total->tick), datum_id(key->stack),
                     datum_int(key->thread), datum_text(total->phase), datum_text(wait_kind_word(key->what)),
                     datum_id(key->class_id), datum_id(key->context_id), datum_int(total->count),
                     datum_int(total->nanos), datum_int(total->max_nanos), datum_int(total->held_nanos));
        const Thread *t = thread_by_id(vm, key->thread);
        if (t && t->tracking && t->tracking->waits.has_new_times) write_times(tracker, t);
    }
    for (size_t i = 0; i < hmlenu(waits->holds); i++) {
        const WaitTotal *total = &waits->holds[i];
        const WaitKey *key = &total->key;
        RECORDER_PUT(tracker->recorder, TABLE_LOCK_HOLDS, datum_int(total->tick), datum_id(key->stack),
                     key->stack ? datum_int(key->thread) : datum_id(key->thread), datum_text(activity_word(key->what)),
                     datum_id(key->class_id), datum_id(key->context_id), datum_int(total->nanos));
    }
    if (waits->pooled_nanos)
        RECORDER_PUT(tracker->recorder, TABLE_THREAD_TIMES, datum_int(POOLED_THREAD), datum_int(waits->pooled_nanos),
                     datum_int(waits->pooled_idle_nanos));
    hmfree(waits->waits);
    hmfree(waits->holds);
    waits->write_tick = clock_ticks(vm) + clock_ticks(vm) / WRITES_PER_RUN;
    waits->write_nanos = clock_uptime_nanos(vm) + clock_uptime_nanos(vm) / WRITES_PER_RUN;
}

// ---- Hooks

void track_wait_begin(Thread *t, const Object *object, WaitKind kind) {
    Tracker *tracker = t->vm->tracker;
    if (tracker->events_only) return;
    ThreadWaits *own = &t->tracking->waits;
    if (own->is_waiting) {
        track_wait_end(t);
    } else {
        const NamedStack stack = stack_of_thread(tracker, t);
        const ObjectOrigin origin = object_origin(tracker, object);
        own->key = (WaitKey){stack.id, t->charged_id, kind, origin.class_id, origin.context_id};
        own->phase = phase_word(stack.phase);
    }
    own->key.what = kind;
    own->is_waiting = true;
    own->since = clock_uptime_nanos(t->vm);
    if (kind == WAIT_MONITOR || kind == WAIT_LOCK) join_queue(tracker, t, tracker_object_id(t->vm, object));
}

void track_wait_end(Thread *t) {
    Tracker *tracker = t->vm->tracker;
    ThreadWaits *own = &t->tracking->waits;
    if (!own->is_waiting) return;
    const int64_t nanos = clock_uptime_nanos(t->vm) - own->since;
    if (!own->queue) own->idle_nanos += nanos;
    const int64_t held = own->queue ? leave_queue(tracker, own) : 0;
    WaitTotal *total = total_of(tracker, &tracker->waits->waits, own->key);
    total->phase = own->phase;
    total->count++;
    total->nanos += nanos;
    total->max_nanos = MAX(total->max_nanos, nanos);
    total->held_nanos += held;
    own->is_waiting = false;
}

void track_turn_end(Vm *vm, bool was_idle) {
    Tracker *tracker = vm->tracker;
    Waits *waits = tracker->waits;
    const size_t count = arrlenu(waits->queues), totals = hmlenu(waits->waits) + hmlenu(waits->holds);
    for (size_t i = 0; i < MIN(count, QUEUES_PER_LOOK); i++)
        look_at(tracker, waits->queues[waits->next_queue++ % count], was_idle);
    waits->turn++;
    if (totals + count == 0) return;
    if (totals >= MAX_TOTALS || clock_ticks(vm) > waits->write_tick || clock_uptime_nanos(vm) > waits->write_nanos)
        write_totals(tracker);
}

void waits_thread_end(Tracker *tracker, Thread *t) {
    track_wait_end(t);
    if (t->tracking->waits.has_queued) write_times(tracker, t);
}

void waits_finish(Tracker *tracker) {
    for (size_t i = 0; i < thread_count(tracker->vm); i++) waits_thread_end(tracker, thread_at(tracker->vm, i));
    write_totals(tracker);
}
