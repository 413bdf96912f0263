// A trace as an SQLite file: making one, sealing it, and opening one that may be damaged or come from a stranger.
// Messages do not name the file; callers add that.
#pragma once

#include "schemas/sqlite.h"
#include "schemas/tables.h"

#include <stdint.h>

// Makes a new file of mode 0600 with every table and view, and opens it for writing, with no journal.
// Returns NULL, and leaves no file of its own, if `path` exists or cannot be written.
sqlite3 *trace_file_create(const char *path, Error *err);
// The same for a file that no one else will open: the connection takes no locks.
sqlite3 *trace_file_create_private(const char *path, Error *err);
// Marks the trace as being recorded, until the descriptor that it returns is closed. Returns -1 on failure.
int trace_file_claim(const char *path, Error *err);
// Whether `path` is free, or a file or a link that may go: a trace that is being recorded may not.
bool trace_file_check_replaceable(const char *path, Error *err);
bool trace_file_check_absent(const char *path, Error *err);
// Renames a trace that has no files beside it. With `overwrite`, a replaceable one at `path` goes.
bool trace_file_move(const char *from, const char *path, bool overwrite, Error *err);
// Deletes a replaceable trace, and the files that SQLite keeps beside an unfinished one.
bool trace_file_remove(const char *path, Error *err);
// Fills the table `checksums`.
bool trace_file_seal(sqlite3 *db, Error *err);

// Opens read-only, with the file's triggers and views disabled, and starts a read transaction that lasts until the
// connection is closed. Returns NULL on failure. Call both checks below before trusting it.
sqlite3 *trace_file_open(const char *path, Error *err);
// Swaps the memory that the connection shares with an unfinished trace's other users, its -shm file, for a private
// copy. The read transaction goes on, and no other can follow it.
bool trace_file_unshare(sqlite3 *db, Error *err);
// Whether it is a trace, of a format that this version reads, with the tables of that format.
bool trace_file_check_format(sqlite3 *db, Error *err);
bool trace_file_is_snapshot(sqlite3 *db);
// As trace_file_check_format, for a file that may also be a snapshot.
bool trace_file_check_readable(sqlite3 *db, Error *err);
// Fails for a light trace, and says how to get its events.
bool trace_file_check_has_events(sqlite3 *db, Error *err);
// Whether the plain tables are whole and, in a sealed trace, match their checksums.
bool trace_file_check_tables(sqlite3 *db, Error *err);

// The rows of a plain table, less the chunks of what the program read and printed. NULL on failure.
sqlite3_stmt *trace_file_select_without_inputs(sqlite3 *db, TableId table, Error *err);

// A value of `meta`, or 0 if there is none.
int64_t trace_file_integer(sqlite3 *db, const char *key);
// The same as text, which the caller frees, or "".
char *trace_file_text(sqlite3 *db, const char *key);
