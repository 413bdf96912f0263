// The HTML report: one file that needs no network. It holds its data as JSON, which the files in script/ show.
#pragma once

#include "analyzer/analysis/analysis.h"

// A failure is left in the analysis's database.
void page_write(Analysis *analysis, Limit limit, FILE *out);
// `changes` is what report_diff has made of the two.
void page_write_diff(Analysis *old, Analysis *new, const Document *changes, FILE *out);
