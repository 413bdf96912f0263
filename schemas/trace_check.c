// The checks of trace_file.h, and the checksums that they rely on.
#include "schemas/trace_file.h"

#include "schemas/snapshot.h"
#include "schemas/version.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

// Runs a query for one integer, which is 0 if there is no row. Takes a NULL statement as a failure already in `err`.
static bool query_integer(sqlite3_stmt *query, int64_t *value, Error *err) {
    if (!query) return false;
    *value = sqlite3_step(query) == SQLITE_ROW ? sqlite3_column_int64(query, 0) : 0;
    return database_finish(query, err);
}

// A table that is defined exactly as ours has no computed column, check or collation of a stranger's to run.
static bool check_definition(sqlite3 *db, const Relation *table, Error *err) {
    sqlite3_stmt *query = database_prepare(
        db, err,
        "SELECT count(*) FROM main.sqlite_schema WHERE type = 'table' AND name = %Q AND sql = 'CREATE TABLE %q %q'",
        table->name, table->name, table->definition);
    int64_t matches = 0;
    if (!query_integer(query, &matches, err)) return error_prefix(err, "damaged: its list of tables");
    return matches == 1 || error_set(err, "damaged: table %s is missing or has other columns", table->name);
}

static bool read_application(sqlite3 *db, int64_t *application, Error *err) {
    return query_integer(database_prepare(db, err, "PRAGMA main.application_id"), application, err);
}

bool trace_file_is_snapshot(sqlite3 *db) {
    int64_t application = 0;
    return read_application(db, &application, &(Error){{0}}) && application == SNAPSHOT_APPLICATION_ID;
}

bool trace_file_check_format(sqlite3 *db, Error *err) {
    if (!trace_file_is_snapshot(db)) return trace_file_check_readable(db, err);
    return error_set(err, "it is a snapshot, not a trace; read it with `tenure-analyze heap` or `tenure-analyze sql`");
}

bool trace_file_check_readable(sqlite3 *db, Error *err) {
    int64_t application = 0;
    if (!read_application(db, &application, err)) return false;
    if (application != TRACE_APPLICATION_ID && application != SNAPSHOT_APPLICATION_ID) {
        return error_set(err, "an SQLite database, but not a Tenure trace; make one with `tenure record`");
    }
    if (!check_definition(db, &plain_tables[TABLE_META], err)) return false;
    int64_t version = trace_file_integer(db, "format_version");
    if (version == 0) return error_set(err, "damaged: table meta has no format_version");
    if (version < 0 || version > TRACE_FORMAT_VERSION) {
        return error_set(err,
                         "it has format version %" PRId64 ", and this Tenure reads version %d; use the Tenure that "
                         "recorded it, or a later one",
                         version, TRACE_FORMAT_VERSION);
    }
    for (int table = 0; table < FIRST_PACKED_TABLE; table++) {
        if (!check_definition(db, &plain_tables[table], err)) return false;
    }
    for (int table = 0; application == SNAPSHOT_APPLICATION_ID && table < SNAPSHOT_TABLE_COUNT; table++) {
        if (!check_definition(db, &snapshot_tables[table], err)) return false;
    }
    return true;
}

bool trace_file_check_has_events(sqlite3 *db, Error *err) {
    return !trace_file_integer(db, "light") ||
           error_set(err, "it is a light trace, which holds only inputs; write the full one with "
                          "`tenure replay TRACE -o full.trace`");
}

static uint64_t hash_value(sqlite3_value *value, uint64_t hash) {
    int type = sqlite3_value_type(value);
    hash += (uint64_t)type;
    if (type == SQLITE_TEXT || type == SQLITE_BLOB) {
        const void *bytes = sqlite3_value_blob(value);
        return XXH3_64bits_withSeed(bytes, (size_t)sqlite3_value_bytes(value), hash);
    }
    if (type == SQLITE_FLOAT) {
        double real = sqlite3_value_double(value);
        return XXH3_64bits_withSeed(&real, sizeof real, hash);
    }
    int64_t integer = sqlite3_value_int64(value);
    return XXH3_64bits_withSeed(&integer, sizeof integer, hash);
}

static bool table_checksum(sqlite3 *db, const char *table, int64_t *checksum, Error *err) {
    sqlite3_stmt *rows = database_prepare(db, err, "SELECT * FROM main.%s NOT INDEXED", table);
    if (!rows) return false;
    uint64_t hash = 1;
    int columns = sqlite3_column_count(rows);
    while (sqlite3_step(rows) == SQLITE_ROW) {
        for (int column = 0; column < columns; column++) hash = hash_value(sqlite3_column_value(rows, column), hash);
    }
    *checksum = (int64_t)hash;
    return database_finish(rows, err);
}

// Chunks have checksums of their own, which are checked when a chunk is read.
static bool has_checksum(int table) { return table != TABLE_CHUNK_DATA && table != TABLE_CHECKSUMS; }

bool trace_file_seal(sqlite3 *db, Error *err) {
    for (int table = 0; table < FIRST_PACKED_TABLE; table++) {
        if (!has_checksum(table)) continue;
        const char *name = plain_tables[table].name;
        int64_t checksum = 0;
        if (!table_checksum(db, name, &checksum, err) ||
            !database_run(db, err, "INSERT INTO checksums VALUES (%Q, %lld)", name, (long long)checksum)) {
            return false;
        }
    }
    return true;
}

// A scan can be right where a look-up is wrong, so the order of the keys is checked too.
static bool check_structure(sqlite3 *db, const char *table, Error *err) {
    sqlite3_stmt *check = database_prepare(db, err, "PRAGMA main.integrity_check(%s)", table);
    if (!check) return false;
    const char *verdict = sqlite3_step(check) == SQLITE_ROW ? (const char *)sqlite3_column_text(check, 0) : NULL;
    bool ok = verdict && strcmp(verdict, "ok") == 0;
    if (!ok) error_set(err, "SQLite finds its pages malformed");
    return database_finish(check, err) && ok;
}

static bool check_checksum(sqlite3 *db, const char *table, Error *err) {
    int64_t stored = 0, actual = 0;
    sqlite3_stmt *query = database_prepare(db, err, "SELECT checksum FROM main.checksums WHERE name = %Q", table);
    if (!query_integer(query, &stored, err) || !table_checksum(db, table, &actual, err)) return false;
    return stored == actual || error_set(err, "its checksum does not match");
}

bool trace_file_check_tables(sqlite3 *db, Error *err) {
    int64_t checksums = 0;
    if (!query_integer(database_prepare(db, err, "SELECT count(*) FROM main.checksums"), &checksums, err)) {
        return error_prefix(err, "damaged: table checksums");
    }
    bool sealed = checksums > 0 || trace_file_integer(db, "complete") != 0;
    for (int table = 0; table < FIRST_PACKED_TABLE; table++) {
        if (!has_checksum(table)) continue;
        const char *name = plain_tables[table].name;
        if (!check_structure(db, name, err) || (sealed && !check_checksum(db, name, err))) {
            return error_prefix(err, "damaged: table %s", name);
        }
    }
    return true;
}
