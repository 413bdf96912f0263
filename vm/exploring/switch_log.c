#include "vm/exploring/switch_log.h"

#include "support/memory.h"
#include "vm/exploring/thread_place.h"
#include "vm/scheduler/scheduler.h"
#include "vm/threads/thread_dump.h"

#include <inttypes.h>
#include <string.h>

enum { KEPT_SWITCHES = 20, KEPT_OTHERS = 8 }; // the second of those that are not telling

typedef struct {
    uint64_t number, tick;
    char *from, *to;
    SwitchReason reason;
    bool is_telling; // a preemption, or the end of the turn that one began
    ThreadPlace place;
} Switch;

struct SwitchLog {
    uint64_t count;
    bool closed; // what follows System.exit would only crowd out what led to it
    size_t kept;
    Switch switches[KEPT_SWITCHES]; // in order
};

SwitchLog *switch_log_new(void) { return NEW(SwitchLog); }

void switch_log_free(SwitchLog *log) {
    for (size_t i = 0; log && i < log->kept; i++) {
        free(log->switches[i].from);
        free(log->switches[i].to);
    }
    free(log);
}

static bool is_shutting_down(const Thread *t) {
    StackWalk walk = stack_walk(t);
    while (walk.method && walk.method->owner != t->vm->jdk.classes[CLASS_Shutdown]) stack_walk_next(&walk);
    return walk.method != NULL;
}

static void make_room(SwitchLog *log) {
    size_t others = 0, dropped = 0;
    for (size_t i = 0; i < log->kept; i++)
        if (!log->switches[i].is_telling && others++ == 0) dropped = i;
    if (others < KEPT_OTHERS && log->kept < KEPT_SWITCHES) return;
    if (others < KEPT_OTHERS) dropped = 0;
    free(log->switches[dropped].from);
    free(log->switches[dropped].to);
    memmove(&log->switches[dropped], &log->switches[dropped + 1], (--log->kept - dropped) * sizeof(Switch));
}

void switch_log_add(SwitchLog *log, const Thread *from, const Thread *to, SwitchReason reason) {
    log->closed = log->closed || (from->vm->jdk.classes[CLASS_Shutdown] && is_shutting_down(from));
    if (log->closed) return;
    make_room(log);
    const bool is_preemption = reason == SWITCH_PREEMPT;
    const bool follows_one = log->kept > 0 && log->switches[log->kept - 1].reason == SWITCH_PREEMPT;
    ThreadPlace place = thread_place(from);
    if (!is_preemption && place.program.method) place.library = (CodePlace){0};
    log->switches[log->kept++] = (Switch){log->count++,
                                          clock_ticks(from->vm),
                                          thread_dump_name(from),
                                          thread_dump_name(to),
                                          reason,
                                          is_preemption || follows_one,
                                          place};
}

void switch_log_print(const SwitchLog *log, const Vm *vm, FILE *out) {
    static const char *const verbs[] = {
        [SWITCH_PREEMPT] = "is preempted",
        [SWITCH_YIELD] = "yields",
        [SWITCH_BLOCK] = "blocks",
        [SWITCH_WAIT] = "waits",
        [SWITCH_PARK] = "parks",
        [SWITCH_SLEEP] = "sleeps",
        [SWITCH_IO] = "waits for the outside",
        [SWITCH_CLASS_INIT] = "waits for a class",
        [SWITCH_EXIT] = "ends",
    };
    if (log->count > 0) fputs("\nThread switches:\n", out);
    for (size_t i = 0; i < log->kept; i++) {
        const Switch *entry = &log->switches[i];
        const uint64_t left_out = entry->number - (i > 0 ? entry[-1].number + 1 : 0);
        if (left_out) fprintf(out, "  ... %" PRIu64 " more\n", left_out);
        fprintf(out, "  tick %" PRIu64 ": \"%s\" %s", entry->tick, entry->from, verbs[entry->reason]);
        thread_place_print(vm, entry->place, out);
        fprintf(out, "; \"%s\" runs\n", entry->to);
    }
}
