// SQLite, and the few calls on it that the recorder and the analyzer share.
// The loadable extension must use the SQLite of the program that loads it, so there every call goes through a table.
#pragma once

#include "schemas/datum.h"
#include "support/error.h"

#ifdef TENURE_EXTENSION
#include <sqlite3ext.h>
SQLITE_EXTENSION_INIT3
#else
#include <sqlite3.h>
#endif

// Sets `err` to the connection's latest error, with the system's reason if there is one. Returns false.
bool database_error(sqlite3 *db, Error *err);
// The format is SQLite's: %Q quotes a text.
bool database_run(sqlite3 *db, Error *err, const char *format, ...);
// Returns NULL on failure. The caller finalizes the statement.
sqlite3_stmt *database_prepare(sqlite3 *db, Error *err, const char *format, ...);
// Likewise, for a statement that adds or replaces a row, with a parameter for each column.
sqlite3_stmt *database_prepare_insert(sqlite3 *db, const char *table, int columns, Error *err);
// Adds all the rows of a statement, which it finalizes, to a table of `to`. Takes NULL as a failure already in `err`.
bool database_copy_rows(sqlite3_stmt *rows, sqlite3 *to, const char *table, Error *err);
// Parameters count from 1. A text is not copied.
void database_bind(sqlite3_stmt *statement, int parameter, Datum value);
// Finalizes a statement whose rows were read; false if its last step had failed.
bool database_finish(sqlite3_stmt *statement, Error *err);
// Opens an existing file, whatever its name looks like. `parameters` are those of a URI, or "". NULL on failure.
sqlite3 *database_open(const char *path, int flags, const char *parameters, Error *err);
// Runs a `PRAGMA journal_mode`, which reports no error when it leaves the mode as it was, and checks its answer.
bool database_uses_wal(sqlite3 *db, const char *pragma, Error *err);
