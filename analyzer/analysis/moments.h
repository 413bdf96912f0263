// The places in a run that --from and --to name: tick:N, gc:N, time:1.5s and method:Class.name.
#pragma once

#include "analyzer/analysis/analysis.h"

// Narrows the filter's range of ticks to its `from` and `to`. A failure is left in the analysis's database.
void moments_narrow_filter(Analysis *analysis);
