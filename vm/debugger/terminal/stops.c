// Saying where the run has stopped, and why.
#include "support/printable.h"
#include "vm/debugger/terminal/state.h"
#include "vm/debugger/terminal/values.h"
#include "vm/threads/thread_dump.h"
#include "vm/tracking/tracking.h"

#include <inttypes.h>

// The first of the user's own, or NULL.
static const Request *request_hit(const Debugger *d) {
    for (ptrdiff_t i = 0; i < arrlen(d->hits); i++)
        if (d->requests[d->hits[i]].id) return &d->requests[d->hits[i]];
    return NULL;
}

// The caller frees it.
static char *reason_for(const Terminal *term, Halt why) {
    const Debugger *d = term->d;
    const Request *request = request_hit(d);
    if (why == HALT_END) return text_format("The program has ended, with status %d", d->exit_status);
    if (why == HALT_CUT) return text_copy("The recording ends here");
    if (why == HALT_ATTENTION) return text_copy("Interrupted");
    if (request) return text_format("%s %" PRId32, request_noun(request), request->id);
    if (d->event.position.juncture == AT_THREAD_END) return text_copy("The thread has ended");
    if (d->event.position.juncture == AT_START)
        return text_format("%s the start of the program",
                           term->baggage.purpose == GOING_TO_START ? "No earlier stop: at" : "At");
    if (why == HALT_ARRIVED && term->baggage.purpose == GOING_TO_WRITE) return text_copy("Last write");
    if (why == HALT_ARRIVED && term->baggage.purpose == GOING_TO_ORIGIN) return text_copy("Allocated");
    return text_copy("Stopped");
}

// The caller frees it.
static char *written_name(const Event *event) {
    const Vm *vm = event->thread->vm;
    if (!event->object)
        return text_printable(constant_member_name(method_file(event->top.method), event->pool_index)->text);
    const bool is_static = event->field && field_is_static(event->field);
    OWNED_TEXT holder = is_static ? class_java_name(event->field->owner) : thread_dump_object(vm, event->object);
    const Class *cls = object_class(vm, event->object);
    OWNED_TEXT name = event->field ? text_format("%s.%s", holder, event->field->name->text)
                                   : text_format("%s[%" PRIu64 "]", holder,
                                                 (event->offset - array_class_base(vm, cls)) >> cls->element_shift);
    return text_printable(name);
}

static void describe_write(const Terminal *term) {
    const Event *event = &term->d->event;
    const Vm *vm = term->d->vm;
    const Value before = event->object ? object_load(vm, event->object, event->offset, event->type) : value_none();
    OWNED_TEXT name = written_name(event);
    OWNED_TEXT old = value_shown(vm, event->type, before, SHOW_BRIEFLY);
    OWNED_TEXT new = value_shown(vm, event->type, event->value, SHOW_BRIEFLY);
    terminal_say(term, "%s: %s -> %s\n", name, old, new);
}

static void describe_object(const Terminal *term, const char *verb, const Object *object) {
    const Vm *vm = term->d->vm;
    if (!object) return;
    const bool is_throwable = object_is_instance(vm, object, vm->jdk.classes[CLASS_Throwable]);
    Object *message = is_throwable ? JDK_REF(vm, object, Throwable_detailMessage) : NULL;
    OWNED_TEXT name = thread_dump_object(vm, object);
    OWNED_TEXT text = message ? value_shown(vm, TYPE_REFERENCE, value_ref(message), SHOW_BRIEFLY) : text_copy("");
    terminal_say(term, "%s %s%s%s\n", verb, name, message ? ": " : "", text);
}

static void describe_deed(const Terminal *term, Halt why) {
    const Event *event = &term->d->event;
    const Request *request = request_hit(term->d);
    const Purpose purpose = why == HALT_ARRIVED ? term->baggage.purpose : GOING_TO_PLACE;
    if (event_has(event, ON_THROW)) describe_object(term, "throws", event->object);
    if (purpose == GOING_TO_ORIGIN)
        describe_object(term, "new", tracker_find_object(term->d->vm, term->baggage.born_id));
    if (event_has(event, ON_WRITE) && (purpose == GOING_TO_WRITE || (request && request->trigger == ON_WRITE)))
        describe_write(term);
}

// Unless the user asked for that very line, the nearest one of the program is what matters.
static bool shows_top(const Terminal *term, Halt why) {
    const Request *request = request_hit(term->d);
    if (request) return request->trigger == ON_LOCATION || request->trigger == ON_ENTRY;
    return why == HALT_HIT || (why == HALT_ARRIVED && term->baggage.purpose == GOING_BACK);
}

void stop_describe(Terminal *term, Halt why) {
    Debugger *d = term->d;
    if (why == HALT_ARRIVED && term->baggage.purpose == GOING_BACK) debugger_match(d);
    term->thread = d->event.thread;
    OWNED_TEXT reason = reason_for(term, why);
    OWNED_TEXT name = thread_dump_name(term->thread);
    terminal_say(term, "%s (thread \"%s\", tick %" PRIu64 ")\n", reason, name, d->event.position.tick);
    if (*term->bad_condition.message) terminal_say(term, "error: in the condition %s\n", term->bad_condition.message);
    term->bad_condition.message[0] = '\0';
    describe_deed(term, why);

    term->frame = shows_top(term, why) ? 0 : frame_of_program(term->thread);
    const StackWalk top = frame_at(term->thread, 0);
    term->baggage.purpose = GOING_TO_PLACE;
    if (!top.method || (why == HALT_END && term->frame == 0)) return;
    if (term->frame > 0) {
        OWNED_TEXT place = thread_dump_place(top.method, top.bci);
        terminal_say(term, "in %s, under\n", place);
    }
    frame_select(term, term->frame);
}
