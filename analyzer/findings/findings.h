// Faults that a trace shows, each with its evidence, its source line, what to try, the SQL behind it, and the
// command that debugs its moment.
#pragma once

#include "analyzer/analysis/analysis.h"

// Adds the section "findings", with the gravest kinds first.
void findings_add(Analysis *analysis, Document *document);
