#include "vm/debugger/engine/travel.h"

#include "support/text.h"
#include "vm/debugger/engine/broker_link.h"
#include "vm/debugger/engine/running.h"
#include "vm/debugger/engine/variables.h"

#include <inttypes.h>
#include <stdio.h>

// A search near the present looks at few ticks first, since it slows whatever it looks at.
enum { FIRST_WINDOW_TICKS = 20000, WINDOW_GROWTH = 32 };

// The errand starts from the last snapshot that is short of `from`. The caller frees the reply.
static Message dispatch(Debugger *d, MessageKind kind, Milestone from, const Errand *errand, const Request *requests) {
    uint8_t *bytes = errand_pack(d, errand, requests);
    const Message reply = link_ask(d, (Message){kind, {from.measure, from.value}, bytes, arrlenu(bytes)});
    arrfree(bytes);
    return reply;
}

static bool scout(Debugger *d, Milestone from, const Errand *errand, const Request *requests, Finding *finding,
                  Error *err) {
    Message reply = dispatch(d, MESSAGE_SCOUT, from, errand, requests);
    const bool is_back = reply.kind == MESSAGE_YES && reply.size == sizeof *finding;
    *finding = is_back ? *(const Finding *)reply.bytes : (Finding){0};
    message_free(&reply);
    if (!is_back) return error_set(err, "the search has failed; the machine may be short of memory");
    return !finding->is_interrupted || error_set(err, "interrupted");
}

static bool move(Debugger *d, Position limit, Milestone milestone, Error *err) {
    const Errand errand = {.kind = ERRAND_ARRIVE, .limit = limit, .milestone = milestone};
    Message reply = dispatch(d, MESSAGE_MOVE, (Milestone){IN_TICKS, limit.tick}, &errand, d->requests);
    message_free(&reply);
    return error_set(err, "no process could be started; the machine may be short of memory");
}

bool travel_to(Debugger *d, Position position, Error *err) { return move(d, position, (Milestone){0}, err); }

static bool move_within_tick(Debugger *d, uint64_t tick, Milestone milestone, Error *err) {
    return move(d, position_of_tick(tick ? tick : 1), milestone, err);
}

// One scout finds the stretch between two checkpoints, and a second the tick.
static bool travel_to_milestone(Debugger *d, Milestone milestone, const char *unit, Error *err) {
    Errand errand = {.kind = ERRAND_MEASURE, .limit = NO_LIMIT, .milestone = milestone};
    Finding finding;
    if (!scout(d, milestone, &errand, NULL, &finding, err)) return false;
    if (!finding.is_found) return error_set(err, "the run has only %" PRIu64 " %s", finding.value, unit);
    errand.first_tick = finding.position.tick ? finding.position.tick : 1;
    errand.samples_closely = true;
    return scout(d, (Milestone){IN_TICKS, errand.first_tick}, &errand, NULL, &finding, err) &&
           move_within_tick(d, finding.position.tick, milestone, err);
}

static bool travel_to_output(Debugger *d, const char *text, Error *err) {
    Errand errand = {.kind = ERRAND_PRINT, .limit = NO_LIMIT};
    if (snprintf(errand.text, sizeof errand.text, "%s", text) >= SOUGHT_TEXT_LIMIT)
        return error_set(err, "give a text of under %d bytes", SOUGHT_TEXT_LIMIT);
    Message known = link_ask(d, message_of_text(MESSAGE_SEEK, text));
    message_free(&known);
    Finding finding = {.is_found = true, .position.tick = known.numbers[0], .value = known.numbers[1]};
    if (known.kind != MESSAGE_YES && !scout(d, (Milestone){IN_TICKS, UINT64_MAX}, &errand, NULL, &finding, err))
        return false;
    if (!finding.is_found) return error_set(err, "the program never prints that");
    return move_within_tick(d, finding.position.tick, (Milestone){IN_BYTES_PRINTED, finding.value}, err);
}

// Takes over the request.
static bool find_first(Debugger *d, Milestone from, Request request, Finding *finding, Error *err) {
    Request *requests = NULL;
    arrput(requests, request);
    const bool ok = scout(d, from, &(Errand){.kind = ERRAND_FIRST, .limit = NO_LIMIT}, requests, finding, err);
    requests_free(&requests);
    return ok;
}

static bool travel_to_method(Debugger *d, const char *name, Error *err) {
    Request request = {.trigger = ON_ENTRY};
    request_filter(&request, FILTER_METHOD_NAME, 0, name);
    uint64_t earliest = d->event.position.tick;
    for (ptrdiff_t i = 0; i < hmlen(d->watching.first_calls); i++) {
        const int64_t id = d->watching.first_calls[i].key;
        const uint64_t tick = d->watching.first_calls[i].value;
        if (tick < earliest && class_by_method_id(d->vm, id) &&
            request_admits(&request, d->vm, method_by_id(d->vm, id)))
            earliest = tick;
    }
    Finding finding;
    if (!find_first(d, (Milestone){IN_TICKS, earliest}, request, &finding, err)) return false;
    return finding.is_found ? travel_to(d, finding.position, err) : error_set(err, "the run never calls %s", name);
}

// Its first throw, and not that of a `finally` which it passed.
static bool travel_to_uncaught(Debugger *d, Error *err) {
    Finding finding = {.value = d->first_uncaught};
    const Milestone present = {IN_TICKS, d->event.position.tick};
    if (!finding.value && !find_first(d, present, (Request){.trigger = ON_UNCAUGHT}, &finding, err)) return false;
    if (!finding.value) return error_set(err, "the run leaves no exception uncaught");
    Request request = {.trigger = ON_THROW};
    request_filter(&request, FILTER_OBJECT, finding.value, NULL);
    if (!find_first(d, (Milestone){IN_OBJECTS, finding.value}, request, &finding, err)) return false;
    return finding.is_found ? travel_to(d, finding.position, err) : error_set(err, "no bytecode threw that exception");
}

