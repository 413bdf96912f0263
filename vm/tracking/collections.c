#include "vm/tracking/collections.h"

#include "vm/model/clock.h"
#include "vm/model/object.h"
#include "vm/tracking/brute_force.h"
#include "vm/tracking/reachable.h"
#include "vm/tracking/retention.h"
#include "vm/tracking/samples.h"
#include "vm/tracking/sharing.h"
#include "vm/tracking/spread.h"
#include "vm/tracking/threads.h"

enum { ROUTE_BITS = 16, OLD_LIFETIME_CAP = 16 };

uint64_t life_size(const Tracker *tracker, const Life *life) {
    if (LIKELY(life->small_size)) return (uint64_t)life->small_size * OBJECT_ALIGNMENT;
    return object_size(tracker->vm, life_object(tracker, life));
}

uint64_t life_id(const Tracker *tracker, uint32_t index) {
    if (index < tracker->elder_count) return tracker->elders[index].id;
    return tracker->objects_at_gc + 1 + (index - tracker->elder_count);
}

void track_gc_begin(Thread *t, bool full, const char *cause) {
    Tracker *tracker = t->vm->tracker;
    tracker->gc = (Collected){
        .id = tracker->gc.id + 1, .is_full = full, .cause = cause, .first = full ? 1 : tracker->first_young};
    if (tracker->objects >> 40) fatal("the program has allocated 2^40 objects, which is the limit of a recording");
    arrput(tracker->gc_clocks, tracker->clock);
    sample_occupancy(tracker, "before_gc", tracker->gc.id);
}

// Survivors come in no order, so their side words and lives are fetched for many at once.
static void note_survivors(Tracker *tracker) {
    const Lives lives = tracker->shown;
    const uint32_t count = tracker->survivor_count;
    SideWord words[COUNT_OF(tracker->survivors)];
    for (uint32_t i = 0; i < count; i++) {
        words[i] = *side_word(&lives, tracker->survivors[i].from);
        __builtin_prefetch(&lives.lives[words[i] >> SIDE_FLAG_BITS], 1);
    }
    for (uint32_t i = 0; i < count; i++) {
        const Survivor *survivor = &tracker->survivors[i];
        uint32_t index = words[i] >> SIDE_FLAG_BITS;
        lives.lives[index].survives = true;
        tracker->destinations[index - tracker->gc.first] =
            heap_position(tracker->vm, survivor->to) << ROUTE_BITS | survivor->route;
        // A young collection has already updated the classes when the dead are walked, and those lead to their mirrors.
        if (!tracker->gc.is_full) *side_word(&lives, survivor->to) = words[i];
    }
    tracker->survivor_count = 0;
}

void track_survivor(Vm *vm, const Object *from, const Object *to, TraceSpace space, uint32_t age, MoveReason reason) {
    Tracker *tracker = vm->tracker;
    tracker->survivors[tracker->survivor_count++] = (Survivor){from, to, (uint32_t)move_route(0, space, reason, age)};
    if (tracker->survivor_count == COUNT_OF(tracker->survivors)) note_survivors(tracker);
}

// An Elder, unpacked.
typedef struct {
    uint64_t id, birth_clock, promoted_after;
} Origin;

// Call it for each index in turn, with the same `fresh`, which starts as first_fresh gives it.
static inline Origin origin_at(const Tracker *tracker, uint32_t index, uint64_t size, Origin *fresh) {
    if (index < tracker->elder_count) {
        const Elder *elder = &tracker->elders[index];
        return (Origin){elder->id, (uint64_t)elder->birth_words * OBJECT_ALIGNMENT, elder->promoted_after};
    }
    fresh->id++;
    fresh->birth_clock += size;
    return *fresh;
}

static Origin first_fresh(const Tracker *tracker) { return (Origin){tracker->objects_at_gc, tracker->clock_at_gc, 0}; }

