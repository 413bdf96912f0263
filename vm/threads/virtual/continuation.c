#include "vm/threads/virtual/continuation.h"

#include "vm/runtime/calls.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/jdk_lookup.h"
#include "vm/threads/contention.h"
#include "vm/threads/monitor_state.h"
#include "vm/threads/virtual/frames.h"

Pinning continuation_pinning(const Thread *t) {
    if (t->java->pins > 0) return PINNED_CRITICAL;
    if (t->stack.lock_count > 0 && !t->vm->release->unmounts_with_monitors) return PINNED_MONITOR;
    return execution_stack_has_c_calls(&t->stack) ? PINNED_NATIVE : NOT_PINNED;
}

void continuation_pin(Thread *t) { t->java->pins++; }

bool continuation_unpin(Thread *t) {
    if (t->java->pins == 0) return false;
    t->java->pins--;
    return true;
}

// ---- Parking

// Only the library's frames tell why the thread yields.
static void find_cause(const Thread *t, Absence *absence) {
    enum { DEEPEST = 12 };
    const Jdk *jdk = &t->vm->jdk;
    int32_t depth = 0;
    for (StackWalk walk = stack_walk(t); walk.method && depth < DEEPEST; stack_walk_next(&walk), depth++) {
        const Method *method = walk.method;
        if (!method->owner->loader->is_privileged) return;
        absence->is_timed |= method == jdk->methods[METHOD_VirtualThread_parkNanos];
        if (absence->state == THREAD_READY) {
            if (absence->is_timed || method == jdk->methods[METHOD_VirtualThread_park]) absence->state = THREAD_PARKED;
        } else if (method == jdk->methods[METHOD_VirtualThread_sleepNanos]) {
            absence->state = THREAD_SLEEPING;
        } else if (method->owner == jdk->classes[CLASS_Poller]) {
            absence->state = THREAD_OUTSIDE;
        }
    }
}

void continuation_suspend(Thread *t, Absence absence) {
    absence.java_state = JDK_VALUE(const int32_t, t->vm, t->object, VirtualThread_state);
    t->java->absence = absence;
    t->exception = STACK_SUSPENDED;
}

Pinning continuation_yield(Thread *t) {
    const Pinning pinning = continuation_pinning(t);
    if (pinning || !frames_reserve(t)) return pinning;
    Absence absence = {.state = THREAD_READY};
    find_cause(t, &absence);
    if (absence.state == THREAD_PARKED) park_begin(t);
    continuation_suspend(t, absence);
    return NOT_PINNED;
}

// ---- Running

// The VirtualThread whose runContinuation has called Continuation.run on it, or NULL.
static Object *owner_of(const Thread *carrier, const Object *continuation) {
    const Vm *vm = carrier->vm;
    StackWalk walk = stack_walk(carrier);
    while (walk.method && walk.method->owner == vm->jdk.classes[CLASS_Continuation]) stack_walk_next(&walk);
    if (carrier->is_virtual || !walk.method ||
        method_current(walk.method) != vm->jdk.methods[METHOD_VirtualThread_runContinuation])
        return NULL;
    Object *thread = walk.scope == 0 ? walk.frame->slots[0].ref : carrier->shown_object;
    return thread && JDK_REF(vm, thread, VirtualThread_cont) == continuation ? thread : NULL;
}

// Some updates make the virtual thread the current one before its continuation runs, and others inside it.
static void pass_current_thread(Thread *from, Thread *to) {
    Object *current = thread_current_object(from);
    to->shown_object = current == to->object ? NULL : current;
}

static void mount(Thread *carrier, Thread *t) {
    pass_current_thread(carrier, t);
    thread_mount(carrier, t);
}

static void unmount(Thread *t) {
    pass_current_thread(t, t->carrier);
    t->shown_object = NULL;
    thread_unmount(t);
}

