// Inflated monitors: contention, wait and notify, and deflation.
#include "vm/options/options.h"
#include "vm/runtime/exceptions.h"
#include "vm/scheduler/schedule.h"
#include "vm/threads/monitor_state.h"

#define DEFLATION_NANOS INT64_C(60000000000)
#define CROWDED_DEFLATION_NANOS INT64_C(250000000)
enum { CEILING_PER_THREAD = 1024, CROWDED_PERCENT = 90 };

void monitors_create(Vm *vm) {
    vm->monitors = NEW(Monitors);
    const Flags *flags = &vm->options->flags;
    vm->monitors->biasing_is_delayed = flags->UseBiasedLocking && flags->BiasedLockingStartupDelay > 0;
    vm->instance_mark = flags->UseBiasedLocking && !vm->monitors->biasing_is_delayed ? MARK_BIASED : MARK_UNLOCKED;
}

void monitors_free(Vm *vm) {
    Monitors *monitors = vm->monitors;
    for (size_t i = 0; i < arrlenu(monitors->all); i++) free(monitors->all[i]);
    arrfree(monitors->all);
    arrfree(monitors->unused);
    hmfree(monitors->bias_histories);
    free(monitors);
    vm->monitors = NULL;
}

static Monitor *monitor_new(Monitors *monitors) {
    if (arrlen(monitors->unused) > 0) return arrpop(monitors->unused);
    Monitor *monitor = NEW(Monitor);
    monitor->index = (uint32_t)arrlenu(monitors->all);
    arrput(monitors->all, monitor);
    return monitor;
}

static void monitor_recycle(Monitors *monitors, Monitor *monitor) {
    ASSERT(!monitor->users && !monitor->entering.first && !monitor->waiting.first, "monitor %u is in use",
           monitor->index);
    *monitor = (Monitor){.index = monitor->index};
    arrput(monitors->unused, monitor);
}

Monitor *monitor_inflate(Thread *t, Object *object) {
    Vm *vm = t->vm;
    if (mark_is_inflated(object->mark)) return inflated_monitor(vm, object->mark);
    ASSERT(mark_is_thin(object->mark), "inflating an object whose mark is %#jx", (uintmax_t)object->mark);
    Monitor *monitor = monitor_new(vm->monitors);
    monitor->object = object;
    monitor->owner = thin_owner(vm, object->mark);
    monitor->displaced = thin_record(vm, object)->displaced;
    object->mark =
        object_class_bits(&vm->layout, object) | (uint64_t)monitor->index << MARK_INDEX_SHIFT | MARK_INFLATED;
    lock_event(t, object, LOCK_INFLATE, LOCK_THIN, LOCK_INFLATED);
    return monitor;
}

static void deflate_if_due(Thread *t) {
    Monitors *monitors = t->vm->monitors;
    size_t in_use = arrlenu(monitors->all) - arrlenu(monitors->unused);
    bool crowded = in_use * 100 > arrlenu(t->vm->threads) * CEILING_PER_THREAD * CROWDED_PERCENT;
    int64_t now = clock_uptime_nanos(t->vm);
    if (now - monitors->deflated_nanos < (crowded ? CROWDED_DEFLATION_NANOS : DEFLATION_NANOS)) return;

    monitors->deflated_nanos = now;
    for (size_t i = 0; i < arrlenu(monitors->all); i++) {
        Monitor *monitor = monitors->all[i];
        if (!monitor->object || monitor->owner || monitor->users > 0) continue;
        monitor->object->mark = monitor->displaced;
        lock_event(t, monitor->object, LOCK_DEFLATE, LOCK_INFLATED, LOCK_UNLOCKED);
        monitor_recycle(monitors, monitor);
    }
}

void monitors_note_time(Thread *t) {
    deflate_if_due(t);
    bias_begin_if_due(t->vm);
}

void monitor_visit_weak_roots(Vm *vm, RootVisitor *visitor) {
    Monitors *monitors = vm->monitors;
    for (size_t i = 0; i < arrlenu(monitors->all); i++) {
        Monitor *monitor = monitors->all[i];
        if (!monitor->object) continue;
        visitor->visit(visitor, &monitor->object);
        if (!monitor->object) monitor_recycle(monitors, monitor);
    }
}

