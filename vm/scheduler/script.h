// The schedule that follows a list of turns. It passes over a turn whose thread cannot run, and after the last it takes
// ready threads in order. The first turn is that of the thread that is running anyway. Nothing here collects or
// switches threads.
#pragma once

#include "vm/scheduler/control.h"
#include "vm/scheduler/turn.h"

typedef struct Script Script;

// Copies the numbers of --turns, which may be anything.
Script *script_new(const uint32_t *numbers, size_t count);
// Takes NULL.
void script_free(Script *script);

// One of the ready threads, of which there is at least one. It may move the clock on, and so make others ready.
Thread *script_choose(Script *script, const ThreadQueue *ready);
Thread *script_choose_waiter(const Script *script, const ThreadQueue *waiting);
// Whether the running thread is to be preempted before that access.
bool script_ends_turn(Script *script, Thread *t, uint32_t key, uint32_t visit);
// The running thread yields, spins, or has used up a quantum.
void script_note_giving_way(Script *script);