static Thread *start(Thread *carrier, Object *object) {
    Vm *vm = carrier->vm;
    Thread *t = thread_spawn_virtual(vm, object);
    JDK_VALUE(int64_t, vm, t->object, Thread_eetop) = t->id;
    arrput(vm->java_threads->virtual.young_ids, t->id);
    frames_begin(t, carrier);
    return t;
}

// Returns false if it has to wait on, for a monitor.
static bool end_absence(Thread *t) {
    const ThreadState state = t->java->absence.state;
    if (state == THREAD_PARKED) park_end(t);
    return (state != THREAD_ENTERING && state != THREAD_WAITING) || unmounted_monitor_resume(t);
}

static void set_aside(Thread *t) {
    t->exception = NULL;
    unmount(t);
    frames_freeze(t);
    // Whatever involves a monitor stays a root, since others may wait for it.
    thread_set_shelved(t, t->stack.lock_count == 0 && !t->java->monitor);
}

static void finish(Thread *t) {
    Thread *carrier = t->carrier;
    if (t->vm->probes.at_thread_end) t->vm->probes.at_thread_end(t);
    unmount(t);
    carrier->exception = t->exception;
    JDK_VALUE(int64_t, t->vm, t->object, Thread_eetop) = 0;
    t->stack.base = NULL;
    thread_retire(t);
    thread_free(t);
}

static Thread *run_first(Thread *carrier, Handle continuation) {
    Method *enter = jdk_method(carrier, METHOD_Continuation_enter);
    if (!enter || !method_prepare(carrier, enter)) return NULL;
    Thread *t = start(carrier, owner_of(carrier, handle_get(continuation)));
    mount(carrier, t);
    if (t->vm->probes.at_thread_start) t->vm->probes.at_thread_start(t);
    call_on_empty_stack(t, enter, (const Argument[]){pass_ref(continuation), pass_int(false)});
    return t;
}

static Thread *run_again(Thread *carrier, Thread *t) {
    if (!frames_fit_on(t, carrier)) {
        throw_stack_overflow(carrier);
        return NULL;
    }
    frames_thaw(t, carrier);
    mount(carrier, t);
    if (end_absence(t)) call_resume(t);
    return t;
}

void continuation_run(Thread *carrier, Handle continuation) {
    const Object *owner = owner_of(carrier, handle_get(continuation));
    if (!owner) {
        throw_new(carrier, CLASS_UnsupportedOperationException,
                  "Tenure runs no continuations but those of virtual threads");
        return;
    }
    Thread *t = java_thread_of(carrier->vm, owner);
    t = t ? run_again(carrier, t) : run_first(carrier, continuation);
    if (t) (t->exception == STACK_SUSPENDED ? set_aside : finish)(t);
}

// ---- Threads that nothing can wake

// Returns whether it is still alive.
static bool visit_shelved(Thread *t, RootVisitor *visitor) {
    if (!t->object) return false;
    visitor->visit(visitor, &t->object);
    if (!t->object) arrput(t->vm->java_threads->virtual.dead, t);
    return t->object != NULL;
}

void continuations_visit_weak(Vm *vm, bool all, RootVisitor *visitor) {
    if (all) {
        for (ptrdiff_t i = 0; i < arrlen(vm->shelved_threads); i++) visit_shelved(vm->shelved_threads[i], visitor);
        return;
    }
    uint32_t *ids = vm->java_threads->virtual.young_ids;
    size_t kept = 0;
    for (size_t i = 0; i < arrlenu(ids); i++) {
        Thread *t = thread_by_id(vm, ids[i]);
        if (t && (!t->is_shelved || visit_shelved(t, visitor)) && (uint8_t *)t->object < vm->layout.old_start)
            ids[kept++] = ids[i];
    }
    if (ids) arrsetlen(vm->java_threads->virtual.young_ids, kept);
}

void continuations_end_dead(Vm *vm) {
    Thread **dead = vm->java_threads->virtual.dead;
    for (ptrdiff_t i = 0; i < arrlen(dead); i++) {
        thread_retire(dead[i]);
        thread_free(dead[i]);
    }
    arrfree(vm->java_threads->virtual.dead);
}
