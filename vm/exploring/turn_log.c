#include "vm/exploring/turn_log.h"

#include "vm/scheduler/control.h"

typedef struct TurnTaker {
    uint32_t key, visit; // of the access that it is before; `visit` is 0 if it is not
    size_t unfinished;   // 1 + the index of its turn that is to end at its next access, or 0
} TurnTaker;

static TurnTaker *taker_of(TurnLog *log, Thread *t) {
    const uint32_t id = thread_platform(t)->id;
    while (arrlenu(log->by_thread) <= id) arrput(log->by_thread, (TurnTaker){0});
    return &log->by_thread[id];
}

static void finish_turn(TurnLog *log, TurnTaker *taker) {
    if (!taker->unfinished || !taker->visit) return;
    log->turns[taker->unfinished - 1].key = taker->key;
    log->turns[taker->unfinished - 1].visit = taker->visit;
    taker->unfinished = 0;
}

uint32_t turn_log_visit(TurnLog *log, Thread *t, uint32_t key) {
    const uint64_t pair = (uint64_t)thread_platform(t)->id << 32 | key;
    TurnTaker *taker = taker_of(log, t);
    log->has_access = true;
    taker->key = key;
    taker->visit = hmget(log->visits, pair) + 1;
    hmput(log->visits, pair, taker->visit);
    finish_turn(log, taker);
    return taker->visit;
}

void turn_log_pass(TurnLog *log, Thread *t) { taker_of(log, t)->visit = 0; }

void turn_log_switch(TurnLog *log, Thread *from, Thread *to, SwitchReason reason) {
    if (arrlen(log->turns) > MAX_TURNS) return;
    if (!log->turns) arrput(log->turns, ((Turn){.thread = thread_platform(from)->id}));
    TurnTaker *taker = taker_of(log, from);
    if (reason != SWITCH_PREEMPT && reason != SWITCH_YIELD) {
        taker->unfinished = 0;
    } else if (!log->has_access) {
        log->turns[arrlen(log->turns) - 1].thread = 0; // nothing that a script could end happened in it
    } else {
        taker->unfinished = arrlenu(log->turns);
        finish_turn(log, taker);
    }
    log->has_access = taker_of(log, to)->visit != 0;
    arrput(log->turns, ((Turn){.thread = thread_platform(to)->id, .follows_timeout = to->scheduling->timed_out}));
}

void turn_log_report(const TurnLog *log, RunReport *report) {
    report->turn_count = (uint32_t)arrlenu(log->turns);
    for (size_t i = 0; i < arrlenu(log->turns) && i < MAX_TURNS; i++) report->turns[i] = log->turns[i];
}

void turn_log_free(TurnLog *log) {
    hmfree(log->visits);
    arrfree(log->by_thread);
    arrfree(log->turns);
}
