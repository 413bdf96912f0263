#include "vm/exploring/switch_log.h"

#include "support/memory.h"
#include "vm/scheduler/scheduler.h"
#include "vm/threads/thread_dump.h"

#include <inttypes.h>

enum { KEPT_SWITCHES = 20 };

typedef struct {
    int64_t method; // method_id, or 0; its class may be unloaded by the time it is printed
    uint16_t bci;
} CodePlace;

typedef struct {
    uint64_t tick;
    char *from, *to;
    SwitchReason reason;
    CodePlace program, library; // the innermost call of the program; and, after a preemption, of the library above it
} Switch;

struct SwitchLog {
    uint64_t count;
    bool closed; // what follows System.exit would only crowd out what led to it
    Switch switches[KEPT_SWITCHES];
};

SwitchLog *switch_log_new(void) { return NEW(SwitchLog); }

void switch_log_free(SwitchLog *log) {
    for (size_t i = 0; log && i < KEPT_SWITCHES; i++) {
        free(log->switches[i].from);
        free(log->switches[i].to);
    }
    free(log);
}

static CodePlace place_of(StackWalk walk) {
    return (CodePlace){walk.method ? method_edition_id(walk.method) : 0, walk.bci};
}

static bool is_shutting_down(const Thread *t) {
    StackWalk walk = stack_walk(t);
    while (walk.method && walk.method->owner != t->vm->jdk.classes[CLASS_Shutdown]) stack_walk_next(&walk);
    return walk.method != NULL;
}

void switch_log_add(SwitchLog *log, const Thread *from, const Thread *to, SwitchReason reason) {
    log->closed = log->closed || (from->vm->jdk.classes[CLASS_Shutdown] && is_shutting_down(from));
    if (log->closed) return;
    Switch *entry = &log->switches[log->count++ % KEPT_SWITCHES];
    free(entry->from);
    free(entry->to);
    StackWalk program = thread_dump_program_frame(from), top = stack_walk(from);
    while (top.method && (top.method->is_hidden || method_is_native(top.method))) stack_walk_next(&top);
    *entry =
        (Switch){clock_ticks(from->vm), thread_dump_name(from), thread_dump_name(to), reason, place_of(program), {0}};
    if (top.frame != program.frame && (reason == SWITCH_PREEMPT || !program.method)) entry->library = place_of(top);
}

static void print_place(const Vm *vm, const char *lead, CodePlace place, FILE *out) {
    if (!place.method || !class_by_method_id(vm, place.method)) return;
    OWNED_TEXT text = thread_dump_place(method_by_id(vm, place.method), place.bci);
    fprintf(out, " %s %s", lead, text);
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
    if (log->count > 0) fputs("\nThe last thread switches:\n", out);
    for (uint64_t i = log->count > KEPT_SWITCHES ? log->count - KEPT_SWITCHES : 0; i < log->count; i++) {
        const Switch *entry = &log->switches[i % KEPT_SWITCHES];
        fprintf(out, "  tick %" PRIu64 ": \"%s\" %s", entry->tick, entry->from, verbs[entry->reason]);
        print_place(vm, "at", entry->program, out);
        print_place(vm, "in", entry->library, out);
        fprintf(out, "; \"%s\" runs\n", entry->to);
    }
}
