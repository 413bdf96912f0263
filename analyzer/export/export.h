// A trace in formats that other tools read. Rows are streamed, and nothing that the program read is written.
// A failure is left in the analysis's database.
#pragma once

#include "analyzer/analysis/analysis.h"

// A new SQLite file with a plain table for each table and view.
void export_sqlite(Analysis *analysis, const char *path, bool force);
// A folder with a file for each table and view; or the objects alone, if `path` ends in .csv or is "-".
void export_csv(Analysis *analysis, const char *path, bool force);
// A line for each call stack: its methods from the root, the class allocated, and the bytes.
void export_folded(Analysis *analysis, const char *path, bool force);
