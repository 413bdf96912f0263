// Virtual threads, as the scheduler sees them. One runs only while it is mounted: then it has its carrier's C stack,
// TLAB and quantum, and takes the carrier's place in every queue. The carrier waits in THREAD_CARRYING.
#include "vm/scheduler/control.h"
#include "vm/scheduler/schedule.h"

Thread *thread_spawn_virtual(Vm *vm, Object *object) {
    Thread *t = NEW(Thread);
    *t = (Thread){
        .vm = vm, .object = object, .is_daemon = true, .is_virtual = true, .scheduling = NEW(ThreadScheduling)};
    t->scheduling->state = THREAD_UNMOUNTED;
    thread_enlist(t);
    vm->scheduler->upcalls->thread_started(t);
    if (vm->tracker) track_thread_start(t);
    schedule_admit(t);
    return t;
}

void thread_set_shelved(Thread *t, bool is_shelved) {
    if (t->is_shelved == is_shelved) return;
    thread_list_remove(t);
    t->is_shelved = is_shelved;
    thread_list_add(t);
}

static PinReason pin_reason(const Thread *t) {
    const ThreadState state = t->scheduling->state;
    if (state == THREAD_CLASS_INIT || execution_stack_has_c_calls(&t->stack)) return PIN_NATIVE;
    const bool has_monitor = t->stack.lock_count > 0 || state == THREAD_ENTERING;
    return has_monitor && !t->vm->release->unmounts_with_monitors ? PIN_MONITOR : PIN_CRITICAL;
}

// The library adds a carrier for as long as a native waits for the outside.
void carrier_note_blocking(Thread *t) {
    const ThreadState state = t->scheduling->state;
    if (t->vm->tracker && state != THREAD_OUTSIDE && state != THREAD_STALLED) track_pin_begin(t, pin_reason(t));
}

static void hand_over(Thread *from, Thread *to, ThreadState left_in, SwitchReason reason) {
    Vm *vm = from->vm;
    const uint64_t now = clock_ticks(vm);
    if (vm->tracker) track_turn_end(vm, false);
    from->scheduling->ticks += now - from->scheduling->resumed_tick;
    from->scheduling->state = left_in;
    to->scheduling->resumed_tick = now;
    to->scheduling->state = THREAD_RUNNING;
    to->budget = from->budget;
    to->tlab = from->tlab;
    to->heap = from->heap;
    from->tlab = (Tlab){0};
    from->heap = NULL;
    vm->current_thread = to;
    if (vm->tracker) track_switch(from, to, reason);
}

void thread_mount(Thread *carrier, Thread *t) {
    ASSERT(t->scheduling->state == THREAD_UNMOUNTED && !carrier->is_virtual, "thread %u cannot carry thread %u",
           carrier->id, t->id);
    thread_set_shelved(t, false);
    t->carrier = carrier;
    carrier->mounted = t;
    t->scheduling->ticks = 0;
    hand_over(carrier, t, THREAD_CARRYING, SWITCH_MOUNT);
}

void thread_unmount(Thread *t) {
    Thread *carrier = t->carrier;
    hand_over(t, carrier, THREAD_UNMOUNTED, SWITCH_UNMOUNT);
    carrier->scheduling->ticks += t->scheduling->ticks;
    t->carrier = carrier->mounted = NULL;
}
