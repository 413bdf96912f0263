// The full trace of a light one, for a replay that needs the whole run's events before it starts.
#pragma once

#include "recorder/recorder.h"

// Replays `light_path` in silence, in a process of its own, and opens the trace that this writes. That lies beside
// `neighbour`, and has no name by the time this returns. Returns NULL on failure.
Recorder *expansion_open(const char *light_path, const char *neighbour, Error *err);
