// Queries on an open trace. A failure sticks: later calls do nothing and find no rows, so a report checks `failed`
// once, at its end. SQL is formatted by sqlite3_mprintf, so %Q quotes text, %w an identifier, and %lld takes an
// int64_t.
#pragma once

#include "analyzer/output/table.h"
#include "support/error.h"

#include <signal.h>
#include <sqlite3.h>

typedef struct {
    sqlite3 *handle; // borrowed
    bool failed;
    Error error; // the first failure
    volatile sig_atomic_t
        interrupted; // a signal handler sets it to end the running statement; it does not clear itself
} Database;

// From here on, long statements show their progress and heed `interrupted`. The Database must not move.
void db_watch(Database *db);

// Records a failure that is not SQLite's, unless there is an earlier one. Returns false.
bool db_fail(Database *db, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Runs one or more statements.
void db_run(Database *db, const char *sql, ...);
// The first column of the first row; 0 if that is NULL or missing.
int64_t db_integer(Database *db, const char *sql, ...);
// The same as text, which the caller frees; NULL if that is NULL or missing.
char *db_text(Database *db, const char *sql, ...);
// Returns the result's columns that `columns` names, in that order. It is a description, as
// table_described takes. The caller frees the table.
Table db_table(Database *db, const char *columns, const char *sql, ...);

typedef struct {
    int64_t rows;  // 0 for no limit
    bool sum_rest; // whether one more row adds up those left out
} Limit;

// As db_table, for the first rows only.
Table db_top(Database *db, Limit limit, const char *columns, const char *sql, ...);

// Returns a statement, which the caller finalizes, or NULL after a failure.
sqlite3_stmt *db_prepare(Database *db, const char *sql, ...);
// Returns whether there is another row. `statement` may be NULL.
bool db_step(Database *db, sqlite3_stmt *statement);
// Inserts all the rows of a statement of `from` into a table of `to` that has the same columns.
void db_copy_rows(Database *from, sqlite3_stmt *rows, Database *to, const char *table);

// Text stays valid until the statement's next step. A BLOB reads as a note of its size.
Datum db_value(sqlite3_stmt *statement, int column, Formatted *scratch);
// "" for NULL.
const char *db_column_text(sqlite3_stmt *statement, int column);

// Returns formatted SQL, which the caller frees with free().
char *sql_format(const char *sql, ...);
