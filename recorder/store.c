#include "recorder/store.h"

#include "schemas/support/containers.h"
#include "schemas/support/fatal.h"
#include "schemas/trace_file.h"

#include <string.h>

// How long the end of a recording waits for an analyzer that is reading the trace.
enum { READER_WAIT_MILLISECONDS = 3000 };

struct Store {
    sqlite3 *db;
    sqlite3_stmt *inserts[TABLE_COUNT];
    bool failed;
    Error failure;
    uint64_t chunk_count;
    ChunkCodec *codec;
    Digest *digest;
    uint8_t *data, *members; // growable arrays: the chunk being made
    uint64_t column[CHUNK_ROWS];
};

// With a write-ahead log, a killed process leaves no half-written page, and readers never block the writer.
// Nothing is synced: a trace must outlive its process, not the machine.
Store *store_create(const char *path, Error *err) {
    sqlite3 *db = trace_file_create(path, err);
    if (!db) return NULL;
    if (!database_run(db, err, "PRAGMA journal_mode = WAL; BEGIN IMMEDIATE")) {
        sqlite3_close(db);
        Error ignored;
        trace_file_remove(path, &ignored);
        return NULL;
    }
    Store *store = NEW(Store);
    store->db = db;
    store->codec = chunk_codec_create();
    store->digest = digest_create();
    return store;
}

void store_close(Store *store) {
    for (int table = 0; table < TABLE_COUNT; table++) sqlite3_finalize(store->inserts[table]);
    sqlite3_close(store->db);
    chunk_codec_free(store->codec);
    digest_free(store->digest);
    arrfree(store->data);
    arrfree(store->members);
    free(store);
}

// Returns NULL once the store has failed.
static sqlite3_stmt *insert_statement(Store *store, TableId table, size_t columns) {
    if (store->failed) return NULL;
    if (!store->inserts[table]) {
        store->inserts[table] =
            database_prepare_insert(store->db, plain_tables[table].name, (int)columns, &store->failure);
        store->failed = !store->inserts[table];
    }
    return store->inserts[table];
}

static void run_insert(Store *store, sqlite3_stmt *insert) {
    if (sqlite3_step(insert) != SQLITE_DONE) store->failed = !database_error(store->db, &store->failure);
    sqlite3_reset(insert);
}

void store_put(Store *store, TableId table, const Datum *values, size_t count) {
    sqlite3_stmt *insert = insert_statement(store, table, count);
    if (!insert) return;
    for (int i = 0; i < (int)count; i++) {
        switch (values[i].kind) {
        case DATUM_NULL: sqlite3_bind_null(insert, i + 1); break;
        case DATUM_INTEGER: sqlite3_bind_int64(insert, i + 1, values[i].integer); break;
        case DATUM_REAL: sqlite3_bind_double(insert, i + 1, values[i].real); break;
        case DATUM_TEXT: sqlite3_bind_text(insert, i + 1, values[i].text, -1, SQLITE_STATIC); break;
        }
    }
    run_insert(store, insert);
}

void store_clear(Store *store, TableId table) {
    if (store->failed) return;
    store->failed = !database_run(store->db, &store->failure, "DELETE FROM %s", plain_tables[table].name);
}

static void encode_column(Store *store, const Batch *batch, int column, ChunkInfo *info) {
    uint32_t flags = stream_info[batch->stream].columns[column].flags;
    uint64_t first = batch_value(batch, 0, column), last = batch_value(batch, batch->count - 1, column);
    if (flags & COLUMN_KEY) info->first_key = first, info->last_key = last;
    if (flags & COLUMN_TIME) info->first_time = first, info->last_time = last;
    if (flags & COLUMN_BASE) info->base = first;
    if (flags & COLUMN_TRANSIENT) return;

    batch_gather(batch, column, store->column);
    chunk_encode_column(store->codec, store->column, batch->count, flags, &store->data);
    if (flags & COLUMN_REPLAYED) digest_add(store->digest, batch->stream, column, store->column, batch->count);
    if (flags & COLUMN_MEMBERS)
        chunk_encode_members(store->codec, info->id, store->column, batch->count, &store->members);
}

