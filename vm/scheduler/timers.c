// The deadlines of blocked threads.
#include "vm/scheduler/control.h"

static bool is_earlier(const Thread *a, const Thread *b) {
    int64_t first = a->scheduling->deadline, second = b->scheduling->deadline;
    return first != second ? first < second : a->id < b->id;
}

static void place(Thread **heap, size_t index, Thread *t) {
    heap[index] = t;
    t->scheduling->timer_index = (uint32_t)index + 1;
}

// Puts `t` into the heap, which has a hole at `index`.
static void sift(Thread **heap, size_t index, Thread *t) {
    for (; index > 0 && is_earlier(t, heap[(index - 1) / 2]); index = (index - 1) / 2) {
        place(heap, index, heap[(index - 1) / 2]);
    }
    for (size_t child; (child = 2 * index + 1) < arrlenu(heap); index = child) {
        if (child + 1 < arrlenu(heap) && is_earlier(heap[child + 1], heap[child])) child++;
        if (!is_earlier(heap[child], t)) break;
        place(heap, index, heap[child]);
    }
    place(heap, index, t);
}

void timer_set(Thread *t, int64_t deadline) {
    Scheduler *s = t->vm->scheduler;
    ASSERT(!t->scheduling->timer_index, "thread %u has a timer already", t->id);
    t->scheduling->deadline = deadline;
    arrput(s->timers, t);
    sift(s->timers, arrlenu(s->timers) - 1, t);
}

void timer_cancel(Thread *t) {
    uint32_t position = t->scheduling->timer_index;
    if (position == 0) return;
    Scheduler *s = t->vm->scheduler;
    t->scheduling->timer_index = 0;
    Thread *last = arrpop(s->timers);
    if (last != t) sift(s->timers, position - 1, last);
}

int64_t timers_next(const Scheduler *s) { return arrlen(s->timers) > 0 ? s->timers[0]->scheduling->deadline : NEVER; }

void timers_expire(Vm *vm) {
    Scheduler *s = vm->scheduler;
    while (arrlen(s->timers) > 0 && timers_next(s) <= clock_uptime_nanos(vm)) {
        s->timers[0]->scheduling->timed_out = true;
        thread_wake(s->timers[0]);
    }
}
