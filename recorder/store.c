#include "recorder/store.h"

#include "recorder/chunk_builder.h"
#include "schemas/segment.h"
#include "schemas/support/containers.h"
#include "schemas/support/fatal.h"
#include "schemas/trace_file.h"

#include <string.h>

// How long the end of a recording waits for an analyzer that is reading the trace.
enum { READER_WAIT_MILLISECONDS = 3000 };

enum { PACKED_TABLE_COUNT = TABLE_COUNT - FIRST_PACKED_TABLE };

struct Store {
    sqlite3 *db;
    sqlite3_stmt *inserts[FIRST_PACKED_TABLE];
    Segment segments[PACKED_TABLE_COUNT], drafts[PACKED_TABLE_COUNT];
    int64_t *written_drafts; // growable array: their ids in `segments`
    ChunkBuilder builders[STREAM_COUNT];
    bool failed;
    Error failure;
    uint64_t chunk_count;
    ChunkCodec *codec;
    Digest *digest;
    EncodedChunk encoded; // the last chunk, or in its `data`, the last segment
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
    for (StreamId stream = 0; stream < STREAM_COUNT; stream++) store->builders[stream].info.stream = stream;
    return store;
}

void store_close(Store *store) {
    for (int table = 0; table < FIRST_PACKED_TABLE; table++) sqlite3_finalize(store->inserts[table]);
    for (int i = 0; i < PACKED_TABLE_COUNT; i++) {
        segment_free(&store->segments[i]);
        segment_free(&store->drafts[i]);
    }
    arrfree(store->written_drafts);
    for (int stream = 0; stream < STREAM_COUNT; stream++) chunk_builder_free(&store->builders[stream]);
    sqlite3_close(store->db);
    chunk_codec_free(store->codec);
    digest_free(store->digest);
    arrfree(store->encoded.data);
    arrfree(store->encoded.members);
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

static void insert_row(Store *store, TableId table, const Datum *values, size_t count) {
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

static void write_segment(Store *store, TableId table, Segment *segment) {
    const char *name = plain_tables[table].name;
    uint64_t rows = segment->rows;
    if (rows == 0) return;
    arrclear(store->encoded.data);
    segment_finish(segment, store->codec, &store->encoded.data);
    Blob data = {store->encoded.data, arrlenu(store->encoded.data)};
    sqlite3_stmt *insert = insert_statement(store, TABLE_SEGMENTS, 5);
    if (!insert) return;
    sqlite3_bind_text(insert, 2, name, -1, SQLITE_STATIC);
    sqlite3_bind_int64(insert, 3, (int64_t)rows);
    sqlite3_bind_int64(insert, 4, (int64_t)segment_checksum(name, rows, data));
    sqlite3_bind_blob(insert, 5, data.bytes, (int)data.size, SQLITE_STATIC);
    run_insert(store, insert);
    if (segment == &store->drafts[table - FIRST_PACKED_TABLE])
        arrput(store->written_drafts, sqlite3_last_insert_rowid(store->db));
}

static void add_to_segment(Store *store, TableId table, Segment *segment, const Datum *values, size_t count) {
    segment_add(segment, values, count);
    if (segment->is_full) write_segment(store, table, segment);
}

void store_put(Store *store, TableId table, const Datum *values, size_t count) {
    if (table < FIRST_PACKED_TABLE) {
        insert_row(store, table, values, count);
    } else {
        add_to_segment(store, table, &store->segments[table - FIRST_PACKED_TABLE], values, count);
    }
}

void store_put_draft(Store *store, TableId table, const Datum *values, size_t count) {
    add_to_segment(store, table, &store->drafts[table - FIRST_PACKED_TABLE], values, count);
}

void store_drop_drafts(Store *store) {
    for (int i = 0; i < PACKED_TABLE_COUNT; i++) segment_free(&store->drafts[i]);
    for (size_t i = 0; i < arrlenu(store->written_drafts) && !store->failed; i++) {
        store->failed = !database_run(store->db, &store->failure, "DELETE FROM segments WHERE id = %lld",
                                      (long long)store->written_drafts[i]);
    }
    arrclear(store->written_drafts);
}

static void write_chunk(Store *store, StreamId stream) {
    if (store->builders[stream].info.rows == 0) return;
    const EncodedChunk *chunk = &store->encoded;
    chunk_builder_finish(&store->builders[stream], store->codec, ++store->chunk_count, &store->encoded);
    uint64_t fields[CHUNK_INFO_FIELDS];
    memcpy(fields, &chunk->info, sizeof fields);
    Datum row[CHUNK_INFO_FIELDS + 1];
    for (int i = 0; i < CHUNK_INFO_FIELDS; i++) row[i] = datum_int(fields[i]);
    row[CHUNK_INFO_FIELDS] = datum_int(chunk_info_checksum(&chunk->info));
    insert_row(store, TABLE_CHUNKS, row, COUNT_OF(row));

    sqlite3_stmt *insert = insert_statement(store, TABLE_CHUNK_DATA, 3);
    if (!insert) return;
    sqlite3_bind_int64(insert, 1, (int64_t)chunk->info.id);
    sqlite3_bind_blob(insert, 2, chunk->members, (int)arrlen(chunk->members), SQLITE_STATIC);
    sqlite3_bind_blob(insert, 3, chunk->data, (int)arrlen(chunk->data), SQLITE_STATIC);
    run_insert(store, insert);
}

void store_batch(Store *store, Batch batch) {
    while (batch.count > 0) {
        uint64_t added = chunk_builder_add(&store->builders[batch.stream], batch, store->digest);
        if (added < batch.count) write_chunk(store, batch.stream);
        batch.rows = (const uint8_t *)batch.rows + added * ring_row_size(batch.stream);
        batch.first_row += added;
        batch.count -= added;
    }
}

static void write_partial_pieces(Store *store) {
    for (StreamId stream = 0; stream < STREAM_COUNT; stream++) write_chunk(store, stream);
    for (TableId table = FIRST_PACKED_TABLE; table < TABLE_COUNT; table++) {
        write_segment(store, table, &store->segments[table - FIRST_PACKED_TABLE]);
        write_segment(store, table, &store->drafts[table - FIRST_PACKED_TABLE]);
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
    write_partial_pieces(store);
    return run_unless_failed(store, "COMMIT; PRAGMA wal_checkpoint(PASSIVE); BEGIN IMMEDIATE", err);
}

bool store_seal(Store *store, Error *err) {
    write_partial_pieces(store);
    if (!store->failed) store->failed = !trace_file_seal(store->db, &store->failure);
    sqlite3_busy_timeout(store->db, READER_WAIT_MILLISECONDS);
    if (!run_unless_failed(store, "COMMIT; PRAGMA wal_checkpoint(TRUNCATE)", err)) return false;
    // While a reader holds on, the log has to stay beside the trace, which is complete all the same.
    return database_run(store->db, err, "PRAGMA journal_mode = DELETE") || sqlite3_errcode(store->db) == SQLITE_BUSY;
}
