// What Java 25's compact headers would have saved on the objects of a trace, whichever release recorded it.
#pragma once

#include "analyzer/analysis/analysis.h"

// Makes the table compact_savings(class_id, objects, bytes, compact_size, saved_bytes) for the objects that the filter
// keeps: of the class with this id, or for 0 of each class that has any. An array has no compact_size, and no
// saved_bytes either if the filter chooses among its objects by stack. A failure is left in the analysis's database.
void compact_savings_make(Analysis *analysis, int64_t class_id);