bool travel_to_place(Debugger *d, const Place *place, Error *err) {
    switch (place->kind) {
    case PLACE_TICK: return move_within_tick(d, place->number, (Milestone){IN_TICKS, 1}, err);
    case PLACE_GC: return travel_to_milestone(d, (Milestone){IN_COLLECTIONS, place->number}, "collections", err);
    case PLACE_OBJECT: return travel_to_milestone(d, (Milestone){IN_OBJECTS, place->number}, "objects", err);
    case PLACE_METHOD: return travel_to_method(d, place->text, err);
    case PLACE_OUTPUT: return travel_to_output(d, place->text, err);
    case PLACE_UNCAUGHT: return travel_to_uncaught(d, err);
    case PLACE_START: return travel_to(d, d->start, err);
    default: return travel_to(d, NO_LIMIT, err);
    }
}

// ---- Searching backwards, a window of ticks at a time. None reaches back past the snapshot that it starts from.

static bool scout_window(Debugger *d, const Errand *errand, const Request *requests, Finding *finding, Error *err) {
    return scout(d, (Milestone){IN_TICKS, errand->limit.tick - 1}, errand, requests, finding, err);
}

static bool sharpen(Debugger *d, Errand errand, const Request *requests, Finding *finding, Error *err) {
    errand.first_tick = finding->position.tick;
    errand.samples_closely = true;
    if (finding->vague_end < errand.limit.tick) errand.limit = position_of_tick(finding->vague_end + 1);
    return scout(d, (Milestone){IN_TICKS, errand.first_tick}, &errand, requests, finding, err);
}

static SearchResult search(Debugger *d, Errand errand, const Request *requests, uint64_t window, Position *found,
                           Error *err) {
    Finding best = {0}, finding = {0};
    errand.kind = ERRAND_LAST;
    for (errand.limit = d->event.position; errand.limit.tick > 1 && !finding.is_earliest;) {
        errand.first_tick = errand.limit.tick > window ? errand.limit.tick - window : 1;
        if (!scout_window(d, &errand, requests, &finding, err)) return SEARCH_FAILED;
        if (best.is_found && finding.last_stay.method && !stay_equals(finding.last_stay, best.last_stay)) break;
        if (finding.is_found) best = finding;
        if (best.vague_end && !sharpen(d, errand, requests, &best, err)) return SEARCH_FAILED;
        if (best.is_found && !best.is_unsure) break;
        errand.limit = position_of_tick(finding.first_tick);
        window = window < UINT64_MAX / WINDOW_GROWTH ? window * WINDOW_GROWTH : window;
    }
    *found = best.position;
    return best.is_found ? SEARCH_FOUND : SEARCH_EXHAUSTED;
}

SearchResult search_back(Debugger *d, const Request *requests, bool is_near, Position *found, Error *err) {
    const Errand errand = {.milestone = {IN_TICKS, d->start.tick + 1}};
    if (d->event.position.tick <= d->start.tick || arrlen(requests) == 0) return SEARCH_EXHAUSTED;
    const SearchResult result = search(d, errand, requests, is_near ? FIRST_WINDOW_TICKS : UINT64_MAX, found, err);
    return result == SEARCH_FOUND && found->tick <= d->start.tick ? SEARCH_EXHAUSTED : result;
}

// Takes over the request.
static SearchResult search_for_one(Debugger *d, Errand errand, Request request, Position *found, Error *err) {
    Request *requests = NULL;
    arrput(requests, request);
    const SearchResult result = search(d, errand, requests, FIRST_WINDOW_TICKS, found, err);
    requests_free(&requests);
    return result;
}

static Opcode store_opcode(BasicType type) {
    static const Opcode opcodes[] = {
        [TYPE_BOOLEAN] = OP_bastore, [TYPE_CHAR] = OP_castore, [TYPE_FLOAT] = OP_fastore,
        [TYPE_DOUBLE] = OP_dastore,  [TYPE_BYTE] = OP_bastore, [TYPE_SHORT] = OP_sastore,
        [TYPE_INT] = OP_iastore,     [TYPE_LONG] = OP_lastore, [TYPE_REFERENCE] = OP_aastore};
    return opcodes[type];
}

SearchResult search_last_write(Debugger *d, Variable variable, const Field *field, Position *found, Error *err) {
    Request request = {.trigger = ON_WRITE};
    request_filter(&request, FILTER_OFFSET, variable.offset, NULL);
    request_filter(&request, FILTER_OBJECT, variable.holder_id, NULL);
    request_filter(&request, field ? FILTER_FIELD : FILTER_OPCODE, field ? 0 : store_opcode(variable.type),
                   field ? field->name->text : NULL);
    const Errand errand = {.variable = variable, .milestone = {IN_OBJECTS, variable.holder_id}};
    return search_for_one(d, errand, request, found, err);
}

SearchResult search_call(Debugger *d, const Thread *t, StackWalk caller, Position *found, Error *err) {
    Request request = {.trigger = ON_LOCATION};
    request_filter(&request, FILTER_METHOD, (uint64_t)method_id(caller.method), NULL);
    request_filter(&request, FILTER_BCI, caller.bci, NULL);
    request_filter(&request, FILTER_THREAD, t->id, NULL);
    request_filter(&request, FILTER_DEPTH, walk_depth(t, caller), NULL);
    return search_for_one(d, (Errand){0}, request, found, err);
}
