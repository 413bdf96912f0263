// The published algorithm sorts all the dead by stamp, and walks from the latest. But most references point from an
// older object to a newer, and for those one sweep in order of birth is enough. Only the objects whose stamp rises
// after the sweep has passed them are sorted.
#include "vm/tracking/spread.h"

#include "vm/tracking/edges.h"

typedef struct {
    Moment stamp;
    Life *life;
} Raised;

typedef struct {
    Lives lives;
    bool is_full;
    Moment stamp;      // being spread
    const Life *swept; // the lives up to this one have spread the stamps that they had
    Raised *raised;    // growable array
} Spread;

static inline void raise_stamp(void *context, Object *target) {
    Spread *spread = context;
    Life *life = life_of(&spread->lives, target);
    if (life->stamp >= spread->stamp) return;
    life->stamp = spread->stamp;
    if (life < spread->swept && life->has_edges && life_is_ending(life, spread->is_full)) {
        arrput(spread->raised, ((Raised){spread->stamp, life}));
    }
}

static int by_stamp(const void *a, const void *b) {
    Moment left = ((const Raised *)a)->stamp, right = ((const Raised *)b)->stamp;
    return (left > right) - (left < right);
}

// The list is a stack with the latest stamp on top. What a walk raises has that same stamp, so it stays in order, and
// no object is walked from twice.
static void walk_from_raised(const Tracker *tracker, Spread *spread) {
    if (!spread->raised) return;
    size_t kept = 0;
    bool is_sorted = true;
    for (size_t i = 0; i < arrlenu(spread->raised); i++) {
        const Raised entry = spread->raised[i];
        if (entry.stamp != entry.life->stamp) continue;
        is_sorted &= kept == 0 || spread->raised[kept - 1].stamp <= entry.stamp;
        spread->raised[kept++] = entry;
    }
    arrsetlen(spread->raised, kept);
    if (!is_sorted) qsort(spread->raised, kept, sizeof(Raised), by_stamp);
    while (arrlen(spread->raised) > 0) {
        const Raised entry = arrpop(spread->raised);
        spread->stamp = entry.stamp;
        if (entry.stamp == entry.life->stamp)
            edges_visit(tracker->vm, life_object(tracker, entry.life), raise_stamp, spread);
    }
    arrfree(spread->raised);
}

void spread_stamps(Tracker *tracker, uint32_t first, bool is_full) {
    Spread spread = {.lives = tracker->shown, .is_full = is_full};
    const Life *end = spread.lives.lives + tracker->life_count;
    for (const Life *life = spread.lives.lives + first; life < end; life++) {
        if (!life->has_edges || !life_is_ending(life, is_full)) continue;
        spread.swept = life;
        spread.stamp = life->stamp;
        edges_visit(tracker->vm, life_object(tracker, life), raise_stamp, &spread);
    }
    spread.swept = end;
    walk_from_raised(tracker, &spread);
}
