// When a running replay leaves a snapshot behind. The host's clocks decide that, which Java cannot tell.
#include "vm/debugger/engine/broker_link.h"
#include "vm/debugger/engine/running.h"
#include "vm/heap/heap.h"
#include "vm/model/clock.h"
#include "vm/tracking/tracking.h"

#include <sys/param.h>
#include <time.h>

enum {
    FIRST_LOOK_NANOS = NANOS_PER_MILLI / 4,
    LOOK_NANOS = 20 * NANOS_PER_MILLI,
    // Of running between two. Just after a collection one costs least, so that is waited for, up to the second.
    LEAST_NANOS = 250 * NANOS_PER_MILLI,
    MOST_NANOS = 600 * NANOS_PER_MILLI,
    // One is also left this far before the goal, since the user's next move is often a step back.
    APPROACH_TICKS = 100000,
    APPROACH_NANOS = 10 * NANOS_PER_MILLI,
};

static int64_t nanos_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * 1000 * NANOS_PER_MILLI + now.tv_nsec;
}

static void restart(Debugger *d) {
    d->pace.cpu_nanos = nanos_on(CLOCK_PROCESS_CPUTIME_ID);
    d->pace.tick = clock_ticks(d->vm);
}

static void sleep_as_snapshot(Debugger *d) {
    while (!link_fork(d)) continue;
    Message errand = link_receive(d);
    d->pace.has_approached = false;
    errand_begin(d, &errand);
    message_free(&errand);
}

// Memory that holds nothing, if a snapshot shares it, is copied page by page on its next use, and is kept for as long
// as the snapshot is.
static void release_unused(Debugger *d) {
    if (d->pace.has_garbage) heap_release_unused(d->vm);
    d->pace.has_garbage = d->pace.shares_young = false;
}

void pace_take_snapshot(Debugger *d, uint64_t first_tick, uint64_t last_tick) {
    release_unused(d);
    d->pace.shares_young = true;
    Message offer = {.kind = MESSAGE_SNAPSHOT, .numbers = {[PROGRESS_MEASURES] = first_tick, last_tick}};
    for (Progress measure = 0; measure < PROGRESS_MEASURES; measure++)
        offer.numbers[measure] = debugger_progress(d, measure);
    link_send(d, offer);
    if (link_fork(d)) sleep_as_snapshot(d);
    restart(d);
}

static bool begins_approach(Debugger *d) {
    const uint64_t now = clock_ticks(d->vm), goal = d->errand.first_tick ? d->errand.first_tick : d->errand.limit.tick;
    if (d->pace.has_approached || now + APPROACH_TICKS < goal) return false;
    d->pace.has_approached = true;
    return now < goal;
}

void pace_at_checkpoint(Debugger *d) {
    Pace *pace = &d->pace;
    const uint64_t now = clock_ticks(d->vm), collections = debugger_progress(d, IN_COLLECTIONS);
    const bool has_collected = collections != pace->collections, is_near = begins_approach(d);
    const int64_t wall_nanos = nanos_on(CLOCK_MONOTONIC);
    pace->collections = collections;
    pace->has_garbage |= has_collected;
    if (has_collected && pace->shares_young) release_unused(d);
    if (wall_nanos >= pace->next_look_nanos) {
        errand_poll(d);
        // A client that has just sent one command often has more.
        pace->look_nanos = d->wants_attention ? 0 : MIN(2 * pace->look_nanos + FIRST_LOOK_NANOS, LOOK_NANOS);
        pace->next_look_nanos = wall_nanos + pace->look_nanos;
    } else if (!has_collected && !is_near) {
        return;
    }
    const int64_t ran = nanos_on(CLOCK_PROCESS_CPUTIME_ID) - pace->cpu_nanos;
    if (ran < (is_near ? APPROACH_NANOS : has_collected ? LEAST_NANOS : MOST_NANOS)) return;
    const uint64_t reach = (now - pace->tick) / 2;
    pace_take_snapshot(d, is_near ? now : now - reach, is_near ? now : now + reach);
}
