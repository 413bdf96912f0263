// The most bytes that were reachable at once. `timeline` has that only at the ends of its steps, which move when the
// run's length does; this is exact, and reads every object.
#pragma once

#include "analyzer/analysis/analysis.h"

// Of the objects that the filter keeps. One whose fate is unknown counts as reachable to the end.
int64_t peak_live_bytes(Analysis *analysis);
