// What other heaps would have done with the objects of a trace. A failure is left in the analysis's database.
#pragma once

#include "analyzer/analysis/analysis.h"
#include "analyzer/sizing/model.h"

// The release of Java that the trace was recorded on, whose rules the models follow.
const JavaRelease *prediction_release(Analysis *analysis);

// Shows all the objects to each of the models, in one pass.
void prediction_run(Analysis *analysis, HeapModel *models, size_t count);

// The least -Xmx with which the run does not run out of memory, when no other flag is given; or 0 on failure.
uint64_t prediction_smallest_heap(Analysis *analysis);
