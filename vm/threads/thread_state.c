#include "vm/threads/thread_state.h"

#include "vm/threads/monitor_state.h"

static bool is_unmounted(const Thread *t) { return t->scheduling->state == THREAD_UNMOUNTED; }

// The library wakes a virtual thread without the VM. In every update, the state in which one waits is that in which it
// yields, plus one.
static bool is_still_absent(const Thread *t) {
    const JavaThread *own = t->java;
    if (own->absence.state == THREAD_ENTERING) return t->scheduling->queue == &own->monitor->entering_unmounted;
    return t->object && JDK_VALUE(const int32_t, t->vm, t->object, VirtualThread_state) == own->absence.java_state + 1;
}

ThreadState thread_state(const Thread *t) {
    if (!is_unmounted(t)) return t->scheduling->state;
    return is_still_absent(t) ? t->java->absence.state : THREAD_READY;
}

bool thread_has_timeout(const Thread *t) {
    return is_unmounted(t) ? t->java->absence.is_timed : t->scheduling->timer_index != 0;
}

static JavaThreadStatus status_of_absence(const Absence *absence) {
    switch (absence->state) {
    case THREAD_READY: return STATUS_RUNNABLE;
    case THREAD_ENTERING: return STATUS_BLOCKED;
    case THREAD_WAITING: return absence->is_timed ? STATUS_TIMED_WAITING : STATUS_WAITING;
    default: return absence->is_timed ? STATUS_TIMED_PARKED : STATUS_PARKED;
    }
}

JavaThreadStatus thread_status(const Thread *t) {
    if (!t->object) return STATUS_NEW;
    if (is_unmounted(t)) return status_of_absence(&t->java->absence);
    const Object *fields = java_thread_fields(t->vm, t->carrier ? t->carrier->object : t->object);
    return fields ? JDK_VALUE(const JavaThreadStatus, t->vm, fields, Thread_threadStatus) : STATUS_NEW;
}
