#include "analyzer/trace/strip.h"

#include "schemas/events.h"
#include "schemas/tables.h"
#include "schemas/trace_file.h"
#include "support/memory.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define FILE_NAME_OF(path) \
    "substr(" path ", 1 + length(rtrim(" path ", replace(replace(" path ", '/', ''), '\\', ''))))"

// The hashes of the outputs go with the inputs: a short secret that was printed could be found from them by trial.
static sqlite3_stmt *select_kept_rows(sqlite3 *trace, TableId table, StripOptions options, Error *err) {
    const char *name = plain_tables[table].name;
    if (table == TABLE_META) return database_prepare(trace, err, "%s", strip_meta_query);
    if (table == TABLE_THREADS && !options.keep_thread_names)
        return database_prepare(trace, err, "SELECT id, 'thread-' || id FROM main.threads");
    if (table == TABLE_CLASSES) {
        return database_prepare(trace, err,
                                "SELECT id, name, loader, instance_size, load_tick, unload_gc, super_id, " FILE_NAME_OF(
                                    "file") ", program, header_size, element_size FROM main.classes");
    }
    if (table == TABLE_CHUNKS || table == TABLE_CHUNK_DATA) {
        return database_prepare(
            trace, err, "SELECT * FROM main.%s WHERE id IN (SELECT id FROM main.chunks WHERE stream NOT IN (%d, %d))",
            name, STREAM_INPUTS, STREAM_OUTPUTS);
    }
    return database_prepare(trace, err, "SELECT * FROM main.%s", name);
}

const char strip_meta_query[] =
    "SELECT * FROM main.meta WHERE key IN ('execution_version', 'complete', 'exit_status', 'digest', 'objects', "
    "'bytes', 'ticks', 'seed', 'start_time', 'java_version', 'tenure_version') "
    "UNION ALL SELECT column1, (SELECT " FILE_NAME_OF(
        "value") " FROM main.meta WHERE key = 'main') FROM (VALUES ('main'), ('command')) "
                 "UNION ALL VALUES ('stripped', 1), ('input_bytes', 0)";

static bool insert_rows(sqlite3_stmt *rows, sqlite3 *copy, TableId table, Error *err) {
    int columns = sqlite3_column_count(rows);
    sqlite3_stmt *insert = database_prepare_insert(copy, plain_tables[table].name, columns, err);
    if (!insert) return false;
    while (sqlite3_step(rows) == SQLITE_ROW) {
        for (int i = 0; i < columns; i++) sqlite3_bind_value(insert, i + 1, sqlite3_column_value(rows, i));
        if (sqlite3_step(insert) != SQLITE_DONE) break;
        sqlite3_reset(insert);
    }
    return database_finish(insert, err);
}

static bool copy_table(sqlite3 *trace, sqlite3 *copy, TableId table, StripOptions options, Error *err) {
    sqlite3_stmt *rows = select_kept_rows(trace, table, options, err);
    if (!rows) return false;
    bool ok = insert_rows(rows, copy, table, err);
    return database_finish(rows, err) && ok;
}

static bool write_copy(sqlite3 *trace, const char *path, StripOptions options, Error *err) {
    sqlite3 *copy = trace_file_create(path, err);
    if (!copy) return false;
    bool ok = database_run(copy, err, "BEGIN");
    for (TableId table = 0; ok && table < FIRST_PACKED_TABLE; table++) {
        if (table != TABLE_CHECKSUMS) ok = copy_table(trace, copy, table, options, err);
    }
    ok = ok && trace_file_seal(copy, err) && database_run(copy, err, "COMMIT");
    sqlite3_close(copy);
    if (!ok) unlink(path);
    return ok;
}

bool strip_copy(sqlite3 *trace, const char *path, StripOptions options, Error *err) {
    struct stat existing;
    if (!options.overwrite || lstat(path, &existing) != 0) return write_copy(trace, path, options, err);
    // The file to replace may be the trace itself, so it goes only when the copy is whole.
    char *draft = text_format("%s.%d.tmp", path, (int)getpid());
    bool ok = write_copy(trace, draft, options, err);
    if (ok && !(trace_file_remove(path, err) && (rename(draft, path) == 0 || error_set(err, "%s", strerror(errno))))) {
        unlink(draft);
        ok = false;
    }
    free(draft);
    return ok;
}
