// Queries on an open trace. A failure sticks: later calls do nothing and find no rows, so a report checks `failed`
// once, at its end.
#pragma once

#include "analyzer/output/table.h"
#include "schemas/sqlite.h"
#include "support/embed.h"

#include <signal.h>

// Makes the table that a statement names and the database lacks. Returns false if it knows none of that name.
typedef bool TableMaker(void *context, const char *name);

typedef struct {
    sqlite3 *handle;        // borrowed
    TableMaker *make_table; // or NULL
    void *maker_context;
    bool failed;
    Error error;                       // the first failure
    volatile sig_atomic_t interrupted; // a signal handler sets it to end the running statement; it stays set
} Database;

// From here on, long statements show their progress and heed `interrupted`. The Database must not move.
void db_watch(Database *db);
// Records a failure that is not SQLite's, unless there is an earlier one. Returns false.
bool db_fail(Database *db, const char *format, ...) __attribute__((format(printf, 2, 3)));

// ---- Queries, each from a .sql file

typedef struct {
    const char *name; // with its colon
    Datum value;      // a text is borrowed for as long as the statement lasts
} Parameter;

enum { MAX_PARAMETERS = 8 };

// A parameter that is not given is NULL, as in `tenure-analyze sql`.
typedef struct {
    const char *sql;
    Parameter parameters[MAX_PARAMETERS];
} Query;

// As in QUERY(object_facts_sql, {":id", datum_int(id)}).
#define QUERY(text, ...) ((Query){.sql = (text), .parameters = {__VA_ARGS__}})

// Returns a statement, which the caller finalizes, or NULL after a failure.
sqlite3_stmt *db_query(Database *db, Query query);
// Returns the whole result. The caller frees it.
Table db_table(Database *db, Query query);

typedef struct {
    int64_t rows;  // 0 for no limit
    bool sum_rest; // whether one more row adds up those left out
} Limit;

// As db_table, for the first rows only, and those of the result's columns that are listed, as table_of takes them.
Table db_top(Database *db, Query query, const Column *columns, Limit limit);

// ---- Statements that are put together from names, by sqlite3_mprintf: %Q quotes text, and %w an identifier

// Runs one or more.
void db_run(Database *db, const char *format, ...);
// As db_query.
sqlite3_stmt *db_prepare(Database *db, const char *format, ...);

// ---- Any statement

// As sqlite3_prepare_v2, after making the tables that it lacks. Only a failure to make one is recorded.
bool db_compile(Database *db, const char *sql, sqlite3_stmt **statement, const char **rest);
// Returns whether there is another row. `statement` may be NULL.
bool db_step(Database *db, sqlite3_stmt *statement);
// Runs it with these values for its parameters, and leaves it ready to run again. `statement` may be NULL.
void db_execute(Database *db, sqlite3_stmt *statement, const Datum *values);
#define DB_EXECUTE(db, statement, ...) db_execute(db, statement, (const Datum[]){__VA_ARGS__})
// Returns an empty table with the statement's columns. The caller frees it.
Table db_shape(sqlite3_stmt *statement);
// Inserts all the rows of a statement of `from` into a table of `to` that has the same columns.
void db_copy_rows(Database *from, sqlite3_stmt *rows, Database *to, const char *table);

// Text stays valid until the statement's next step. A BLOB reads as a note of its size.
Datum db_value(sqlite3_stmt *statement, int column, Formatted *scratch);
// "" for NULL.
const char *db_column_text(sqlite3_stmt *statement, int column);
