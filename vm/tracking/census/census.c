// When to take a census. Its cost follows the number of reachable objects, so that sets the distance to the next. While
// a holder grows they come closer, so that there are several within its growth and one not long before its end.
// They do the same for a while when the program turns to something new, which it shows by allocating at new places.
// Distances are in work, which unlike time is the same in every recording of a run.
#include "vm/tracking/census/census.h"

#include "vm/model/clock.h"
#include "vm/model/invariants.h"
#include "vm/tracking/census/ledger.h"
#include "vm/tracking/census/resource_holders.h"
#include "vm/tracking/retention.h"
#include "vm/tracking/samples.h"

#include <string.h>
#include <sys/param.h>

enum {
    WORK_PER_OBJECT = 8, // a tick is 1
    BYTES_PER_WORK = 32,
    FIRST_WORK = 200000,
    CALM_WORK_PER_NODE = 250,
    GROWING_WORK_PER_NODE = 12,
    // A short run would get too few. So until they have visited this many nodes, they come that many times closer.
    EARLY_NODES = 300000,
    EARLY_CALM_FACTOR = 12,
    EARLY_GROWING_FACTOR = 4,
    GROWTH_STEPS = 3, // while a holder grows, the distance is this fraction of the time that it has
    // No distance is less than such a fraction of the run, which bounds their number.
    MOST_CALM_STEPS = 48,
    MOST_GROWING_STEPS = 256,
    QUIET_FRACTION = 8, // of the run, with no new place, after which one is a turn
    CENSUSES_AFTER_TURN = 3,
    NEWS_FRACTION = 32,
    // Class loaders take little work to make and hold much, so there is also a census whenever so many more were made.
    LEAST_NEW_LOADERS = 8,
    NEW_LOADERS_FRACTION = 3,
};

struct Censuses {
    Ledger ledger;
    TreeRoom room;
    uint32_t count;
    uint64_t next_work, visited_nodes;
    uint64_t calm_work;         // of the latest census that found no growth
    uint32_t last_context;      // the newest one seen
    uint64_t novel_work;        // when that was
    uint32_t watchful_censuses; // still to come, after a turn
    uint64_t last_nodes;
    uint64_t last_objects[2]; // allocated as of the two latest censuses, the latest first
    uint64_t last_clock, last_bytes;
    size_t last_loaders; // that had been made
    CensusMoment last_moment;
};

Censuses *censuses_new(void) {
    Censuses *censuses = NEW(Censuses);
    censuses->next_work = FIRST_WORK;
    return censuses;
}

void censuses_free(Censuses *censuses) {
    ledger_free(&censuses->ledger);
    tree_room_free(&censuses->room);
    free(censuses);
}

static uint64_t work_done(const Tracker *tracker) {
    return clock_ticks(tracker->vm) + WORK_PER_OBJECT * tracker->objects + tracker->clock / BYTES_PER_WORK;
}

static Holding strongly_reachable(const Holder *holders) {
    Holding total = holders[NO_HOLDER].holding;
    for (const Holder *root = holders + 1; root < holders + arrlen(holders); root++) {
        if (root->step.kind < HOLDER_SOFT) continue;
        total.objects -= root->holding.objects;
        total.bytes -= root->holding.bytes;
        total.waiting_bytes += root->holding.bytes;
    }
    return total;
}

static void plan_next(Censuses *censuses, uint64_t work, uint64_t nodes, bool has_grown) {
    censuses->visited_nodes += censuses->last_nodes = nodes;
    if (censuses->watchful_censuses > 0) {
        censuses->watchful_censuses--;
        has_grown = true;
    }
    const bool is_early = censuses->visited_nodes < EARLY_NODES;
    uint64_t distance = CALM_WORK_PER_NODE * nodes / (is_early ? EARLY_CALM_FACTOR : 1);
    if (has_grown) {
        const uint64_t least = GROWING_WORK_PER_NODE * nodes / (is_early ? EARLY_GROWING_FACTOR : 1);
        distance = MIN(distance, MAX((work - censuses->calm_work) / GROWTH_STEPS, least));
    } else {
        censuses->calm_work = work;
    }
    censuses->next_work = work + MAX(distance, work / (has_grown ? MOST_GROWING_STEPS : MOST_CALM_STEPS));
}