static void insert_chunk(Store *store, const ChunkInfo *info) {
    uint64_t fields[CHUNK_INFO_FIELDS];
    memcpy(fields, info, sizeof fields);
    Datum row[CHUNK_INFO_FIELDS + 1];
    for (int i = 0; i < CHUNK_INFO_FIELDS; i++) row[i] = datum_int(fields[i]);
    row[CHUNK_INFO_FIELDS] = datum_int(chunk_info_checksum(info));
    store_put(store, TABLE_CHUNKS, row, COUNT_OF(row));

    sqlite3_stmt *insert = insert_statement(store, TABLE_CHUNK_DATA, 3);
    if (!insert) return;
    sqlite3_bind_int64(insert, 1, (int64_t)info->id);
    sqlite3_bind_blob(insert, 2, store->members, (int)arrlen(store->members), SQLITE_STATIC);
    sqlite3_bind_blob(insert, 3, store->data, (int)arrlen(store->data), SQLITE_STATIC);
    run_insert(store, insert);
}

static void write_chunk(Store *store, const Batch *batch) {
    ChunkInfo info = {.id = ++store->chunk_count,
                      .stream = batch->stream,
                      .first_row = batch->first_row,
                      .rows = batch->count,
                      .first_key = batch->first_row,
                      .last_key = batch->first_row + batch->count - 1};
    arrclear(store->data);
    arrclear(store->members);
    if (batch->stream == STREAM_INPUTS) chunk_encode_bytes(store->codec, batch->rows, batch->count, &store->data);
    for (int column = 0; column < stream_info[batch->stream].column_count; column++) {
        encode_column(store, batch, column, &info);
    }
    info.data_checksum = chunk_data_checksum((Blob){store->data, arrlenu(store->data)});
    insert_chunk(store, &info);
}

// How many rows, from the first, have keys that ascend within one chunk's span.
static uint64_t sorted_run(const Batch *batch) {
    int key = stream_column_with(batch->stream, COLUMN_KEY);
    if (key < 0) return batch->count;
    uint64_t first = batch_value(batch, 0, key), previous = first, rows = 1;
    for (; rows < batch->count; rows++) {
        uint64_t value = batch_value(batch, rows, key);
        if (value <= previous || value - first >= CHUNK_KEY_SPAN) break;
        previous = value;
    }
    return rows;
}

void store_batch(Store *store, Batch batch) {
    while (batch.count > 0) {
        Batch run = batch;
        run.count = sorted_run(&batch);
        write_chunk(store, &run);
        batch.rows = (const uint8_t *)batch.rows + run.count * ring_row_size(batch.stream);
        batch.first_row += run.count;
        batch.count -= run.count;
    }
}

DigestText store_digest(const Store *store) { return digest_text(store->digest); }
bool store_has_failed(const Store *store) { return store->failed; }

static bool run_unless_failed(Store *store, const char *sql, Error *err) {
    if (!store->failed) store->failed = !database_run(store->db, &store->failure, "%s", sql);
    if (store->failed) *err = store->failure;
    return !store->failed;
}

// The checkpoint keeps the main file whole, for whoever copies a killed run's trace without its log.
bool store_commit(Store *store, Error *err) {
    return run_unless_failed(store, "COMMIT; PRAGMA wal_checkpoint(PASSIVE); BEGIN IMMEDIATE", err);
}

bool store_seal(Store *store, Error *err) {
    if (!store->failed) store->failed = !trace_file_seal(store->db, &store->failure);
    sqlite3_busy_timeout(store->db, READER_WAIT_MILLISECONDS);
    if (!run_unless_failed(store, "COMMIT; PRAGMA wal_checkpoint(TRUNCATE)", err)) return false;
    // While a reader holds on, the log has to stay beside the trace, which is complete all the same.
    return database_run(store->db, err, "PRAGMA journal_mode = DELETE") || sqlite3_errcode(store->db) == SQLITE_BUSY;
}
