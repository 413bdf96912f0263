// Faults that a trace shows, each with its evidence, its source line, what to try, and the SQL behind it.
#pragma once

#include "analyzer/analysis/analysis.h"

// Adds the section "findings", with the gravest kinds first.
void findings_add(Analysis *analysis, Document *document);
