// Carrying out an errand. For the files of this folder.
#pragma once

#include "vm/debugger/engine/debugger.h"

// ---- running.c

// The session and an errand as one message, with those requests in place of its own. The caller frees its bytes, which
// are a growable array.
uint8_t *errand_pack(const Debugger *d, const Errand *errand, const Request *requests);
// In the fork of a snapshot.
void errand_begin(Debugger *d, const Message *packed);
// Debugger.event has happened.
void errand_at_event(Debugger *d);
void errand_at_alarm(Debugger *d);
void errand_at_checkpoint(Debugger *d);
// Now and then, between checkpoints that are close in time.
void errand_poll(Debugger *d);
// The run can go no further. Returns only if there is nowhere to go back to.
void errand_at_failure(Debugger *d);

// ---- scouting.c

void scout_note_hits(Debugger *d);
// Looks at the milestone or the variable.
void scout_sample(Debugger *d);
void scout_open_window(Debugger *d);
// Whether the broker has seen the text; if so, the finding says where.
bool scout_has_printed(Debugger *d);
_Noreturn void scout_report(Debugger *d);

// ---- pacing.c

// Returns at once, and again in each fork of the snapshot, with its errand begun.
void pace_take_snapshot(Debugger *d, uint64_t first_tick, uint64_t last_tick);
void pace_at_checkpoint(Debugger *d);
