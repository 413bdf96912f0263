// Virtual threads that leave their carriers while they wait for a monitor. The VM sets the thread's state and suspends
// it, and the library resubmits it: at a timeout or an interrupt, or when its unblocker gets the thread from here.
//
// Such a thread may have to wait for a carrier that is itself blocked on the monitor. So it is never handed the
// monitor, and others are woken beside it.
#include "vm/runtime/exceptions.h"
#include "vm/threads/monitor_state.h"
#include "vm/threads/virtual/continuation.h"
#include "vm/threads/virtual/frames.h"

#define STATE_OF(t) JDK_VALUE(int32_t, (t)->vm, (t)->object, VirtualThread_state)
#define STATE_NAMED(vm, name) \
    JDK_VALUE(const int32_t, vm, (vm)->jdk.classes[CLASS_VirtualThread]->mirror, VirtualThread_##name)

bool unmounted_monitor_prepare(Thread *t, Monitor *monitor) {
    if (!t->carrier || !t->vm->release->unmounts_with_monitors || continuation_pinning(t)) return false;
    monitor->users++;
    const bool has_room = frames_reserve(t);
    monitor->users--;
    if (!has_room) exception_take(t); // it can still wait on its carrier
    return has_room;
}

static void block(Thread *t, Monitor *monitor, Thread *ahead_of) {
    queue_insert(&monitor->entering_unmounted, t, ahead_of);
    STATE_OF(t) = STATE_NAMED(t->vm, BLOCKING);
    continuation_suspend(t, (Absence){.state = THREAD_ENTERING});
}

void unmounted_monitor_enter(Thread *t, Monitor *monitor) {
    contention_begin(t, monitor);
    block(t, monitor, NULL);
}

void unmounted_monitor_wait(Thread *t, Monitor *monitor, int64_t timeout_nanos) {
    const Vm *vm = t->vm;
    const bool is_timed = timeout_nanos >= 0;
    t->java->is_inside_wait = true;
    notification_wait_begin(t, monitor);
    JDK_VALUE(uint8_t, vm, t->object, VirtualThread_notified) = false;
    if (is_timed) JDK_VALUE(int64_t, vm, t->object, VirtualThread_timeout) = timeout_nanos / NANOS_PER_MILLI;
    STATE_OF(t) = is_timed ? STATE_NAMED(vm, TIMED_WAITING) : STATE_NAMED(vm, WAITING);
    continuation_suspend(t, (Absence){.state = THREAD_WAITING, .is_timed = is_timed});
}

void unmounted_monitor_notify(Monitor *monitor, Thread *waiter) {
    const Vm *vm = waiter->vm;
    queue_append(&monitor->entering_unmounted, waiter);
    JDK_VALUE(uint8_t, vm, waiter->object, VirtualThread_notified) = true;
    if (STATE_OF(waiter) == STATE_NAMED(vm, WAIT) || STATE_OF(waiter) == STATE_NAMED(vm, TIMED_WAIT))
        STATE_OF(waiter) = STATE_NAMED(vm, BLOCKED);
    waiter->java->absence = (Absence){.state = THREAD_ENTERING, .java_state = STATE_NAMED(vm, BLOCKING)};
}

void unmounted_monitor_wake(Monitor *monitor) {
    Thread *first = monitor->entering_unmounted.first;
    if (monitor->unmounted_heir) return;
    VirtualThreads *all = &first->vm->java_threads->virtual;
    monitor->unmounted_heir = first;
    queue_remove(first);
    queue_append(&all->unblocked, first);
    if (all->unblocker) scheduler_resume_idle(all->unblocker);
}

Thread *continuation_await_unblocked(Thread *t) {
    VirtualThreads *all = &t->vm->java_threads->virtual;
    all->unblocker = t;
    while (!all->unblocked.first) scheduler_idle(t);
    Thread *first = all->unblocked.first;
    queue_remove(first);
    return first;
}

bool unmounted_monitor_resume(Thread *t) {
    JavaThread *own = t->java;
    Monitor *monitor = own->monitor;
    queue_remove(t);
    if (monitor->unmounted_heir == t) monitor->unmounted_heir = NULL;
    if (own->is_inside_wait && !own->is_contending) notification_wait_end(t, monitor);
    if (!monitor_is_open_to(monitor, t)) {
        if (!own->is_contending) contention_begin(t, monitor);
        block(t, monitor, monitor->entering_unmounted.first);
        return false;
    }
    monitor_take(t, monitor, own->is_contending ? contention_end(t, monitor) : 0);
    if (own->is_inside_wait) {
        own->is_inside_wait = false;
        monitor_wait_return(t, monitor);
    } else {
        monitor_note_entry(t, monitor);
    }
    return true;
}
