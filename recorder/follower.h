// The trace that a replay follows. It serves the inputs, and compares each replayed event with the recorded one.
// A failure says that the trace is damaged, where the replay diverged, or that it has reached the cut.
#pragma once

#include "recorder/ring.h"

typedef struct Follower Follower;

// Returns NULL on failure. The caller keeps the rings, one for each stream.
Follower *follower_open(const char *path, const Ring *rings, Error *err);
void follower_close(Follower *follower);

// A value of the trace's `meta`, which the caller frees, or "".
char *follower_meta(const Follower *follower, const char *key);
// The follower keeps it, inside a read transaction.
struct sqlite3 *follower_database(const Follower *follower);
bool follower_is_light(const Follower *follower);
// 0 if the trace does not have it.
uint64_t follower_birth_tick(Follower *follower, uint64_t object_id);
// Whether the failure was that the replay has reached the cut.
bool follower_is_at_cut(const Follower *follower);

// From then on, the next three checks always pass.
void follower_let_go(Follower *follower);
// Compares all the rows that were added to the rings since the last time.
bool follower_check_events(Follower *follower, Error *err);
// Fails if the recording never got this far.
bool follower_check_tick(Follower *follower, uint64_t tick, Error *err);
// Fails if the recording was cut short before the row that is about to be added.
bool follower_check_next_row(Follower *follower, StreamId stream, Error *err);
// Copies inputs, from an offset in their log.
bool follower_read(Follower *follower, uint64_t offset, uint8_t *bytes, size_t size, Error *err);
uint64_t follower_input_size(const Follower *follower);
// Whether the recording is complete, and read just that many bytes.
bool follower_inputs_end_at(const Follower *follower, uint64_t offset);
// Fails for a replay that has gone astray in some other way, unless an event has already differed: then it names that.
bool follower_diverged(Follower *follower, const char *what, Error *err);
// Whether the replay has ended as the recording did, having read this many bytes of inputs.
bool follower_check_end(Follower *follower, uint64_t input_bytes, int exit_status, Error *err);