// How many collections came before the allocation clock got to a reading.
static uint64_t collections_before(const Tracker *tracker, uint64_t clock) {
    size_t low = 0, high = arrlenu(tracker->gc_clocks);
    if (high > 1 && tracker->gc_clocks[high - 2] < clock) low = high - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (tracker->gc_clocks[middle] < clock) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// As FateRow.old_lifetime. Only a collection that came after the death can show that it was soon after the promotion.
static uint64_t old_lifetime(const Tracker *tracker, const Origin *origin, uint64_t death_clock, uint64_t gc) {
    if (!gc && death_clock >= arrlast(tracker->gc_clocks)) return 0;
    uint64_t promoted_gc = collections_before(tracker, origin->birth_clock) + origin->promoted_after;
    uint64_t last_gc = collections_before(tracker, death_clock),
             outlived = last_gc > promoted_gc ? last_gc - promoted_gc : 0;
    if (death_clock < tracker->gc_clocks[promoted_gc - 1]) return 1 + PROMOTED_DEAD;
    return 1 + (outlived < OLD_LIFETIME_CAP ? outlived : OLD_LIFETIME_CAP);
}

static inline __attribute__((always_inline)) void write_fate(Tracker *tracker, uint32_t index, const Origin *origin,
                                                             uint64_t size, uint64_t gc) {
    const Life *life = &tracker->shown.lives[index];
    Moment last = UNLIKELY(tracker->marks) ? tracker->marks[index] : life->stamp;
    FateRow fate = {.object = origin->id,
                    .gc = gc,
                    .escape = observed_escape(tracker, life),
                    .context = context_id(tracker, life->context),
                    .size = size,
                    .birth_clock = origin->birth_clock};
    if (last != MOMENT_NEVER) {
        fate.lifetime = fate_lifetime(moment_clock(last) - origin->birth_clock);
        if (origin->promoted_after) fate.old_lifetime = old_lifetime(tracker, origin, moment_clock(last), gc);
    }
    recorder_add_FATES(tracker->recorder, fate);
}

static void move_life(Tracker *tracker, Life *life, Origin *origin, uint64_t size, uint64_t destination) {
    uint64_t route = (destination & ((1 << ROUTE_BITS) - 1)) | move_route((TraceSpace)life->space, 0, 0, 0);
    life->survives = false;
    life->position = destination >> ROUTE_BITS;
    if (route_to(route) == life->space) return;
    life->space = route_to(route);
    recorder_add_MOVES(tracker->recorder,
                       (MoveRow){origin->id, tracker->gc.id, route, context_id(tracker, life->context), size});
    Collected *gc = &tracker->gc;
    if (life->space == TRACE_OLD) {
        uint64_t after = gc->id - collections_before(tracker, origin->birth_clock);
        origin->promoted_after = after < MAX_PROMOTED_AFTER ? after : MAX_PROMOTED_AFTER;
        gc->promoted_objects++;
        gc->promoted_bytes += size;
        if (route_reason(route) == MOVE_OVERFLOW) gc->overflow_bytes += size;
    } else if (life->space != TRACE_EDEN) {
        gc->survived_bytes += size;
    }
}

// The chains of open calls lose all that is being collected. Until a survivor is linked in again under its new index,
// its `earlier` is its thread's id.
static void cut_open_chains(Tracker *tracker) {
    for (size_t i = 0; tracker->gc.is_full && i < thread_count(tracker->vm); i++)
        threads_note_chain(tracker, thread_at(tracker->vm, i));
    for (ptrdiff_t i = 0; i < arrlen(tracker->chained_ids); i++) {
        ThreadTracking *thread = tracker->threads[tracker->chained_ids[i]];
        while (thread && thread->open >= tracker->gc.first) {
            Life *life = &tracker->shown.lives[thread->open];
            thread->open = life->earlier;
            life->earlier = tracker->chained_ids[i];
        }
    }
}

// A shelved thread adds nothing to its chain.
static void forget_old_chains(Tracker *tracker) {
    uint32_t *ids = tracker->chained_ids;
    size_t kept = 0;
    for (size_t i = 0; i < arrlenu(ids); i++) {
        ThreadTracking *thread = tracker->threads[ids[i]];
        if (!thread) continue;
        thread->is_chained = thread->open >= tracker->first_young || !thread_by_id(tracker->vm, ids[i])->is_shelved;
        if (thread->is_chained) ids[kept++] = ids[i];
    }
    arrsetlen(tracker->chained_ids, kept);
}

static void link_open_call(const Tracker *tracker, uint32_t index) {
    Life *life = &tracker->shown.lives[index];
    ThreadTracking *thread = tracker->threads[life->earlier];
    life->earlier = thread->open;
    thread->open = index;
}

// Returns how many lives are left.
static uint32_t close_ranks(Tracker *tracker) {
    Life *lives = tracker->shown.lives;
    Collected *gc = &tracker->gc;
    Origin fresh = first_fresh(tracker);
    uint32_t kept = gc->first;
    tracker->first_young = UINT32_MAX;
    for (uint32_t index = gc->first; index < tracker->life_count; index++) {
        Life *life = &lives[index];
        uint64_t size = life_size(tracker, life);
        Origin origin = origin_at(tracker, index, size, &fresh);
        if (life_is_ending(life, gc->is_full)) {
            gc->collected_objects++;
            gc->collected_bytes += size;
            if (!tracker->events_only) write_fate(tracker, index, &origin, size, gc->id);
            continue;
        }
        lives[kept] = *life;
        life = &lives[kept];
        if (life->survives) move_life(tracker, life, &origin, size, tracker->destinations[index - gc->first]);
        life_attach(&tracker->shown, life_object(tracker, life), life, kept);
        tracker->elders[kept] = (Elder){origin.id, origin.birth_clock / OBJECT_ALIGNMENT, origin.promoted_after};
        if (UNLIKELY(tracker->marks)) tracker->marks[kept] = tracker->marks[index];
        if (life->call_is_open) link_open_call(tracker, kept);
        if (life->space != TRACE_OLD && kept < tracker->first_young) tracker->first_young = kept;
        kept++;
    }
    if (kept < tracker->first_young) tracker->first_young = kept;
    return kept;
}

void track_gc_settle(Vm *vm) {
    Tracker *tracker = vm->tracker;
    note_survivors(tracker);
    if (!tracker->events_only) spread_stamps(tracker, tracker->gc.first, tracker->gc.is_full);
    cut_open_chains(tracker);
    tracker->elder_count = tracker->life_count = close_ranks(tracker);
    forget_old_chains(tracker);
    tracker->objects_at_gc = tracker->objects;
    tracker->clock_at_gc = tracker->clock;
}

void track_gc_end(Thread *t, uint32_t tenuring_threshold) {
    Tracker *tracker = t->vm->tracker;
    const Collected *gc = &tracker->gc;
    RECORDER_PUT(tracker->recorder, TABLE_GCS, datum_int(gc->id), datum_text(gc->is_full ? "full" : "minor"),
                 datum_text(gc->cause), datum_int(clock_ticks(t->vm)), datum_int(tracker->clock),
                 datum_int(gc->collected_bytes), datum_int(gc->promoted_bytes), datum_int(tenuring_threshold),
                 datum_real(uptime_millis(t->vm)), datum_int(gc->survived_bytes), datum_int(gc->overflow_bytes),
                 datum_int(gc->collected_objects), datum_int(gc->promoted_objects));
    sample_occupancy(tracker, "after_gc", gc->id);
    if (t->vm->inspector) tracker->upcalls->at_collection(t->vm);
    if (tracker->events_only) return;
    contexts_sweep(tracker);
}

void collections_settle_all(Tracker *tracker) {
    Life *lives = tracker->shown.lives;
    uint32_t *holders = reachable_holders(tracker);
    for (uint32_t index = 1; index < tracker->life_count; index++) {
        if (!holders[index]) continue;
        lives[index].stamp = MOMENT_NEVER;
        lives[index].survives = true;
    }
    spread_stamps(tracker, 1, true);
    tracker->shown.now = MOMENT_NEVER;
    if (tracker->marks) brute_force_mark_roots(tracker);
    Origin fresh = first_fresh(tracker);
    for (uint32_t index = 1; index < tracker->life_count; index++) {
        uint64_t size = life_size(tracker, &lives[index]);
        Origin origin = origin_at(tracker, index, size, &fresh);
        write_fate(tracker, index, &origin, size, 0);
    }
    retention_write(tracker, holders, 0);
    free(holders);
}
