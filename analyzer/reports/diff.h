// What changed between two runs.
#pragma once

#include "analyzer/analysis/analysis.h"

// What the program decides. A change of seed or of the heap's size moves the other measures too.
#define DEFAULT_GATE "bytes,objects,peak_live_bytes,live_bytes"

typedef struct {
    double limit_percent; // INFINITY for no gate
    const char *measures; // with commas between, or "all"
} Gate;

// Fails if it names a measure that there is not.
bool gate_check(Gate gate, Error *err);

// Adds the totals and the sites that changed. Returns the first of the gate's measures that grew by more than its
// limit, which the document owns, or NULL. A failure is left in the database of either analysis.
const char *report_diff(Analysis *old, Analysis *new, Limit limit, Gate gate, Document *document);
