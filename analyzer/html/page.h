// The HTML report: one file that needs no network.
#pragma once

#include "analyzer/analysis/analysis.h"

// A failure is left in the analysis's database.
void page_write(Analysis *analysis, Limit limit, FILE *out);
