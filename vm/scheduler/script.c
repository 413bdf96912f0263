#include "vm/scheduler/script.h"

#include "vm/scheduler/schedule.h"

enum {
    PATIENCE = 64,   // how often a thread may give way and keep its turn; its end may be one that it never reaches
    LOOKAHEAD = 256, // turns
};

struct Script {
    Turn *turns;      // growable array
    size_t current;   // the index of the running thread's turn, or their count once they are used up
    uint32_t retries; // that the current turn has left; 0 once it has ended
    int64_t time_left;
};

Script *script_new(const uint32_t *numbers, size_t count) {
    Script *script = NEW(Script);
    for (size_t i = 0; i + TURN_NUMBERS <= count; i += TURN_NUMBERS)
        arrput(script->turns, ((Turn){numbers[i], numbers[i + 1], numbers[i + 2], numbers[i + 3]}));
    script->retries = PATIENCE;
    script->time_left = STALL_ALLOWANCE;
    return script;
}

void script_free(Script *script) {
    if (script) arrfree(script->turns);
    free(script);
}

// The thread that is mounted on it stands for a carrier.
static Thread *thread_of(const Vm *vm, const Turn *turn) {
    Thread *t = thread_by_id(vm, turn->thread);
    return t ? thread_on_top(t) : NULL;
}

// The others are stalled meanwhile, and so for no longer than a stall may last.
static void run_out_timer(Script *script, Thread *t) {
    Vm *vm = t->vm;
    if (!t->scheduling->timer_index || vm->clock.is_real) return;
    const int64_t nanos = t->scheduling->deadline - clock_uptime_nanos(vm);
    if (nanos <= 0 || nanos > script->time_left) return;
    script->time_left -= nanos;
    vm->clock.untimed_nanos += nanos;
    timers_expire(vm);
}

Thread *script_choose(Script *script, const ThreadQueue *ready) {
    Vm *vm = ready->first->vm;
    Thread *running = vm->current_thread;
    const size_t count = arrlenu(script->turns);
    if (script->current < count && script->retries > 0 && running->scheduling->queue == ready) return running;
    script->retries = PATIENCE;
    while (script->current < count && ++script->current < count) {
        const Turn *turn = &script->turns[script->current];
        Thread *t = thread_of(vm, turn);
        if (t && turn->follows_timeout) run_out_timer(script, t);
        if (t && t->scheduling->queue == ready) return t;
    }
    return ready->first;
}

Thread *script_choose_waiter(const Script *script, const ThreadQueue *waiting) {
    for (size_t i = script->current + 1; i < arrlenu(script->turns) && i < script->current + LOOKAHEAD; i++) {
        Thread *t = thread_of(waiting->first->vm, &script->turns[i]);
        if (t && t->scheduling->queue == waiting) return t;
    }
    return waiting->first;
}

bool script_ends_turn(Script *script, Thread *t, uint32_t key, uint32_t visit) {
    if (script->current >= arrlenu(script->turns)) return false;
    const Turn *turn = &script->turns[script->current];
    if (turn->visit != visit || turn->key != key || turn->thread != thread_platform(t)->id) return false;
    script->retries = 0;
    return true;
}

void script_note_giving_way(Script *script) { script->retries -= script->retries > 0; }
