#include "recorder/snapshot_file.h"

#include "recorder/draft.h"
#include "schemas/chunk_reader.h"
#include "schemas/segment.h"
#include "schemas/trace_file.h"
#include "schemas/version.h"
#include "support/containers.h"
#include "support/fatal.h"
#include "support/string_list.h"

#include <string.h>

// One statement for many rows saves SQLite a search of the table for each.
enum { BATCH_ROWS = 64 };

typedef struct {
    sqlite3_stmt *insert_one, *insert_all;
    Datum *values; // growable array
    StringList adopted;
} Batch;

typedef struct {
    uint64_t key, value;
} ContextSite;

struct SnapshotFile {
    char *path;
    Draft *draft; // NULL once published
    sqlite3 *db;
    struct stat status;
    Batch batches[SNAPSHOT_TABLE_COUNT];
    bool failed;
    Error error;

    ChunkReader trace;
    ContextSite *sites;      // hash map
    const ChunkInfo *births; // the chunk that `contexts` is from
    uint64_t contexts[CHUNK_ROWS];
};

static bool check_replaceable(const char *path, Error *err) {
    if (lstat(path, &(struct stat){0}) != 0) return true;
    sqlite3 *db = trace_file_open(path, &(Error){{0}});
    const bool is_snapshot = db && trace_file_is_snapshot(db);
    sqlite3_close(db);
    return is_snapshot || error_set(err, "it exists and is no snapshot, so it is never replaced; name another file");
}

static sqlite3_stmt *prepare_insert(sqlite3 *db, const char *table, int columns, int rows, Error *err) {
    sqlite3_str *sql = sqlite3_str_new(db);
    sqlite3_str_appendf(sql, "INSERT OR IGNORE INTO %s VALUES (?", table);
    for (int i = 1; i < columns * rows; i++) sqlite3_str_appendall(sql, i % columns ? ", ?" : "), (?");
    return database_prepare(db, err, "%z)", sqlite3_str_finish(sql));
}

static bool create_table(sqlite3 *db, const Relation *table, Batch *batch, Error *err) {
    if (!database_run(db, err, "CREATE TABLE %s %s", table->name, table->definition)) return false;
    sqlite3_stmt *all = database_prepare(db, err, "SELECT * FROM %s", table->name);
    if (!all) return false;
    const int columns = sqlite3_column_count(all);
    sqlite3_finalize(all);
    batch->insert_one = prepare_insert(db, table->name, columns, 1, err);
    batch->insert_all = prepare_insert(db, table->name, columns, BATCH_ROWS, err);
    return batch->insert_one && batch->insert_all;
}

// It is all one transaction, since to begin another would take calls that a sealed replay has given up.
static bool create_tables(SnapshotFile *file, sqlite3 *trace, Error *err) {
    bool ok = database_run(file->db, err, "PRAGMA temp_store = MEMORY; BEGIN IMMEDIATE; PRAGMA application_id = %d",
                           SNAPSHOT_APPLICATION_ID);
    for (TableId table = 0; ok && table < FIRST_PACKED_TABLE; table++) {
        if (table != TABLE_CHECKSUMS)
            ok = database_copy_rows(trace_file_select_without_inputs(trace, table, err), file->db,
                                    plain_tables[table].name, err);
    }
    ok = ok && database_run(file->db, err, "UPDATE meta SET value = 1 WHERE key = 'stripped'") &&
         trace_file_seal(file->db, err);
    for (SnapshotTableId table = 0; ok && table < SNAPSHOT_TABLE_COUNT; table++)
        ok = create_table(file->db, &snapshot_tables[table], &file->batches[table], err);
    return ok || error_prefix(err, "cannot write");
}

static bool note_context(void *context, const Datum *row, Error *err) {
    (void)err;
    SnapshotFile *file = context;
    if (row[CONTEXT_ID].kind == DATUM_INTEGER && row[CONTEXT_SITE].kind == DATUM_INTEGER)
        hmput(file->sites, (uint64_t)row[CONTEXT_ID].integer, (uint64_t)row[CONTEXT_SITE].integer);
    return true;
}

static bool start(SnapshotFile *file, bool overwrite, sqlite3 *trace, Error *err) {
    if (!check_replaceable(file->path, err)) return false;
    file->draft = draft_start(file->path, overwrite, err);
    file->db = file->draft ? trace_file_create_private(draft_file(file->draft), err) : NULL;
    return file->db && (stat(draft_file(file->draft), &file->status) == 0 || error_set(err, "it was deleted")) &&
           create_tables(file, trace, err) && chunk_reader_open(&file->trace, trace, err) &&
           segments_visit(trace, TABLE_CONTEXTS, CONTEXT_SITE + 1, note_context, file, err);
}

