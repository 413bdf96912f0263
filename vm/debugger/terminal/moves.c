// The commands that go to another moment. Steps pass through the JDK's code, unless they begin in it.
#include "vm/debugger/engine/travel.h"
#include "vm/debugger/engine/variables.h"
#include "vm/debugger/terminal/expression.h"
#include "vm/debugger/terminal/state.h"

static StackWalk selected(const Terminal *term) { return frame_at(term->thread, term->frame); }

static bool keeps_to_program(const Terminal *term) {
    const Method *method = selected(term).method;
    return !method || method_is_native(method) || method_is_programs(method) ||
           term->d->event.position.juncture == AT_END;
}

bool command_continue(Terminal *term, const char *argument, Error *err) {
    (void)argument;
    if (term->d->event.position.juncture == AT_END)
        return error_set(err, "the run ends here; go back, or `goto start`");
    return term->goes_on = true;
}

static bool step(Terminal *term, StepReach reach, Error *err) {
    Debugger *d = term->d;
    if (!command_continue(term, "", err)) return false;
    Request request = {.trigger = ON_STEP, .step = step_from(term->thread, selected(term), reach, true)};
    if (keeps_to_program(term)) request_filter(&request, FILTER_PROGRAM, 0, NULL);
    if (!selected(term).method) request.step.reach = STEP_INTO;
    debugger_add_request(d, request);
    Request end = {.trigger = ON_THREAD_END};
    request_filter(&end, FILTER_THREAD, term->thread->id, NULL);
    debugger_add_request(d, end);
    return true;
}

bool command_step(Terminal *term, const char *argument, Error *err) {
    return (void)argument, step(term, STEP_INTO, err);
}
bool command_next(Terminal *term, const char *argument, Error *err) {
    return (void)argument, step(term, STEP_OVER, err);
}
bool command_finish(Terminal *term, const char *argument, Error *err) {
    return (void)argument, step(term, STEP_OUT, err);
}

// The requests without an id are this search's alone.
static bool go_back(Terminal *term, bool is_near, Error *err) {
    Debugger *d = term->d;
    Position found;
    const SearchResult result = search_back(d, d->requests, is_near, &found, err);
    while (arrlen(d->requests) > 0 && arrlast(d->requests).id == 0) debugger_remove_request(d, arrlen(d->requests) - 1);
    if (result == SEARCH_FAILED) return false;
    term->baggage.purpose = result == SEARCH_FOUND ? GOING_BACK : GOING_TO_START;
    return travel_to(d, result == SEARCH_FOUND ? found : d->start, err);
}

bool command_reverse_continue(Terminal *term, const char *argument, Error *err) {
    return (void)argument, go_back(term, false, err);
}

// At the end of the run, no thread may have anything of the program left.
static bool is_idle_at_end(const Terminal *term) {
    const Method *method = frame_at(term->thread, frame_of_program(term->thread)).method;
    return term->d->event.position.juncture == AT_END && (!method || !method_is_programs(method));
}

static Request line_request(const Terminal *term) {
    Request request = {.trigger = ON_LINE};
    if (!is_idle_at_end(term)) request_filter(&request, FILTER_THREAD, term->thread->id, NULL);
    if (keeps_to_program(term)) request_filter(&request, FILTER_PROGRAM, 0, NULL);
    return request;
}

bool command_reverse_step(Terminal *term, const char *argument, Error *err) {
    (void)argument;
    debugger_add_request(term->d, line_request(term));
    return go_back(term, true, err);
}

// The previous line is in the frame or one of its callers.
bool command_reverse_next(Terminal *term, const char *argument, Error *err) {
    enum { MOST_CALLERS = 64 };
    StackWalk walk = selected(term);
    if (!walk.method || is_idle_at_end(term)) return command_reverse_step(term, argument, err);
    for (int32_t count = 0; walk.method && count < MOST_CALLERS; stack_walk_next(&walk)) {
        if (walk.method->is_hidden || (keeps_to_program(term) && !method_is_programs(walk.method))) continue;
        Request request = line_request(term);
        request_filter(&request, FILTER_METHOD, (uint64_t)method_id(walk.method), NULL);
        request_filter(&request, FILTER_DEPTH, walk_depth(term->thread, walk), NULL);
        debugger_add_request(term->d, request);
        count++;
    }
    return go_back(term, true, err);
}

bool command_reverse_finish(Terminal *term, const char *argument, Error *err) {
    (void)argument;
    StackWalk caller = selected(term);
    if (caller.method) stack_walk_next(&caller);
    while (caller.method && (caller.method->is_hidden || method_is_native(caller.method) ||
                             (keeps_to_program(term) && !method_is_programs(caller.method))))
        stack_walk_next(&caller);
    if (!caller.method) return error_set(err, "no code of the program has called this frame");
    Position found;
    const SearchResult result = search_call(term->d, term->thread, caller, &found, err);
    if (result == SEARCH_EXHAUSTED) return error_set(err, "the call cannot be found");
    term->baggage.purpose = GOING_BACK;
    return result == SEARCH_FOUND && travel_to(term->d, found, err);
}

// The text of an output may be in quotes, as on a command line.
bool command_goto(Terminal *term, const char *argument, Error *err) {
    OWNED_TEXT text = text_copy(argument);
    char *quote = text_after(text, "output:") ? text + strlen("output:") : text;
    const size_t length = strlen(quote);
    if (length > 2 && (*quote == '"' || *quote == '\'') && quote[length - 1] == *quote) {
        quote[length - 1] = '\0';
        memmove(quote, quote + 1, length - 1);
    }
    Place place = {0};
    term->baggage.purpose = GOING_TO_PLACE;
    if (place_parse(&place, text, true, err)) travel_to_place(term->d, &place, err);
    free(place.text);
    return false;
}

bool command_origin(Terminal *term, const char *argument, Error *err) {
    Outcome outcome;
    if (!expression_evaluate(term->d, term->thread, selected(term), argument, WANT_OBJECT, &outcome, err)) return false;
    term->baggage.purpose = GOING_TO_ORIGIN;
    term->baggage.born_id = outcome.object_id;
    return travel_to_place(term->d, &(Place){.kind = PLACE_OBJECT, .number = outcome.object_id}, err);
}

bool command_last_write(Terminal *term, const char *argument, Error *err) {
    Outcome outcome;
    Position found;
    if (!expression_evaluate(term->d, term->thread, selected(term), argument, WANT_VARIABLE, &outcome, err))
        return false;
    const SearchResult result = search_last_write(term->d, outcome.variable, outcome.field, &found, err);
    if (result == SEARCH_EXHAUSTED) return error_set(err, "nothing has been stored into %s before this", argument);
    term->baggage.purpose = GOING_TO_WRITE;
    return result == SEARCH_FOUND && travel_to(term->d, found, err);
}
