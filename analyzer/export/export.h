// A trace in formats that other tools read. Rows are streamed, and nothing that the program read is written.
// A failure is left in the analysis's database.
#pragma once

#include "analyzer/analysis/analysis.h"

// A new SQLite file with a plain table for each table and view.
void export_sqlite(Analysis *analysis, const char *path, bool force);
// A folder with a file for each table and view; or the objects alone, if `path` ends in .csv or is "-".
void export_csv(Analysis *analysis, const char *path, bool force);
// A folder with a folder for each table and view, which holds its rows in parts.
void export_parquet(Analysis *analysis, const char *path, bool force);
// A line for each call stack: its methods from the root, the class allocated, and the bytes.
void export_folded(Analysis *analysis, const char *path, bool force);

// For those. The first gives the rows of a table that may be shared, as db_query does.
sqlite3_stmt *export_rows(Database *db, const char *table);
void export_make_folder(Database *db, const char *path);
