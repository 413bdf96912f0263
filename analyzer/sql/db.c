#include "analyzer/sql/db.h"

#include "analyzer/output/progress.h"
#include "support/containers.h"
#include "support/fatal.h"
#include "support/text_stream.h"

#include <string.h>

enum { SQLITE_STEPS_PER_PULSE = 10000 };

static int pulse(void *db) {
    progress_pulse();
    return ((const Database *)db)->interrupted;
}

void db_watch(Database *db) { sqlite3_progress_handler(db->handle, SQLITE_STEPS_PER_PULSE, pulse, db); }

bool db_fail(Database *db, const char *format, ...) {
    if (db->failed) return false;
    va_list args;
    va_start(args, format);
    vsnprintf(db->error.message, sizeof db->error.message, format, args);
    va_end(args);
    db->failed = true;
    return false;
}

static void fail_as_sqlite_says(Database *db) { db_fail(db, "%s", sqlite3_errmsg(db->handle)); }

bool db_compile(Database *db, const char *sql, sqlite3_stmt **statement, const char **rest) {
    static const char missing[] = "no such table: ";
    while (sqlite3_prepare_v2(db->handle, sql, -1, statement, rest) != SQLITE_OK) {
        const char *message = sqlite3_errmsg(db->handle);
        if (!db->make_table || strncmp(message, missing, strlen(missing)) != 0) return false;
        OWNED_TEXT name = text_copy(message + strlen(missing));
        if (!db->make_table(db->maker_context, name) || db->failed) return false;
    }
    return true;
}

static sqlite3_stmt *prepare(Database *db, const char *sql, const char **rest) {
    sqlite3_stmt *statement = NULL;
    if (!db->failed && !db_compile(db, sql, &statement, rest)) fail_as_sqlite_says(db);
    return statement;
}

sqlite3_stmt *db_query(Database *db, Query query) {
    sqlite3_stmt *statement = prepare(db, query.sql, NULL);
    for (int i = 0; statement && i < MAX_PARAMETERS && query.parameters[i].name; i++) {
        int index = sqlite3_bind_parameter_index(statement, query.parameters[i].name);
        ASSERT(index > 0, "no %s in: %s", query.parameters[i].name, query.sql);
        database_bind(statement, index, query.parameters[i].value);
    }
    return statement;
}

// The caller frees it with sqlite3_free.
static char *format_sql(const char *format, va_list args) {
    char *sql = sqlite3_vmprintf(format, args);
    if (!sql) fatal("out of memory");
    return sql;
}

void db_run(Database *db, const char *format, ...) {
    va_list args;
    va_start(args, format);
    char *sql = format_sql(format, args);
    va_end(args);
    for (const char *rest = sql; !db->failed && *rest;) {
        sqlite3_stmt *statement = prepare(db, rest, &rest);
        while (db_step(db, statement)) continue;
        sqlite3_finalize(statement);
    }
    sqlite3_free(sql);
}

sqlite3_stmt *db_prepare(Database *db, const char *format, ...) {
    va_list args;
    va_start(args, format);
    char *sql = format_sql(format, args);
    va_end(args);
    sqlite3_stmt *statement = prepare(db, sql, NULL);
    sqlite3_free(sql);
    return statement;
}

bool db_step(Database *db, sqlite3_stmt *statement) {
    if (db->failed || !statement) return false;
    int status = sqlite3_step(statement);
    if (status != SQLITE_ROW && status != SQLITE_DONE) fail_as_sqlite_says(db);
    return status == SQLITE_ROW;
}

void db_execute(Database *db, sqlite3_stmt *statement, const Datum *values) {
    if (db->failed || !statement) return;
    for (int i = 0; i < sqlite3_bind_parameter_count(statement); i++) database_bind(statement, i + 1, values[i]);
    db_step(db, statement);
    sqlite3_reset(statement);
}