static void take_census(Tracker *tracker, CensusMoment moment) {
    static const char *const words[] = {
        [CENSUS_RUNNING] = "running",
        [CENSUS_OUT_OF_MEMORY] = "out_of_memory",
        [CENSUS_END_OF_MAIN] = "end_of_main",
        [CENSUS_SHUTDOWN] = "shutdown",
        [CENSUS_EXIT] = "exit",
    };
    STILL_REGION(tracker->vm);
    Censuses *censuses = tracker->censuses;
    const uint64_t work = work_done(tracker);
    Tree tree = tree_build(tracker, &censuses->room);
    Holder *holders = holders_charge(&tree);
    const Holding total = strongly_reachable(holders);
    const CensusMark mark = {++censuses->count, censuses->last_objects[1] + 1};
    RECORDER_PUT(tracker->recorder, TABLE_CENSUSES, datum_int(mark.id), datum_text(words[moment]),
                 datum_int(clock_ticks(tracker->vm)), datum_real(uptime_millis(tracker->vm)), datum_int(tracker->clock),
                 datum_int(work), datum_int(total.objects), datum_int(total.bytes), datum_int(total.waiting_bytes));
    ResourceHolding *resources = resource_holders_charge(&tree, holders);
    plan_next(censuses, work, tree.count, ledger_enter(&censuses->ledger, &tree, holders, mark));
    resource_holders_write(tracker, resources, holders, mark.id);
    retention_after_census(&tree, total.bytes, moment);
    arrfree(holders);
    tree_free(&tree);

    censuses->last_objects[1] = censuses->last_objects[0];
    censuses->last_objects[0] = tracker->objects;
    censuses->last_clock = tracker->clock;
    censuses->last_bytes = total.bytes;
    censuses->last_loaders = arrlenu(tracker->vm->loaders);
    censuses->last_moment = moment;
}

static void notice_turn(Censuses *censuses, uint32_t newest_context, uint64_t work) {
    if (newest_context == censuses->last_context) return;
    const uint64_t quiet = work - censuses->novel_work;
    censuses->last_context = newest_context;
    censuses->novel_work = work;
    if (quiet < MAX(work / QUIET_FRACTION, CALM_WORK_PER_NODE / 4 * censuses->last_nodes)) return;
    censuses->watchful_censuses = CENSUSES_AFTER_TURN;
    censuses->next_work = censuses->calm_work = work;
}

static bool loaders_have_surged(const Tracker *tracker) {
    const size_t before = tracker->censuses->last_loaders;
    return arrlenu(tracker->vm->loaders) - before >= MAX(LEAST_NEW_LOADERS, before / NEW_LOADERS_FRACTION);
}

// While a map of the library moves its entries to a larger table, a local holds some, and the map would seem to shrink.
static bool is_rehashing(const Thread *t) {
    enum { DEPTH = 8 }; // of the calls that it makes meanwhile
    StackWalk walk = stack_walk(t);
    for (int32_t depth = 0; depth < DEPTH && walk.method; depth++, stack_walk_next(&walk)) {
        const char *name = walk.method->name->text;
        if (walk.method->owner->loader == t->vm->boot_loader &&
            (strcmp(name, "resize") == 0 || strcmp(name, "rehash") == 0))
            return true;
    }
    return false;
}

void census_if_due(const Thread *t) {
    Tracker *tracker = t->vm->tracker;
    if (tracker->events_only || tracker->vm->phase < PHASE_PROGRAM) return;
    const uint64_t work = work_done(tracker);
    notice_turn(tracker->censuses, tracker->contexts.last_id, work);
    const bool is_due =
        work >= tracker->censuses->next_work || resources_want_census(tracker) || loaders_have_surged(tracker);
    if (is_due && !is_rehashing(t)) take_census(tracker, CENSUS_RUNNING);
}

void census_if_main_ends(Thread *t) {
    const Frame *frame = t->stack.frame;
    if (t->vm->tracker->events_only || !frame->code || strcmp(frame->code->method->name->text, "main") != 0) return;
    StackWalk walk = stack_walk(t);
    stack_walk_next(&walk);
    if (!walk.method && frame_is_current(frame)) track_moment(t->vm, CENSUS_END_OF_MAIN);
}

// The moments of a run's end follow each other closely, and the first says most, since it comes before any clean-up.
void track_moment(Vm *vm, CensusMoment moment) {
    Tracker *tracker = vm->tracker;
    const Censuses *censuses = tracker->censuses;
    if (vm->inspector) tracker->upcalls->at_moment(vm, moment);
    if (moment == CENSUS_OUT_OF_MEMORY) sample_occupancy(tracker, "out_of_memory", 0);
    if (tracker->events_only || vm->phase < PHASE_PROGRAM) return;
    bool has_news = tracker->clock - censuses->last_clock > censuses->last_bytes / NEWS_FRACTION ||
                    resources_have_surged(&tracker->resources);
    if (moment == CENSUS_OUT_OF_MEMORY || censuses->last_moment <= CENSUS_OUT_OF_MEMORY || has_news)
        take_census(tracker, moment);
}
