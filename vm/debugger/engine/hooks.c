#include "vm/debugger/engine/hooks.h"

#include "support/fatal.h"
#include "vm/debugger/engine/broker_link.h"
#include "vm/debugger/engine/copy.h"
#include "vm/debugger/engine/running.h"
#include "vm/model/clock.h"
#include "vm/tracking/tracking.h"

#include <unistd.h>

// For `fatal`, which has no other way to reach it.
static Debugger *failing;
static void (*next_at_uncaught)(Thread *t, const Object *exception);

static void happen(Thread *t, Juncture juncture, Trigger trigger, Class *cls, Object *object) {
    Debugger *d = t->vm->debugger;
    if (debugger_is_copy(d)) return;
    d->event = event_at(t, juncture);
    d->event.triggers = 1u << trigger;
    d->event.object = object;
    if (cls) d->event.cls = cls;
    errand_at_event(d);
}

static void before_bytecode(Thread *t) {
    Debugger *d = t->vm->debugger;
    if (debugger_is_copy(d) || (!d->sees_all && !watching_marks(d, t))) return;
    d->event = event_of_bytecode(t);
    errand_at_event(d);
}

static void at_alarm(Thread *t) {
    Debugger *d = t->vm->debugger;
    if (debugger_is_copy(d)) copy_fail(d, "the call takes too long");
    d->event = event_at(t, AT_TICK);
    errand_at_alarm(d);
}

static void at_throw(Thread *t) {
    if (event_is_new_throw(t)) happen(t, AT_THROW, ON_THROW, NULL, t->exception);
}

static void at_uncaught(Thread *t, const Object *exception) {
    Debugger *d = t->vm->debugger;
    if (next_at_uncaught) next_at_uncaught(t, exception);
    if (!d->first_uncaught) d->first_uncaught = tracker_object_id(t->vm, exception);
    happen(t, AT_UNCAUGHT, ON_UNCAUGHT, NULL, (Object *)exception);
}

static void at_linked(Thread *t, Class *cls) { happen(t, AT_LINKED, ON_LINKED, cls, NULL); }
static void at_thread_start(Thread *t) { happen(t, AT_THREAD_START, ON_THREAD_START, NULL, NULL); }
static void at_thread_end(Thread *t) { happen(t, AT_THREAD_END, ON_THREAD_END, NULL, NULL); }

static void at_failure(void) {
    if (!debugger_is_copy(failing)) errand_at_failure(failing);
}

void debugger_create(Vm *vm) {
    const DebugSetup *setup = vm->options->debug;
    if (!setup) return;
    vm->debugger = NEW(Debugger);
    *vm->debugger = (Debugger){.vm = vm,
                               .face = setup->face,
                               .setup = setup,
                               .channel = FIRST_CHANNEL,
                               .errand = {.kind = ERRAND_RUN, .limit = NO_LIMIT}};
    Probes *probes = &vm->probes;
    next_at_uncaught = probes->at_uncaught;
    probes->before_bytecode = before_bytecode;
    probes->wants_bytecodes = watching_wants;
    probes->at_alarm = at_alarm;
    probes->at_throw = at_throw;
    probes->at_uncaught = at_uncaught;
    probes->at_linked = at_linked;
    probes->at_thread_start = at_thread_start;
    probes->at_thread_end = at_thread_end;
}

void debugger_at_boot(Vm *vm) {
    failing = vm->debugger;
    fatal_set_cleanup(at_failure);
    close(SECOND_CHANNEL);
    pace_take_snapshot(vm->debugger, 0, 0);
}

void debugger_at_launch(Thread *t) { happen(t, AT_START, ON_START, NULL, NULL); }

void debugger_at_checkpoint(Thread *t) {
    if (!debugger_is_copy(t->vm->debugger)) errand_at_checkpoint(t->vm->debugger);
}

void debugger_at_exit(Thread *t, int status) {
    Debugger *d = t->vm->debugger;
    if (debugger_is_copy(d)) copy_fail(d, "the call ends the program, or waits for ever");
    if (!d->start.tick) _exit(status);
    d->exit_status = status;
    happen(t, AT_END, ON_END, NULL, NULL);
    UNREACHABLE("the debugger has gone on past the end");
}

void debugger_print(Debugger *d, int32_t stream, const uint8_t *bytes, size_t size) {
    enum { PIECE = 1 << 20 };
    for (size_t done = 0; done < size && !debugger_is_copy(d); done += PIECE) {
        const size_t count = size - done < PIECE ? size - done : PIECE;
        link_send(d, (Message){MESSAGE_PRINT, {(uint64_t)stream, d->printed, clock_ticks(d->vm)}, bytes + done, count});
        d->printed += count;
    }
}
