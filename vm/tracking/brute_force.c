#include "vm/tracking/brute_force.h"

#include "vm/tracking/edges.h"

// Calls that end between two allocations make no difference to a lifetime.
static inline Moment current_mark(const Tracker *tracker) { return tracker->shown.now | ((1 << MOMENT_CALL_BITS) - 1); }

static inline void reach(void *context, Object *object) {
    Tracker *tracker = context;
    Moment *mark = &tracker->marks[life_index(&tracker->shown, object)];
    if (*mark == current_mark(tracker)) return;
    *mark = current_mark(tracker);
    arrput(tracker->work, object);
}

static void drain(Tracker *tracker) {
    while (arrlen(tracker->work) > 0) edges_visit(tracker->vm, arrpop(tracker->work), reach, tracker);
}

void brute_force_mark(Tracker *tracker, Object *object) {
    reach(tracker, object);
    drain(tracker);
}

void brute_force_mark_roots(Tracker *tracker) {
    edges_visit_roots(tracker->vm, reach, tracker);
    drain(tracker);
}

void brute_force_allocation(Tracker *tracker, Object *born) {
    brute_force_mark(tracker, born);
    brute_force_mark_roots(tracker);
}