// The advice of trace_file.h names the option for a trace.
static bool fail_with_path(const SnapshotFile *file, Error *err) {
    char *option = strstr(err->message, " with -o");
    if (option) *option = '\0';
    return error_prefix(err, "%s", file->path);
}

SnapshotFile *snapshot_file_create(const char *path, bool overwrite, sqlite3 *trace, Error *err) {
    SnapshotFile *file = NEW(SnapshotFile);
    file->path = text_copy(path);
    if (start(file, overwrite, trace, err)) return file;
    fail_with_path(file, err);
    snapshot_file_free(file);
    return NULL;
}

void snapshot_file_free(SnapshotFile *file) {
    for (Batch *batch = file->batches; batch < file->batches + SNAPSHOT_TABLE_COUNT; batch++) {
        sqlite3_finalize(batch->insert_one);
        sqlite3_finalize(batch->insert_all);
        arrfree(batch->values);
        string_list_free(&batch->adopted);
    }
    sqlite3_close(file->db);
    if (file->draft) draft_drop(file->draft);
    if (file->trace.db) chunk_reader_close(&file->trace);
    hmfree(file->sites);
    free(file->path);
    free(file);
}

bool snapshot_file_is(const SnapshotFile *file, const struct stat *status) {
    return status->st_dev == file->status.st_dev && status->st_ino == file->status.st_ino;
}

int snapshot_file_channel(const SnapshotFile *file) { return draft_channel(file->draft); }

RunOutline snapshot_file_outline(const SnapshotFile *file) {
    sqlite3 *trace = file->trace.db;
    sqlite3_stmt *row =
        database_prepare(trace, &(Error){{0}}, "SELECT 1 FROM occupancy WHERE moment = 'out_of_memory'");
    const RunOutline outline = {row && sqlite3_step(row) == SQLITE_ROW, !trace_file_integer(trace, "complete"),
                                (uint64_t)trace_file_integer(trace, "ticks")};
    sqlite3_finalize(row);
    return outline;
}

uint64_t snapshot_file_site(SnapshotFile *file, uint64_t object_id) {
    if (!file->births || object_id - file->births->first_row >= file->births->rows) {
        file->births = file->failed ? NULL : chunk_reader_find(&file->trace, STREAM_BIRTHS, object_id);
        if (!file->births) return 0;
        file->failed =
            !chunk_read_column(&file->trace, file->births, COLUMN_OF(BirthRow, context), file->contexts, &file->error);
    }
    return hmget(file->sites, file->contexts[object_id - file->births->first_row]);
}

static void flush(SnapshotFile *file, Batch *batch, sqlite3_stmt *insert) {
    const int count = sqlite3_bind_parameter_count(insert);
    for (ptrdiff_t first = 0; first < arrlen(batch->values) && !file->failed; first += count) {
        for (int i = 0; i < count; i++) database_bind(insert, i + 1, batch->values[first + i]);
        if (sqlite3_step(insert) != SQLITE_DONE) file->failed = !database_error(file->db, &file->error);
        sqlite3_reset(insert);
    }
    arrclear(batch->values);
    string_list_free(&batch->adopted);
}

void snapshot_file_put(SnapshotFile *file, SnapshotTableId table, const Datum *values, size_t count) {
    Batch *batch = &file->batches[table];
    ASSERT((int)count == sqlite3_bind_parameter_count(batch->insert_one), "%zu values for %s", count,
           snapshot_tables[table].name);
    memcpy(arraddnptr(batch->values, count), values, count * sizeof *values);
    if (arrlenu(batch->values) == BATCH_ROWS * count) flush(file, batch, batch->insert_all);
}

Datum snapshot_file_adopt(SnapshotFile *file, SnapshotTableId table, char *text) {
    if (text) arrput(file->batches[table].adopted, text);
    return datum_text(text);
}

bool snapshot_file_publish(SnapshotFile *file, Error *err) {
    for (Batch *batch = file->batches; batch < file->batches + SNAPSHOT_TABLE_COUNT; batch++)
        flush(file, batch, batch->insert_one);
    if (file->failed || !database_run(file->db, &file->error, "COMMIT"))
        return error_set(err, "%s: cannot write: %s", file->path, file->error.message);
    Draft *draft = file->draft;
    file->draft = NULL;
    return draft_publish(draft, err) || fail_with_path(file, err);
}
