// Making, counting and freeing threads.
#include "schemas/events.h"
#include "vm/options/options.h"
#include "vm/scheduler/control.h"
#include "vm/scheduler/schedule.h"

// Fixed limits, so that whether a thread can start does not depend on the host. Each thread takes two or three of the
// 65,530 memory mappings that Linux allows by default.
enum { MAX_LIVE_THREADS = 20000 };
#define MAX_STACK_BYTES (UINT64_C(128) << 30)

ThreadCounts scheduler_thread_counts(const Vm *vm) { return vm->scheduler->counts; }

void scheduler_reset_peak(Vm *vm) { vm->scheduler->counts.peak = vm->scheduler->counts.live; }

static void thread_entry(void *argument) {
    Thread *t = argument;
    Scheduler *s = t->vm->scheduler;
    thread_first_run(t);
    t->scheduling->body(t);
    ASSERT(!t->stack.frame->caller, "thread %u has ended with frames on its stack", t->id);
    s->counts.live--;
    s->counts.daemons -= t->is_daemon;
    if (s->finisher && s->counts.live - s->counts.daemons == 1) scheduler_resume_idle(s->finisher);
    thread_leave(t);
}

static Thread *thread_allocate(Vm *vm, size_t stack_size) {
    Thread *t = NEW(Thread);
    t->vm = vm;
    t->scheduling = NEW(ThreadScheduling);
    if (execution_stack_create(&t->stack, stack_size)) {
        if (coroutine_create(&t->scheduling->coroutine, execution_stack_c_size(&t->stack), thread_entry, t)) return t;
        execution_stack_free(&t->stack);
    }
    free(t->scheduling);
    free(t);
    return NULL;
}

static void assign_id(Thread *t) {
    Vm *vm = t->vm;
    if (arrlenu(vm->threads_by_id) == THREAD_ID_LIMIT)
        fatal("the program has started %d threads, which is the limit", THREAD_ID_LIMIT);
    t->charged_id = t->id = (uint32_t)arrlenu(vm->threads_by_id);
    arrput(vm->threads_by_id, t);
    vm->scheduler->counts.started += !t->is_virtual;
}

static Thread ***list_of(const Thread *t) { return t->is_shelved ? &t->vm->shelved_threads : &t->vm->threads; }

void thread_list_add(Thread *t) {
    Thread ***list = list_of(t);
    t->scheduling->list_index = (uint32_t)arrlenu(*list);
    arrput(*list, t);
}

void thread_list_remove(Thread *t) {
    Thread **list = *list_of(t);
    arrlast(list)->scheduling->list_index = t->scheduling->list_index;
    arrdelswap(list, t->scheduling->list_index);
}

void thread_enlist(Thread *t) {
    thread_list_add(t);
    assign_id(t);
}

Thread *thread_spawn(Vm *vm, Object *object, bool is_daemon, size_t stack_size, ThreadBody *body) {
    Scheduler *s = vm->scheduler;
    if (vm->options->flags.DoEscapeAnalysis && stack_size <= MAX_STACK_BYTES) stack_size *= MAX_FRAME_GROWTH;
    if (s->counts.live >= MAX_LIVE_THREADS || stack_size > MAX_STACK_BYTES - s->stack_bytes) return NULL;
    Thread *t = thread_allocate(vm, stack_size);
    if (!t) return NULL;
    ThreadScheduling *c = t->scheduling;
    t->object = object;
    c->body = body;
    t->is_daemon = is_daemon;
    thread_enlist(t);

    s->stack_bytes += t->stack.size;
    s->counts.daemons += is_daemon;
    if (++s->counts.live > s->counts.peak) s->counts.peak = s->counts.live;
    s->upcalls->thread_started(t);
    if (vm->tracker) track_thread_start(t);
    schedule_admit(t);
    thread_wake(t);
    return t;
}

void thread_reincarnate(Thread *t, Object *object) {
    Vm *vm = t->vm;
    if (vm->tracker) track_thread_end(t);
    vm->threads_by_id[t->id] = NULL;
    assign_id(t);
    t->object = object;
    if (!vm->tracker) return;
    track_thread_start(t);
    track_switch(NULL, t, SWITCH_EXIT);
}

void thread_retire(Thread *t) {
    Vm *vm = t->vm;
    Scheduler *s = vm->scheduler;
    schedule_dismiss(t);
    s->upcalls->thread_ended(t);
    if (t->vm->tracker) track_thread_end(t);
    thread_list_remove(t);
    vm->threads_by_id[t->id] = NULL;
    s->stack_bytes -= t->stack.size;
}

void thread_free(Thread *t) {
    if (!t->is_virtual) coroutine_free(&t->scheduling->coroutine);
    t->vm->scheduler->upcalls->thread_freed(t);
    execution_stack_free(&t->stack);
    free(t->scheduling);
    free(t);
}