void db_copy_rows(Database *from, sqlite3_stmt *rows, Database *to, const char *table) {
    if (from->failed) return;
    int count = sqlite3_column_count(rows);
    TextStream text;
    FILE *out = text_stream_open(&text);
    for (int i = 0; i < count; i++) fputs(i ? ", ?" : "?", out);
    char *parameters = text_stream_close(&text);
    sqlite3_stmt *insert = db_prepare(to, "INSERT INTO \"%w\" VALUES (%s)", table, parameters);
    while (!to->failed && db_step(from, rows)) {
        for (int i = 0; i < count; i++) sqlite3_bind_value(insert, i + 1, sqlite3_column_value(rows, i));
        db_step(to, insert);
        sqlite3_reset(insert);
    }
    sqlite3_finalize(insert);
    free(parameters);
}

Table db_shape(sqlite3_stmt *statement) {
    Table shape = {0};
    for (int i = 0; i < sqlite3_column_count(statement); i++) {
        const char *name = sqlite3_column_name(statement, i);
        table_add_column(&shape, (Column)PLAIN_COLUMN(name ? name : ""));
    }
    return shape;
}

const char *db_column_text(sqlite3_stmt *statement, int column) {
    const char *text = (const char *)sqlite3_column_text(statement, column);
    return text ? text : "";
}

Datum db_value(sqlite3_stmt *statement, int column, Formatted *scratch) {
    switch (sqlite3_column_type(statement, column)) {
    case SQLITE_INTEGER: return datum_int(sqlite3_column_int64(statement, column));
    case SQLITE_FLOAT: return datum_real(sqlite3_column_double(statement, column));
    case SQLITE_TEXT: return datum_text(db_column_text(statement, column));
    case SQLITE_BLOB:
        snprintf(scratch->text, sizeof scratch->text, "(blob of %d bytes)", sqlite3_column_bytes(statement, column));
        return datum_text(scratch->text);
    default: return datum_text(NULL);
    }
}

static int column_index(Database *db, sqlite3_stmt *statement, const char *name) {
    for (int i = 0; i < sqlite3_column_count(statement); i++) {
        const char *candidate = sqlite3_column_name(statement, i);
        if (candidate && strcmp(candidate, name) == 0) return i;
    }
    db_fail(db, "no such column: %s", name);
    return 0;
}

// The label goes where the rows above have their site, or else their first text.
static void label_rest(Table *table, int64_t count) {
    size_t place = 0;
    for (size_t i = table_column_count(table); i-- > 0;) {
        if (table_row(table, 0)[i].kind == DATUM_TEXT && !table->columns[i].machine_only) place = i;
        if (strcmp(table->columns[i].name, "site") == 0) {
            place = i;
            break;
        }
    }
    char *label = text_format("(%s more)", format_count(count).text);
    table_set(table, table_row_count(table) - 1, place, datum_text(label));
    table->has_rest_row = true;
    free(label);
}

// Fills the empty table, and finalizes the statement.
static Table read_table(Database *db, sqlite3_stmt *statement, Table table, Limit limit) {
    size_t count = table_column_count(&table);
    int *sources = NEW_ARRAY(int, count);
    Datum *values = NEW_ARRAY(Datum, count);
    Datum *blanks = NEW_ARRAY(Datum, count);
    Formatted *scratch = NEW_ARRAY(Formatted, count);
    for (size_t i = 0; i < count; i++) sources[i] = column_index(db, statement, table.columns[i].name);
    int64_t left_out = 0;
    while (db_step(db, statement)) {
        bool full = limit.rows > 0 && (int64_t)table_row_count(&table) >= limit.rows;
        if (full && !limit.sum_rest) break;
        for (size_t i = 0; i < count; i++) values[i] = db_value(statement, sources[i], &scratch[i]);
        if (!full || left_out == 0) table_add_row(&table, full ? blanks : values);
        if (full) table_accumulate(&table, values);
        left_out += full;
    }
    if (left_out > 0) label_rest(&table, left_out);
    sqlite3_finalize(statement);
    free(scratch);
    free(blanks);
    free(values);
    free(sources);
    return table;
}

Table db_table(Database *db, Query query) {
    sqlite3_stmt *statement = db_query(db, query);
    return read_table(db, statement, db_shape(statement), (Limit){0});
}

Table db_top(Database *db, Query query, const Column *columns, Limit limit) {
    return read_table(db, db_query(db, query), table_of(columns), limit);
}
