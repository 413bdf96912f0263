#include "vm/debugger/broker/snapshots.h"

#include "support/containers.h"

enum { MOST_SNAPSHOTS = 512 };

static uint64_t tick_of(const Snapshots *snapshots, ptrdiff_t index) {
    return snapshots->all[index].progress[IN_TICKS];
}

bool snapshots_lie_between(const Snapshots *snapshots, uint64_t first_tick, uint64_t last_tick) {
    for (ptrdiff_t i = 0; i < arrlen(snapshots->all); i++)
        if (tick_of(snapshots, i) >= first_tick && tick_of(snapshots, i) <= last_tick) return true;
    return false;
}

static ptrdiff_t last_below(const Snapshots *snapshots, Progress measure, uint64_t value) {
    ptrdiff_t index = arrlen(snapshots->all) - 1;
    while (index > 0 && snapshots->all[index].progress[measure] >= value) index--;
    return index;
}

static void weigh(Snapshots *snapshots, ptrdiff_t index) {
    if (index < 0 || index >= arrlen(snapshots->all)) return;
    snapshots->all[index].bytes = process_share_of_memory(snapshots->all[index].process);
    snapshots->all[index].weighed_at = snapshots->added;
}

// Shares change as other processes come, write and go, and to weigh all each time would be slow.
// Returns whether it had never been weighed.
static bool weigh_stalest(Snapshots *snapshots) {
    ptrdiff_t stalest = 0;
    for (ptrdiff_t i = 1; i < arrlen(snapshots->all); i++)
        if (snapshots->all[i].weighed_at < snapshots->all[stalest].weighed_at) stalest = i;
    const bool is_new = snapshots->all[stalest].weighed_at == 0;
    weigh(snapshots, stalest);
    return is_new;
}

static bool is_too_much(const Snapshots *snapshots) {
    uint64_t bytes = 0;
    for (ptrdiff_t i = 0; i < arrlen(snapshots->all); i++) bytes += snapshots->all[i].bytes;
    return bytes > snapshots->budget || arrlen(snapshots->all) > MOST_SNAPSHOTS;
}

// The one whose loss leaves the shortest gap. The newest is where the user is, so it goes only when it is alone.
static ptrdiff_t least_needed(const Snapshots *snapshots, ptrdiff_t newest) {
    const ptrdiff_t last = arrlen(snapshots->all) - 1;
    ptrdiff_t least = newest;
    uint64_t shortest = UINT64_MAX;
    for (ptrdiff_t i = 1; i <= last; i++) {
        const uint64_t gap = i < last ? tick_of(snapshots, i + 1) - tick_of(snapshots, i - 1) : UINT64_MAX - 1;
        if (i == newest || gap >= shortest) continue;
        shortest = gap;
        least = i;
    }
    return least;
}

static void drop(Snapshots *snapshots, Processes *processes, ptrdiff_t index) {
    process_end(processes, snapshots->all[index].process);
    arrdel(snapshots->all, index);
}

void snapshots_add(Snapshots *snapshots, Processes *processes, Process process,
                   const uint64_t progress[PROGRESS_MEASURES]) {
    Snapshot snapshot = {.process = process, .bytes = process_resident_memory(process)};
    memcpy(snapshot.progress, progress, sizeof snapshot.progress);
    ptrdiff_t newest = last_below(snapshots, IN_TICKS, progress[IN_TICKS]) + 1;
    arrins(snapshots->all, newest, snapshot);
    snapshots->added++;
    while (arrlen(snapshots->all) > 1 && is_too_much(snapshots)) {
        if (weigh_stalest(snapshots)) continue;
        const ptrdiff_t index = least_needed(snapshots, newest);
        drop(snapshots, processes, index);
        newest -= index < newest;
        weigh(snapshots, index - 1);
        weigh(snapshots, index);
    }
    // The running process holds a share of its pages, but will soon have written them.
    if (newest < arrlen(snapshots->all) && snapshots->all[newest].process.id == process.id) {
        snapshots->all[newest].bytes = process_resident_memory(process);
        snapshots->all[newest].weighed_at = 0;
    }
}

Process snapshots_revive(Snapshots *snapshots, Processes *processes, Progress measure, uint64_t value) {
    for (ptrdiff_t index = last_below(snapshots, measure, value); index >= 0; index--) {
        const Process fork = process_fork(processes, snapshots->all[index].process);
        if (fork.id) return fork;
        if (index > 0) drop(snapshots, processes, index); // the kernel may have killed it for its memory
    }
    return (Process){0};
}
