// How each place's reachable bytes changed over the run.
#pragma once

#include "analyzer/analysis/analysis.h"

// Makes, once, for the places that the timeline follows (it has too few of the contexts of the folded one):
//   growth(place, peak_bytes, kept_bytes, growth_bytes, growing, trend, root, path)
// kept_bytes were reachable near the end of the run, and growth_bytes is the part of them gained since its start.
// `trend` is a sparkline. `root` and `path` are from `retention`, or NULL.
void growth_make(Analysis *analysis);
