// What the busiest threads did along the run, as JSON.
#pragma once

#include "analyzer/analysis/analysis.h"

// An object with the range of ticks (`first`, `last`), the number of all `threads`, and `lanes`. A lane has a `name`,
// an `id`, the `ticks` in each state, and `shares`: for each step of the range, a hex digit for each state, from 0 to
// f. The states are running, ready, blocked and waiting.
void lanes_write(FILE *out, Analysis *analysis);