// A woken thread competes with any that arrives before it runs, which spares a switch at each exit. Once it has lost,
// it is handed the monitor, so none starves.
static void wake_heir(Monitor *monitor) {
    Thread *first = monitor->entering.first;
    if (!first || monitor->heir) return;
    if (first->java->passed_over) monitor->owner = first;
    monitor->heir = first;
    first->scheduling->standing.poised = true; // entering is a step, at which others may get ahead of it
    thread_wake(first);
}

// Blocks until the monitor is free or handed to the thread, which may be its heir already.
static void await_turn(Thread *t, Monitor *monitor) {
    JavaThread *own = t->java;
    for (;;) {
        own->passed_over = monitor->heir == t;
        if (own->passed_over) monitor->heir = NULL;
        if (monitor_is_open_to(monitor, t)) break;
        queue_insert(&monitor->entering, t, own->passed_over ? monitor->entering.first : NULL);
        thread_block(t, THREAD_ENTERING, NEVER);
    }
    own->passed_over = false;
}

void contention_begin(Thread *t, Monitor *monitor) {
    Vm *vm = t->vm;
    JavaThread *own = t->java;
    own->since_tick = clock_ticks(vm);
    own->is_contending = true;
    delay_begin(vm, &own->blocked);
    lock_event(t, monitor->object, LOCK_BLOCK, LOCK_INFLATED, LOCK_INFLATED);
    own->blocked.count += !own->notified; // notify has counted it
    own->monitor = monitor;
    monitor->users++;
    if (vm->tracker) track_wait_begin(t, monitor->object, WAIT_MONITOR);
}

uint64_t contention_end(Thread *t, Monitor *monitor) {
    Vm *vm = t->vm;
    JavaThread *own = t->java;
    if (vm->tracker) track_wait_end(t);
    thread_set_status(t, STATUS_RUNNABLE);
    monitor->users--;
    own->monitor = NULL;
    own->is_contending = false;
    delay_end(vm, &own->blocked);
    return clock_ticks(vm) - own->since_tick;
}

static const Thread *any_contender(const Monitor *monitor) {
    if (monitor->heir || monitor->entering.first) return monitor->heir ? monitor->heir : monitor->entering.first;
    return monitor->unmounted_heir ? monitor->unmounted_heir : monitor->entering_unmounted.first;
}

void monitor_acquire(Thread *t, Monitor *monitor) {
    if (monitor_is_open_to(monitor, t)) {
        monitor_take(t, monitor, 0);
        return;
    }
    thread_set_status(t, STATUS_BLOCKED);
    contention_begin(t, monitor);
    await_turn(t, monitor);
    monitor_take(t, monitor, contention_end(t, monitor));
}

void monitor_take(Thread *t, Monitor *monitor, uint64_t waited_ticks) {
    ASSERT(monitor_is_open_to(monitor, t), "thread %u enters a monitor that thread %u holds", t->id,
           monitor->owner->id);
    if (monitor->heir == t) monitor->heir = NULL;
    monitor->owner = t;
    if (t->vm->tracker && any_contender(monitor)) track_lock_taken(any_contender(monitor));
    if (t->vm->tracker) track_lock(t, monitor->object, LOCK_ENTER, LOCK_INFLATED, LOCK_INFLATED, waited_ticks);
}

void monitor_release(Thread *t, Monitor *monitor) {
    ASSERT(monitor->owner == t, "thread %u leaves a monitor that it does not hold", t->id);
    if (t->vm->tracker && any_contender(monitor)) track_lock_handover(any_contender(monitor));
    monitor->owner = NULL;
    wake_heir(monitor);
    if (monitor->entering_unmounted.first) unmounted_monitor_wake(monitor);
    lock_event(t, monitor->object, LOCK_EXIT, LOCK_INFLATED, LOCK_INFLATED);
}

