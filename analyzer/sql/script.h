// Runs the user's SQL, and streams its results.
#pragma once

#include "analyzer/output/rows.h"
#include "analyzer/sql/db.h"

// Writes all the rows of a prepared statement. Nothing is written if its first step fails.
void script_write_rows(Database *db, sqlite3_stmt *statement, const Terminal *terminal, Format format);
// Runs each statement in `sql` in turn, up to the first that fails.
void script_run(Database *db, const char *sql, const Terminal *terminal, Format format);
