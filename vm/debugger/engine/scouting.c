// What a scout notes on its way.
#include "vm/debugger/engine/broker_link.h"
#include "vm/debugger/engine/running.h"
#include "vm/debugger/engine/variables.h"
#include "vm/model/clock.h"
#include "vm/tracking/tracking.h"

#include <unistd.h>

void scout_report(Debugger *d) {
    link_send(d, (Message){.kind = MESSAGE_ANSWER, .bytes = (const uint8_t *)&d->finding, .size = sizeof d->finding});
    _exit(0);
}

static void note_position(Debugger *d, Position position) {
    d->finding.is_found = true;
    d->finding.position = position;
    d->finding.is_unsure = false;
    d->finding.vague_end = 0;
}

// The same for as long as the value is, wherever its object moves.
static uint64_t bits_of(const Vm *vm, BasicType type, Value value) {
    if (type == TYPE_REFERENCE) return value.ref ? tracker_object_id(vm, value.ref) : 0;
    return value.bits & UINT64_MAX >> (64 - 8 * basic_type_size(type));
}

static uint64_t bits_of_variable(const Debugger *d) {
    const Variable *variable = &d->errand.variable;
    const Object *holder = tracker_find_object(d->vm, variable->holder_id);
    return holder ? bits_of(d->vm, variable->type, object_load(d->vm, holder, variable->offset, variable->type)) : 0;
}

void scout_open_window(Debugger *d) {
    const Milestone floor = d->errand.milestone;
    d->is_alert = d->watching.is_stale = true;
    d->finding.first_tick = d->errand.first_tick;
    d->finding.is_earliest = d->errand.first_tick <= 1 || debugger_progress(d, floor.measure) < floor.value;
    d->sample = (Sample){d->errand.first_tick, bits_of_variable(d)};
}

static void note_stay(Debugger *d) {
    const Event *event = &d->event;
    const Stay stay = {event->position.depth, method_id(event->top.method), event->thread->id,
                       method_line(event->top.method, event->top.bci)};
    const bool is_first = !d->finding.last_stay.method, is_entry = event_has(event, ON_ENTRY);
    if (stay.line < 0 || (stay_equals(stay, d->finding.last_stay) && !is_entry)) return;
    note_position(d, event->position);
    d->finding.is_unsure = is_first && !is_entry;
    d->finding.last_stay = stay;
}

void scout_note_hits(Debugger *d) {
    const Event *event = &d->event;
    bool has_line = false, has_other = false;
    for (ptrdiff_t i = 0; i < arrlen(d->hits); i++)
        *(d->requests[d->hits[i]].trigger == ON_LINE ? &has_line : &has_other) = true;
    if (has_line) note_stay(d);
    if (!has_other) return;
    note_position(d, event->position);
    d->finding.value = event->object ? tracker_object_id(d->vm, event->object) : 0;
    if (d->errand.kind == ERRAND_FIRST) scout_report(d);
    if (d->errand.variable.holder_id)
        d->sample = (Sample){event->position.tick, bits_of(d->vm, event->type, event->value)};
}

// A change that no bytecode made is the work of a native or an intrinsic, and a call of one begins a tick.
static void sample_variable(Debugger *d) {
    const Sample now = {clock_ticks(d->vm), bits_of_variable(d)};
    if (now.bits != d->sample.bits) {
        note_position(d, position_of_tick(d->sample.tick));
        if (!d->errand.samples_closely) d->finding.vague_end = now.tick;
    }
    d->sample = now;
}

static void sample_milestone(Debugger *d) {
    d->finding.value = debugger_progress(d, d->errand.milestone.measure);
    if (d->finding.value >= d->errand.milestone.value) {
        note_position(d, position_of_tick(d->sample.tick));
        scout_report(d);
    }
    d->sample.tick = clock_ticks(d->vm);
}

void scout_sample(Debugger *d) {
    if (d->errand.kind == ERRAND_MEASURE) sample_milestone(d);
    if (d->errand.variable.holder_id && d->is_alert) sample_variable(d);
}

bool scout_has_printed(Debugger *d) {
    Message reply = link_ask(d, message_of_text(MESSAGE_SEEK, d->errand.text));
    message_free(&reply);
    if (reply.kind != MESSAGE_YES) return false;
    note_position(d, position_of_tick(reply.numbers[0]));
    d->finding.value = reply.numbers[1];
    return true;
}
