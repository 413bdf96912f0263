#include "vm/tracking/reachable.h"

#include "vm/tracking/edges.h"

// How many places ahead in the queue a Life, and then its object, is fetched into the cache.
enum { LIFE_AHEAD = 16, OBJECT_AHEAD = 8 };

typedef struct {
    Tracker *tracker;
    uint32_t *holders, *queue;
    uint32_t queued, done, current;
} Search;

static inline void reach(void *context, Object *object) {
    Search *search = context;
    uint32_t index = life_index(&search->tracker->shown, object);
    if (search->holders[index]) return;
    search->holders[index] = search->current;
    search->queue[search->queued++] = index;
}

static void drain(Search *search) {
    const Tracker *tracker = search->tracker;
    const Life *lives = tracker->shown.lives;
    while (search->done < search->queued) {
        const uint32_t *next = &search->queue[search->done++];
        __builtin_prefetch(&lives[next[LIFE_AHEAD]]);
        __builtin_prefetch(life_object(tracker, &lives[next[OBJECT_AHEAD]]));
        search->current = *next;
        if (lives[*next].has_edges) edges_visit(tracker->vm, life_object(tracker, &lives[*next]), reach, search);
    }
    search->current = HELD_BY_ROOT;
}

// A static field explains more than a local variable that holds the same thing, so classes are searched first.
uint32_t *reachable_holders(Tracker *tracker) {
    Vm *vm = tracker->vm;
    Search search = {.tracker = tracker,
                     .holders = NEW_ARRAY(uint32_t, tracker->life_count),
                     .queue = NEW_ARRAY(uint32_t, tracker->life_count + LIFE_AHEAD),
                     .current = HELD_BY_ROOT};
    for (uint32_t id = 1; id < vm->class_count; id++) {
        const Class *cls = vm->classes[id];
        if (cls && class_is_permanent(cls) && cls->mirror) reach(&search, cls->mirror);
    }
    drain(&search);
    edges_visit_roots(vm, reach, &search);
    drain(&search);
    free(search.queue);
    return search.holders;
}
