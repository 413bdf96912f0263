#include "vm/debugger/engine/running.h"

#include "vm/debugger/engine/broker_link.h"
#include "vm/debugger/engine/copy.h"
#include "vm/heap/statistics.h"
#include "vm/scheduler/scheduler.h"

uint64_t debugger_progress(const Debugger *d, Progress measure) {
    switch (measure) {
    case IN_TICKS: return clock_ticks(d->vm);
    case IN_OBJECTS: return tracker_object_count(d->vm);
    case IN_COLLECTIONS: return heap_collection_count(d->vm);
    default: return d->printed;
    }
}

void debugger_add_request(Debugger *d, Request request) {
    arrput(d->requests, request);
    d->watching.is_stale |= request.trigger <= ON_LINE;
}

void debugger_remove_request(Debugger *d, ptrdiff_t index) {
    d->watching.is_stale |= d->requests[index].trigger <= ON_LINE;
    request_free(&d->requests[index]);
    arrdel(d->requests, index);
}

void debugger_match(Debugger *d) {
    arrclear(d->hits);
    for (int32_t i = 0; i < arrlen(d->requests); i++)
        if (request_matches(&d->requests[i], d)) arrput(d->hits, i);
}

static bool is_scout(const Debugger *d) { return d->errand.kind >= ERRAND_FIRST; }

static bool is_stepping(const Debugger *d, const Request *request) {
    return request_is_stepping(request) && d->errand.kind == ERRAND_RUN;
}

static bool wants_every_tick(const Debugger *d) {
    for (const Request *request = d->requests; request < arrend(d->requests); request++)
        if (is_stepping(d, request) && step_follows_calls(&request->step)) return true;
    return d->wants_attention;
}

static void set_alarm(Debugger *d) {
    const Errand *errand = &d->errand;
    const uint64_t now = clock_ticks(d->vm);
    uint64_t tick = errand->limit.tick;
    if (errand->first_tick > now && errand->first_tick < tick) tick = errand->first_tick;
    if (tick <= now || wants_every_tick(d) || (errand->samples_closely && errand->first_tick <= now)) tick = now + 1;
    scheduler_set_alarm(d->vm, tick == UINT64_MAX ? 0 : tick);
}

static void go_on(Debugger *d) {
    watching_reset(d);
    d->sees_all = false;
    for (const Request *request = d->requests; request < arrend(d->requests); request++) {
        const Thread *t = is_stepping(d, request) ? thread_by_id(d->vm, request->step.thread_id) : NULL;
        if (t) watching_add_stack(d, t);
        d->sees_all |= t != NULL;
    }
    watching_apply(d);
    set_alarm(d);
}

static void halt(Debugger *d, Halt why) {
    if (why != HALT_HIT) arrclear(d->hits);
    if (d->errand.kind == ERRAND_ARRIVE) link_send(d, (Message){.kind = MESSAGE_PRINT, .numbers = {0, d->printed}});
    d->watching.is_stale |= !d->is_alert;
    d->errand = (Errand){.kind = ERRAND_RUN, .limit = NO_LIMIT};
    d->is_alert = true;
    d->wants_attention = false;
    do {
        d->face->halt(d->face, d, why);
        copy_drop(d);
    } while (d->event.position.juncture == AT_END);
    go_on(d);
}

uint8_t *errand_pack(const Debugger *d, const Errand *errand, const Request *requests) {
    uint8_t *bytes = NULL;
    PACK(&bytes, *errand);
    PACK(&bytes, d->start);
    requests_pack(requests, &bytes);
    d->face->pack(d->face, &bytes);
    return bytes;
}

void errand_begin(Debugger *d, const Message *packed) {
    ByteReader in = reader_over(packed->bytes, packed->size);
    UNPACK(&in, d->errand);
    UNPACK(&in, d->start);
    requests_free(&d->requests);
    d->requests = requests_unpack(&in);
    d->face->unpack(d->face, &in);
    const uint64_t now = clock_ticks(d->vm);
    if (d->errand.first_tick && d->errand.first_tick <= now) d->errand.first_tick = now + 1;
    d->is_alert = d->errand.kind == ERRAND_FIRST;
    d->wants_attention = false;
    d->watching.is_stale = true;
    d->finding = (Finding){0};
    d->sample = (Sample){.tick = now};
    go_on(d);
}