void notification_wait_begin(Thread *t, Monitor *monitor) {
    Vm *vm = t->vm;
    JavaThread *own = t->java;
    own->since_tick = clock_ticks(vm);
    delay_begin(vm, &own->waited);
    own->waited.count++;
    own->monitor = monitor;
    queue_append(&monitor->waiting, t);
    if (vm->tracker) track_wait_begin(t, monitor->object, WAIT_NOTIFICATION);
}

void notification_wait_end(Thread *t, Monitor *monitor) {
    Vm *vm = t->vm;
    JavaThread *own = t->java;
    if (vm->tracker) track_wait_end(t);
    thread_set_status(t, STATUS_RUNNABLE);
    own->monitor = NULL;
    delay_end(vm, &own->waited);
    delay_end(vm, &own->blocked); // since it was notified
    if (vm->tracker)
        track_lock(t, monitor->object, LOCK_WAIT, LOCK_INFLATED, LOCK_INFLATED, clock_ticks(vm) - own->since_tick);
}

static void await_notification(Thread *t, Monitor *monitor, int64_t timeout_nanos) {
    const bool timed = timeout_nanos >= 0;
    notification_wait_begin(t, monitor);
    thread_set_status(t, timed ? STATUS_TIMED_WAITING : STATUS_WAITING);
    thread_block(t, THREAD_WAITING, timed && !thread_is_cleaner_poll(t) ? clock_deadline(t->vm, timeout_nanos) : NEVER);
    notification_wait_end(t, monitor);
}

void monitor_wait(Thread *t, Object *object, int64_t timeout_nanos) {
    if (!monitor_is_held(t, object)) {
        throw_new(t, CLASS_IllegalMonitorStateException, "current thread is not owner");
        return;
    }
    Monitor *monitor = monitor_inflate(t, object);
    const bool unmounts = unmounted_monitor_prepare(t, monitor);
    if (thread_throw_if_stopped(t)) return;
    if (thread_take_interrupt(t)) {
        throw_plain(t, CLASS_InterruptedException);
        return;
    }
    monitor->users++;
    monitor_tell_probe(t, monitor->object, false);
    monitor_release(t, monitor);
    if (unmounts) {
        unmounted_monitor_wait(t, monitor, timeout_nanos);
        return;
    }
    await_notification(t, monitor, timeout_nanos);
    monitor_acquire(t, monitor);
    monitor_wait_return(t, monitor);
}

void monitor_wait_return(Thread *t, Monitor *monitor) {
    monitor_tell_probe(t, monitor->object, true);
    monitor->users--;
    bool notified = t->java->notified;
    t->java->notified = false;
    if (thread_throw_if_stopped(t)) return;
    // A thread that was notified returns normally, so that the notification is not lost (JLS 17.2.4).
    if (!notified && thread_take_interrupt(t)) throw_plain(t, CLASS_InterruptedException);
}

static void move_to_entering(Monitor *monitor, Thread *waiter) {
    JavaThread *own = waiter->java;
    queue_remove(waiter);
    if (waiter->scheduling->state == THREAD_UNMOUNTED) {
        unmounted_monitor_notify(monitor, waiter);
    } else {
        timer_cancel(waiter);
        queue_append(&monitor->entering, waiter);
        waiter->scheduling->state = THREAD_ENTERING;
    }
    own->notified = true;
    own->blocked.count++;
    delay_end(waiter->vm, &own->waited);
    delay_begin(waiter->vm, &own->blocked);
    thread_set_status(waiter, STATUS_BLOCKED);
    if (waiter->vm->tracker) track_wait_begin(waiter, monitor->object, WAIT_MONITOR);
}

bool monitor_notify(Thread *t, Object *object, bool all) {
    if (!monitor_is_held(t, object)) return false;
    if (!mark_is_inflated(object->mark)) return true;
    Monitor *monitor = inflated_monitor(t->vm, object->mark);
    if (!monitor->waiting.first) return true;
    lock_event(t, object, LOCK_NOTIFY, LOCK_INFLATED, LOCK_INFLATED);
    do {
        move_to_entering(monitor, schedule_choose_waiter(t->vm->scheduler->schedule, &monitor->waiting));
    } while (all && monitor->waiting.first);
    return true;
}
