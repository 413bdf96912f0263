// What changed between two runs.
#pragma once

#include "analyzer/analysis/analysis.h"

// Adds the totals and the sites that changed. Returns whether a total grew by more than `limit_percent`, which may be
// INFINITY. A failure is left in the database of either analysis.
bool report_diff(Analysis *old, Analysis *new, Limit limit, double limit_percent, Document *document);
