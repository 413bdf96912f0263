#include "vm/tracking/collections.h"

#include "vm/threads/scheduler.h"
#include "vm/tracking/brute_force.h"
#include "vm/tracking/edges.h"
#include "vm/tracking/escapes.h"
#include "vm/tracking/retention.h"
#include "vm/tracking/samples.h"
#include "vm/tracking/spread.h"

enum { ROUTE_BITS = 16, OLD_LIFETIME_CAP = 16 };

uint64_t life_size(const Tracker *tracker, const Life *life) {
    if (LIKELY(life->small_size)) return (uint64_t)life->small_size * OBJECT_ALIGNMENT;
    return object_size(tracker->vm, life_object(tracker, life));
}

uint64_t life_id(const Tracker *tracker, uint32_t index) {
    if (index < tracker->elder_count) return tracker->elders[index].id;
    return tracker->last_before_gc.id + 1 + (index - tracker->elder_count);
}

void track_gc_begin(Thread *t, bool full, const char *cause) {
    Tracker *tracker = t->vm->tracker;
    tracker->gc = (Collected){.id = tracker->gc.id + 1, .is_full = full, .cause = cause};
    if (tracker->gc.id > UINT32_MAX)
        fatal("the program has had %u collections, which is the limit of a trace", UINT32_MAX);
    arrput(tracker->gc_clocks, tracker->clock);
    sample_occupancy(tracker, "before_gc", tracker->gc.id);
}

void track_out_of_memory(Vm *vm) { sample_occupancy(vm->tracker, "out_of_memory", 0); }

void track_survivor(Vm *vm, const Object *from, const Object *to, TraceSpace space, uint32_t age, MoveReason reason) {
    Tracker *tracker = vm->tracker;
    SideWord word = *side_word(&tracker->shown, from);
    Life *life = &tracker->shown.lives[word >> SIDE_FLAG_BITS];
    life->survives = true;
    tracker->destinations[word >> SIDE_FLAG_BITS] =
        heap_position(vm, to) << ROUTE_BITS | move_route((TraceSpace)life->space, space, reason, age);
    // A young collection has already updated the classes when the dead are walked, and those lead to their mirrors.
    if (!tracker->gc.is_full) *side_word(&tracker->shown, to) = word;
}

// As FateRow.old_lifetime. Only collections that came after the death can show that it was soon after the promotion.
static uint64_t old_lifetime(const Tracker *tracker, uint32_t promoted_gc, uint64_t death_clock) {
    size_t collections = arrlenu(tracker->gc_clocks), next = promoted_gc;
    if (death_clock >= tracker->gc_clocks[collections - 1] && tracker->shown.now == MOMENT_NEVER) return 0;
    while (next < collections && next - promoted_gc < OLD_LIFETIME_CAP && tracker->gc_clocks[next] < death_clock)
        next++;
    return 1 + next - promoted_gc;
}

static inline void write_fate(Tracker *tracker, uint32_t index, const Elder *elder, uint64_t size, uint64_t gc) {
    const Life *life = &tracker->shown.lives[index];
    Moment last = UNLIKELY(tracker->marks) ? tracker->marks[index] : life->stamp;
    FateRow fate = {.object = elder->id,
                    .gc = gc,
                    .escape = escape_verdict(tracker, life, *side_word(&tracker->shown, life_object(tracker, life))),
                    .context = life->context,
                    .size = size,
                    .birth_clock = elder->birth_clock};
    if (last != MOMENT_NEVER) {
        fate.lifetime = fate_lifetime(moment_clock(last) - elder->birth_clock);
        if (elder->promoted_gc) fate.old_lifetime = old_lifetime(tracker, elder->promoted_gc, moment_clock(last));
    }
    recorder_add_FATES(tracker->recorder, fate);
}

// Call it for each index in turn, with the same `fresh`, which starts as Tracker.last_before_gc.
static inline Elder elder_at(const Tracker *tracker, uint32_t index, uint64_t size, Elder *fresh) {
    if (index < tracker->elder_count) return tracker->elders[index];
    fresh->id++;
    fresh->birth_clock += size;
    return *fresh;
}

