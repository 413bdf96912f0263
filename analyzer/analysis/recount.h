// Makes the unpacked totals of allocation fit --mine, --under and a range of ticks, so that no report need know of
// them.
//
// The totals of a context serve as they are if all its stacks agree on whom to charge and on being under the method.
// The objects of the other contexts are counted again, and under a range of ticks those of all. What is now charged to
// another site than the rest of its context gets a new context, which `context_splits` names.
#pragma once

#include "analyzer/analysis/analysis.h"

// Does nothing the second time. A failure is left in the analysis's database.
void recount_totals(Analysis *analysis);
