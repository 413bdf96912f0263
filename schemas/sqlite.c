#include "schemas/sqlite.h"

#include "support/memory.h"

#include <errno.h>
#include <string.h>

bool database_error(sqlite3 *db, Error *err) {
    int code = sqlite3_errcode(db), reason = sqlite3_system_errno(db);
    if ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && reason) {
        return error_set(err, "%s (%s)", sqlite3_errmsg(db), strerror(reason));
    }
    return error_set(err, "%s", sqlite3_errmsg(db));
}

bool database_run(sqlite3 *db, Error *err, const char *format, ...) {
    va_list args;
    va_start(args, format);
    char *sql = sqlite3_vmprintf(format, args);
    va_end(args);
    if (!sql) return error_set(err, "out of memory");
    bool ok = sqlite3_exec(db, sql, NULL, NULL, NULL) == SQLITE_OK || database_error(db, err);
    sqlite3_free(sql);
    return ok;
}

sqlite3_stmt *database_prepare(sqlite3 *db, Error *err, const char *format, ...) {
    va_list args;
    va_start(args, format);
    char *sql = sqlite3_vmprintf(format, args);
    va_end(args);
    sqlite3_stmt *statement = NULL;
    if (!sql) {
        error_set(err, "out of memory");
    } else if (sqlite3_prepare_v2(db, sql, -1, &statement, NULL) != SQLITE_OK) {
        database_error(db, err);
    }
    sqlite3_free(sql);
    return statement;
}

void database_bind(sqlite3_stmt *statement, int parameter, Datum value) {
    switch (value.kind) {
    case DATUM_NULL: sqlite3_bind_null(statement, parameter); break;
    case DATUM_INTEGER: sqlite3_bind_int64(statement, parameter, value.integer); break;
    case DATUM_REAL: sqlite3_bind_double(statement, parameter, value.real); break;
    case DATUM_TEXT: sqlite3_bind_text(statement, parameter, value.text, -1, SQLITE_STATIC); break;
    }
}

bool database_finish(sqlite3_stmt *statement, Error *err) {
    sqlite3 *db = sqlite3_db_handle(statement);
    return sqlite3_finalize(statement) == SQLITE_OK || database_error(db, err);
}

bool database_uses_wal(sqlite3 *db, const char *pragma, Error *err) {
    sqlite3_stmt *row = database_prepare(db, err, "%s", pragma);
    if (!row) return false;
    const char *mode = sqlite3_step(row) == SQLITE_ROW ? (const char *)sqlite3_column_text(row, 0) : NULL;
    bool is_wal = mode && strcmp(mode, "wal") == 0;
    return database_finish(row, err) && (is_wal || error_set(err, "SQLite cannot keep a write-ahead log there"));
}

static char *file_uri(const char *absolute_path, const char *parameters) {
    sqlite3_str *uri = sqlite3_str_new(NULL);
    sqlite3_str_appendall(uri, "file:");
    for (const char *c = absolute_path; *c; c++)
        sqlite3_str_appendf(uri, *c == '/' ? "/" : "%%%02X", (unsigned char)*c);
    sqlite3_str_appendf(uri, "?%s", parameters);
    return sqlite3_str_finish(uri);
}

sqlite3 *database_open(const char *path, int flags, const char *parameters, Error *err) {
    char *absolute = realpath(path, NULL);
    if (!absolute) {
        error_set(err, "%s", strerror(errno));
        return NULL;
    }
    char *uri = file_uri(absolute, parameters);
    free(absolute);
    sqlite3 *db = NULL;
    if (!uri || sqlite3_open_v2(uri, &db, flags | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, NULL) != SQLITE_OK) {
        database_error(db, err);
        sqlite3_close(db);
        db = NULL;
    }
    sqlite3_free(uri);
    return db;
}

sqlite3_stmt *database_prepare_insert(sqlite3 *db, const char *table, int columns, Error *err) {
    sqlite3_str *sql = sqlite3_str_new(db);
    sqlite3_str_appendf(sql, "INSERT OR REPLACE INTO %s VALUES (?", table);
    for (int column = 1; column < columns; column++) sqlite3_str_appendall(sql, ", ?");
    return database_prepare(db, err, "%z)", sqlite3_str_finish(sql));
}

static bool insert_rows(sqlite3_stmt *rows, sqlite3 *to, const char *table, Error *err) {
    int columns = sqlite3_column_count(rows);
    sqlite3_stmt *insert = database_prepare_insert(to, table, columns, err);
    if (!insert) return false;
    while (sqlite3_step(rows) == SQLITE_ROW) {
        for (int i = 0; i < columns; i++) sqlite3_bind_value(insert, i + 1, sqlite3_column_value(rows, i));
        if (sqlite3_step(insert) != SQLITE_DONE) break;
        sqlite3_reset(insert);
    }
    return database_finish(insert, err);
}

bool database_copy_rows(sqlite3_stmt *rows, sqlite3 *to, const char *table, Error *err) {
    if (!rows) return false;
    bool ok = insert_rows(rows, to, table, err);
    return database_finish(rows, err) && ok;
}
