#include "analyzer/sql/script.h"

#include "analyzer/output/progress.h"
#include "support/memory.h"

#include <string.h>

void script_write_rows(Database *db, sqlite3_stmt *statement, const Terminal *terminal, Format format) {
    bool more = db_step(db, statement);
    int count = sqlite3_column_count(statement);
    if (db->failed || count == 0) return;
    Table shape = db_shape(statement);
    Datum *values = NEW_ARRAY(Datum, count);
    Formatted *scratch = NEW_ARRAY(Formatted, count);
    if (terminal->out == stdout) progress_end(); // even a pipe may lead to the terminal
    RowWriter writer = rows_begin(terminal, format, &shape);
    for (; more && !ferror(terminal->out); more = db_step(db, statement)) {
        for (int i = 0; i < count; i++) values[i] = db_value(statement, i, &scratch[i]);
        rows_add(&writer, values);
    }
    rows_end(&writer);
    if (format == FORMAT_JSON) fputc('\n', terminal->out);
    free(scratch);
    free(values);
    table_free(&shape);
}

static void fail_to_prepare(Database *db, const char *sql) {
    const char *message = sqlite3_errmsg(db->handle);
    int offset = sqlite3_error_offset(db->handle);
    if (strstr(message, "no such table") || strstr(message, "no such column")) {
        db_fail(db, "%s; the query '.tables' lists tables, and '.columns TABLE' their columns", message);
    } else if (offset >= 0 && (size_t)offset < strlen(sql)) {
        const char *place = sql + offset;
        size_t length = strcspn(place, "\r\n");
        db_fail(db, "%s; check the SQL at: %.*s", message, length < 40 ? (int)length : 40, place);
    } else {
        db_fail(db, "%s; check the SQL", message);
    }
}

void script_run(Database *db, const char *sql, const Terminal *terminal, Format format) {
    while (*sql && !db->failed) {
        sqlite3_stmt *statement = NULL;
        const char *rest = NULL;
        progress_begin("running the query");
        if (!db_compile(db, sql, &statement, &rest)) fail_to_prepare(db, sql);
        script_write_rows(db, statement, terminal, format);
        progress_end();
        if (sqlite3_finalize(statement) == SQLITE_READONLY)
            error_set(&db->error, "a trace is read-only; make your own tables with CREATE TEMP TABLE, or use 'export'");
        sql = rest;
    }
}
