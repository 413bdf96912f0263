// The sleeping forks of the replay, in the order of their ticks. The first, from before the VM started, is always kept.
#pragma once

#include "vm/debugger/broker/processes.h"
#include "vm/debugger/link/message.h"

typedef struct {
    Process process;
    uint64_t progress[PROGRESS_MEASURES];
    uint64_t bytes;      // of memory
    uint64_t weighed_at; // how many snapshots had been added by then; 0 while `bytes` is only an upper bound
} Snapshot;

typedef struct {
    Snapshot *all; // growable array
    uint64_t budget, added;
} Snapshots;

bool snapshots_lie_between(const Snapshots *snapshots, uint64_t first_tick, uint64_t last_tick);
// Takes over the process. Thins the others, to stay within the budget.
void snapshots_add(Snapshots *snapshots, Processes *processes, Process process,
                   const uint64_t progress[PROGRESS_MEASURES]);
// A fork of the last one that is below `value`, or else of the first. It has no id if none can be made.
Process snapshots_revive(Snapshots *snapshots, Processes *processes, Progress measure, uint64_t value);