static void finish(Debugger *d) {
    if (!is_scout(d)) {
        halt(d, d->errand.is_to_cut ? HALT_CUT : d->event.position.juncture == AT_END ? HALT_END : HALT_ARRIVED);
        return;
    }
    scout_sample(d);
    if (d->errand.kind == ERRAND_PRINT) scout_has_printed(d);
    scout_report(d);
}

static bool has_arrived(const Debugger *d) {
    const Errand *errand = &d->errand;
    const Position here = d->event.position;
    if (here.juncture == AT_END || here.tick > errand->limit.tick) return true;
    if (errand->kind != ERRAND_ARRIVE || !errand->milestone.value) return position_equals(here, errand->limit);
    return here.tick == errand->limit.tick && here.juncture == AT_BYTECODE &&
           debugger_progress(d, errand->milestone.measure) >= errand->milestone.value;
}

void errand_at_event(Debugger *d) {
    const Juncture juncture = d->event.position.juncture;
    if (has_arrived(d)) {
        finish(d);
    } else if (juncture == AT_START && !d->start.tick) {
        d->start = d->event.position;
        halt(d, HALT_START);
    } else if (d->is_alert && d->event.triggers) {
        const uint64_t copies = d->copies;
        debugger_match(d);
        if (d->copies != copies && arrlen(d->hits) == 0) errand_poll(d); // at this pace, a checkpoint is far off
        if (arrlen(d->hits) > 0) (is_scout(d) ? scout_note_hits(d) : halt(d, HALT_HIT));
        if (d->sees_all && event_has(&d->event, ON_EXIT)) set_alarm(d); // a step may have left its frame
    }
}

// Whatever runs in the goal's tick is on a stack already.
static void approach(Debugger *d) {
    const Vm *vm = d->vm;
    const Thread *goal = thread_by_id(vm, d->errand.limit.thread_id);
    if (goal) watching_add_stack(d, goal);
    for (ptrdiff_t i = 0; !d->errand.limit.thread_id && i < arrlen(vm->threads); i++)
        watching_add_stack(d, vm->threads[i]);
    d->sees_all = true;
}

static void follow_call(Debugger *d) {
    const Event *event = &d->event;
    for (const Request *request = d->requests; request < arrend(d->requests); request++) {
        if (is_stepping(d, request) && request->step.thread_id == event->thread->id &&
            step_follows_calls(&request->step) && !event->top.method->is_hidden &&
            event->thread->linking_depth <= request->step.linking_depth &&
            watching_admits_step(d, request, event->top.method))
            watching_add_method(d, event->top.method);
    }
}

void errand_at_alarm(Debugger *d) {
    const uint64_t now = d->event.position.tick;
    if (now == d->errand.first_tick && d->errand.kind == ERRAND_LAST) scout_open_window(d);
    if (d->errand.samples_closely && now >= d->errand.first_tick) scout_sample(d);
    errand_at_event(d);
    if (d->wants_attention) halt(d, HALT_ATTENTION);
    if (now == d->errand.limit.tick) approach(d);
    follow_call(d);
    watching_apply(d);
    set_alarm(d);
}

void errand_at_checkpoint(Debugger *d) {
    if (is_scout(d) && !d->errand.samples_closely) scout_sample(d);
    pace_at_checkpoint(d);
}

void errand_poll(Debugger *d) {
    if (d->errand.kind == ERRAND_PRINT && scout_has_printed(d)) scout_report(d);
    if (!d->start.tick || (d->errand.kind != ERRAND_RUN && !d->face->interrupts_travel)) return;
    if (!link_confirm(d, (Message){.kind = MESSAGE_POLL})) return;
    d->finding.is_interrupted = true;
    if (is_scout(d)) scout_report(d);
    d->wants_attention = true;
    set_alarm(d);
}

// It may have failed anywhere, even inside a collection, so the start of this tick is the last place to stand.
void errand_at_failure(Debugger *d) {
    if (is_scout(d)) {
        if (d->errand.kind == ERRAND_PRINT) scout_has_printed(d);
        if (d->errand.kind == ERRAND_MEASURE) scout_sample(d);
        scout_report(d);
    }
    const uint64_t now = clock_ticks(d->vm);
    if (!d->start.tick || d->errand.is_to_cut) return;
    const Errand errand = {.kind = ERRAND_ARRIVE, .limit = position_of_tick(now), .is_to_cut = true};
    uint8_t *bytes = errand_pack(d, &errand, d->requests);
    link_confirm(d, (Message){MESSAGE_MOVE, {IN_TICKS, now}, bytes, arrlenu(bytes)});
    arrfree(bytes);
}
