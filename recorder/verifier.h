// The trace that a replay follows. It serves the inputs, and compares each replayed event with the recorded one.
// A failure says that the trace is damaged, where the replay diverged, or that it has reached the cut.
#pragma once

#include "recorder/ring.h"

typedef struct Verifier Verifier;

// Returns NULL on failure. The caller keeps the rings, one for each stream.
Verifier *verifier_open(const char *path, Ring *rings, Error *err);
void verifier_close(Verifier *verifier);

// Takes all rows from the rings and compares them.
bool verifier_check_events(Verifier *verifier, Error *err);
// Fails if the recording never got this far.
bool verifier_check_tick(Verifier *verifier, uint64_t tick, Error *err);
// Copies inputs, from an offset in their log.
bool verifier_read(Verifier *verifier, uint64_t offset, uint8_t *bytes, size_t size, Error *err);
// Whether the recording is complete, and read just that many bytes.
bool verifier_inputs_end_at(const Verifier *verifier, uint64_t offset);
// Fails for a replay that has gone astray in some other way, unless an event has already differed: then it names that.
bool verifier_diverged(Verifier *verifier, const char *what, Error *err);
// Whether the replay has ended as the recording did, having read this many bytes of inputs.
bool verifier_check_end(Verifier *verifier, uint64_t input_bytes, int exit_status, Error *err);
