// Where a step forwards ends.
#include "vm/debugger/engine/requests.h"
#include "vm/debugger/engine/variables.h"

static bool is_returning(StackWalk walk) {
    const uint8_t *code = walk.method->info->code;
    return code && code[walk.bci] >= OP_ireturn && code[walk.bci] <= OP_return;
}

Step step_from(const Thread *t, StackWalk walk, StepReach reach, bool is_by_line) {
    return (Step){.thread_id = t->id,
                  .linking_depth = t->linking_depth,
                  .reach = reach,
                  .is_by_line = is_by_line,
                  .has_left = !walk.method || is_returning(walk),
                  .depth = walk_depth(t, walk),
                  .method = walk.method ? method_id(walk.method) : 0,
                  .line = walk.method ? method_line(walk.method, walk.bci) : -1};
}

bool request_is_stepping(const Request *request) {
    if (request->trigger != ON_STEP) return false;
    for (ptrdiff_t i = 0; i < arrlen(request->filters); i++)
        if (request->filters[i].kind == FILTER_NEVER) return false;
    return true;
}

// The classes that a step happens to load are not what the user is stepping through.
bool step_ends(Step *step, const Event *event, bool is_admitted) {
    const Method *method = event->top.method;
    const uint64_t depth = event->position.depth;
    if (event->thread->id != step->thread_id || event->thread->linking_depth > step->linking_depth) return false;
    const bool is_deeper = depth > step->depth && !step->has_left;
    if (is_deeper && step->reach != STEP_INTO) return false;
    const bool is_same = depth == step->depth && method_id(method) == step->method && !step->has_left;
    const int32_t line = method_line(method, event->top.bci);
    const bool can_stop = is_admitted && !method->is_hidden && (line >= 0 || !step->is_by_line);
    const bool ends = can_stop && (!is_same || (step->reach != STEP_OUT && (!step->is_by_line || line != step->line)));
    if (is_deeper && !ends) return false;
    if (ends || !is_same) *step = step_from(event->thread, event->top, step->reach, step->is_by_line);
    step->has_left = event_has(event, ON_EXIT);
    return ends;
}