static void move_life(Tracker *tracker, Life *life, Elder *elder, uint64_t size, uint64_t destination) {
    uint64_t route = destination & ((1 << ROUTE_BITS) - 1);
    life->survives = false;
    life->position = destination >> ROUTE_BITS;
    if (route_to(route) == life->space) return;
    life->space = route_to(route);
    recorder_add_MOVES(tracker->recorder, (MoveRow){elder->id, tracker->gc.id, route, life->context, size});
    Collected *gc = &tracker->gc;
    if (life->space == TRACE_OLD) {
        elder->promoted_gc = (uint32_t)gc->id;
        gc->promoted_objects++;
        gc->promoted_bytes += size;
        if (route_reason(route) == MOVE_OVERFLOW) gc->overflow_bytes += size;
    } else if (life->space != TRACE_EDEN) {
        gc->survived_bytes += size;
    }
}

// The chains of open calls lose all from index `first` on. The survivors are linked in again under their new indexes.
static void cut_open_chains(const Tracker *tracker, uint32_t first) {
    Thread *const *threads = scheduler_threads(tracker->vm);
    for (ptrdiff_t i = 0; i < arrlen(threads); i++) {
        ThreadTracking *thread = threads[i]->tracking;
        while (thread->open >= first) thread->open = tracker->shown.lives[thread->open].earlier;
    }
}

static void link_open_call(const Tracker *tracker, uint32_t index) {
    Life *life = &tracker->shown.lives[index];
    ThreadTracking *thread = tracker->threads[tracker->sites.contexts[life->context].thread];
    life->earlier = thread->open;
    thread->open = index;
}

// Leaves each survivor's flags in `destinations`: in a full collection, its new side word may be another's old one.
static uint32_t close_ranks(Tracker *tracker, uint32_t first) {
    Life *lives = tracker->shown.lives;
    Collected *gc = &tracker->gc;
    Elder fresh = tracker->last_before_gc;
    uint32_t kept = first;
    for (uint32_t index = first; index < tracker->life_count; index++) {
        Life *life = &lives[index];
        uint64_t size = life_size(tracker, life);
        Elder elder = elder_at(tracker, index, size, &fresh);
        if (life_is_ending(life, gc->is_full)) {
            gc->collected_objects++;
            gc->collected_bytes += size;
            if (!tracker->is_replay) write_fate(tracker, index, &elder, size, gc->id);
            continue;
        }
        SideWord flags = *side_word(&tracker->shown, life_object(tracker, life)) & SIDE_FLAGS;
        if (life->survives) move_life(tracker, life, &elder, size, tracker->destinations[index]);
        lives[kept] = *life;
        tracker->elders[kept] = elder;
        tracker->destinations[kept] = flags;
        if (tracker->marks) tracker->marks[kept] = tracker->marks[index];
        kept++;
    }
    return kept;
}

void track_gc_settle(Vm *vm) {
    Tracker *tracker = vm->tracker;
    uint32_t first = tracker->gc.is_full ? 1 : tracker->first_young;
    if (!tracker->is_replay) spread_stamps(tracker, first, tracker->gc.is_full);
    cut_open_chains(tracker, first);
    tracker->first_young = tracker->elder_count = tracker->life_count = close_ranks(tracker, first);
    for (uint32_t index = first; index < tracker->life_count; index++) {
        const Life *life = &tracker->shown.lives[index];
        *side_word(&tracker->shown, life_object(tracker, life)) =
            index << SIDE_FLAG_BITS | (SideWord)tracker->destinations[index];
        if (life->call_is_open) link_open_call(tracker, index);
        if (life->space != TRACE_OLD && index < tracker->first_young) tracker->first_young = index;
    }
    tracker->uncollected_bytes += tracker->clock - tracker->last_before_gc.birth_clock - tracker->gc.collected_bytes;
    tracker->last_before_gc = (Elder){.id = tracker->objects, .birth_clock = tracker->clock};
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
    if (!tracker->is_replay) retention_after_gc(tracker);
}

static void stamp_root(void *lives, Object *root) { life_stamp(lives, root); }

void collections_settle_all(Tracker *tracker) {
    tracker->shown.now = MOMENT_NEVER;
    edges_visit_roots(tracker->vm, stamp_root, &tracker->shown);
    spread_stamps(tracker, 1, true);
    if (tracker->marks) brute_force_mark_roots(tracker);
    Elder fresh = tracker->last_before_gc;
    for (uint32_t index = 1; index < tracker->life_count; index++) {
        uint64_t size = life_size(tracker, &tracker->shown.lives[index]);
        Elder elder = elder_at(tracker, index, size, &fresh);
        write_fate(tracker, index, &elder, size, 0);
    }
}
