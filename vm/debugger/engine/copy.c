#include "vm/debugger/engine/copy.h"

#include "recorder/recorder.h"
#include "vm/debugger/engine/broker_link.h"
#include "vm/debugger/engine/spare_classes.h"
#include "vm/runtime/handle.h"
#include "vm/threads/thread_state.h"

#include <unistd.h>

enum { CALL_TICK_LIMIT = 200 * 1000 * 1000 };
enum { ANSWER_GIVEN, ANSWER_FAILED };

void copy_fail(Debugger *d, const char *why) {
    Message failure = message_of_text(MESSAGE_ANSWER, why);
    failure.numbers[0] = ANSWER_FAILED;
    link_send(d, failure);
    _exit(0);
}

static const char *const waits = "the call has to wait for another thread";

// A thread that blocks looks outside before it gives way.
static void refuse_outside(void *context) {
    Debugger *d = context;
    if (thread_state(d->event.thread) != THREAD_RUNNING) copy_fail(d, waits);
    copy_fail(d, "the call needs a file, a class or something else from outside, which the trace does not have");
}

static bool find_class(void *d, const char *name, HostClassFile *found) { return spare_class_find(d, name, found); }

static void refuse_switch(Thread *from, Thread *to, SwitchReason reason) {
    (void)to, (void)reason;
    copy_fail(from->vm->debugger, waits);
}

static void allow_ticks(Debugger *d) { scheduler_set_alarm(d->vm, clock_ticks(d->vm) + CALL_TICK_LIMIT); }

bool copy_begin(Debugger *d) {
    d->copies++;
    link_send(d, (Message){.kind = MESSAGE_COPY});
    if (!link_fork(d)) return false;
    Vm *vm = d->vm;
    d->errand.kind = ERRAND_CALL;
    recorder_stop_following(vm->recorder);
    host_detach(vm->host, (HostStandIn){d, refuse_outside, find_class});
    arrfree(vm->access_listeners);
    vm->probes.at_switch = refuse_switch;
    vm->still_depth = 0;
    debugger_name_object(d, d->event.thread->exception);
    d->event.thread->exception = NULL;
    allow_ticks(d);
    scheduler_monopolize(vm);
    return true;
}

bool copy_await(Debugger *d, Message *answer, Error *err) {
    *answer = link_receive(d);
    d->has_copy = true;
    if (answer->kind == MESSAGE_YES && answer->numbers[0] == ANSWER_GIVEN) return true;
    error_set(err, "%s", answer->kind == MESSAGE_YES ? (const char *)answer->bytes : "the call was cut short");
    message_free(answer);
    copy_drop(d);
    return false;
}

bool copy_ask(Debugger *d, const uint8_t *bytes, size_t size, Message *answer, Error *err) {
    link_send(d, (Message){.kind = MESSAGE_ASK, .bytes = bytes, .size = size});
    return copy_await(d, answer, err);
}

void copy_drop(Debugger *d) {
    if (d->has_copy) link_send(d, (Message){.kind = MESSAGE_DROP});
    d->has_copy = false;
}

Message copy_answer(Debugger *d, const void *bytes, size_t size) {
    const Message question = link_ask(d, (Message){MESSAGE_ANSWER, {ANSWER_GIVEN}, bytes, size});
    allow_ticks(d);
    return question;
}

uint64_t debugger_name_object(Debugger *d, Object *object) {
    if (object && debugger_is_copy(d)) root_new(d->event.thread, object);
    return object ? tracker_object_id(d->vm, object) : 0;
}
