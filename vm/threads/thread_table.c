// Making, counting and freeing threads.
#include "vm/escape/escape.h"
#include "vm/heap/heap.h"
#include "vm/heap/statistics.h"
#include "vm/options/options.h"
#include "vm/threads/control.h"
#include "vm/threads/schedule.h"

// Fixed limits, so that whether a thread can start does not depend on the host. Each thread takes two or three of the
// 65,530 memory mappings that Linux allows by default.
enum { MAX_LIVE_THREADS = 20000 };
#define MAX_STACK_BYTES (UINT64_C(128) << 30)

Thread *const *scheduler_threads(const Vm *vm) { return vm->scheduler ? vm->scheduler->threads : NULL; }

ThreadCounts scheduler_thread_counts(const Vm *vm) { return vm->scheduler->counts; }

void scheduler_reset_peak(Vm *vm) { vm->scheduler->counts.peak = vm->scheduler->counts.live; }

static void thread_entry(void *argument) {
    Thread *t = argument;
    Scheduler *s = t->vm->scheduler;
    thread_first_run(t);
    t->control->body(t);
    s->counts.live--;
    s->counts.daemons -= t->control->is_daemon;
    if (s->finisher && s->counts.live - s->counts.daemons == 1) scheduler_resume_idle(s->finisher);
    thread_leave(t);
}

static Thread *thread_allocate(Vm *vm, size_t stack_size) {
    Thread *t = NEW(Thread);
    t->vm = vm;
    t->control = NEW(ThreadControl);
    if (thread_stack_create(t, stack_size)) {
        if (coroutine_create(&t->control->coroutine, thread_c_stack_size(t), thread_entry, t)) return t;
        thread_stack_free(t);
    }
    free(t->control);
    free(t);
    return NULL;
}

static void assign_id(Thread *t) {
    Scheduler *s = t->vm->scheduler;
    t->id = (uint32_t)arrlenu(s->by_id);
    arrput(s->by_id, t);
    t->control->hashes = random_seeded(t->id);
    s->counts.started++;
}

Thread *thread_spawn(Vm *vm, Object *object, size_t stack_size, ThreadBody *body) {
    Scheduler *s = vm->scheduler;
    if (vm->options->flags.DoEscapeAnalysis && stack_size <= MAX_STACK_BYTES) stack_size *= MAX_FRAME_GROWTH;
    if (s->counts.live >= MAX_LIVE_THREADS || stack_size > MAX_STACK_BYTES - s->stack_bytes) return NULL;
    Thread *t = thread_allocate(vm, stack_size);
    if (!t) return NULL;
    ThreadControl *c = t->control;
    t->object = object;
    c->body = body;
    c->is_daemon = object && JDK_VALUE(const uint8_t, vm, object, Thread_daemon);
    c->list_index = (uint32_t)arrlenu(s->threads);
    arrput(s->threads, t);
    assign_id(t);

    s->stack_bytes += t->stack_size;
    s->counts.daemons += c->is_daemon;
    if (++s->counts.live > s->counts.peak) s->counts.peak = s->counts.live;
    heap_thread_start(t);
    if (vm->tracker) track_thread_start(t);
    schedule_admit(t);
    thread_wake(t);
    return t;
}

void thread_reincarnate(Thread *t, Object *object) {
    Vm *vm = t->vm;
    if (vm->tracker) track_thread_end(t);
    vm->scheduler->by_id[t->id] = NULL;
    assign_id(t);
    t->object = object;
    if (!vm->tracker) return;
    track_thread_start(t);
    track_switch(NULL, t, SWITCH_EXIT);
}

void thread_retire(Thread *t) {
    Scheduler *s = t->vm->scheduler;
    schedule_dismiss(t);
    s->counts.ended_threads_bytes += heap_thread_allocated_bytes(t);
    heap_thread_end(t);
    if (t->vm->tracker) track_thread_end(t);
    Thread *last = arrpop(s->threads);
    if (last != t) {
        last->control->list_index = t->control->list_index;
        s->threads[last->control->list_index] = last;
    }
    s->by_id[t->id] = NULL;
    s->stack_bytes -= t->stack_size;
}

void thread_free(Thread *t) {
    coroutine_free(&t->control->coroutine);
    thread_stack_free(t);
    free(t->control->locks);
    free(t->control);
    free(t);
}
