#include "recorder/store.h"

#include "recorder/chunk_builder.h"
#include "schemas/segment.h"
#include "schemas/trace_file.h"
#include "support/containers.h"
#include "support/fatal.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

// How long the end of a recording waits for an analyzer that is reading the trace.
enum { READER_WAIT_MILLISECONDS = 3000 };

enum { PACKED_TABLE_COUNT = TABLE_COUNT - FIRST_PACKED_TABLE };

static const char *const file_suffixes[] = {"", "-wal", "-shm"};

struct Store {
    sqlite3 *db;
    StoreKind kind;
    int claim; // from trace_file_claim, or -1 if it is private
    struct stat files[COUNT_OF(file_suffixes)];
    sqlite3_stmt *inserts[FIRST_PACKED_TABLE];
    Segment segments[PACKED_TABLE_COUNT], drafts[PACKED_TABLE_COUNT];
    int64_t *written_drafts; // growable array: their ids in `segments`
    ChunkBuilder builders[STREAM_COUNT];
    bool failed;
    Error failure;
    uint64_t chunk_count, file_bytes;
    ChunkCodec *codec;
    Digest *digest;
    EncodedChunk encoded; // the last chunk, or in its `data`, the last segment
};

static int fcntl_on_open_file(int descriptor, int command, ...) {
    va_list args;
    va_start(args, command);
    void *argument = va_arg(args, void *); // or an int, or nothing: the C library's own fcntl takes it so
    va_end(args);
    if (command != F_SETLK && command != F_GETLK) return fcntl(descriptor, command, argument);
    struct flock *lock = argument;
    lock->l_pid = 0;
    return fcntl(descriptor, command == F_SETLK ? F_OFD_SETLK : F_OFD_GETLK, lock);
}

// SQLite's locks belong to the process, and are lost when any descriptor of the file is closed, as by a program that
// reads its own trace. Those of an open file are not, and other processes cannot tell the two kinds apart.
static bool make_locks_last(Error *err) {
    sqlite3_vfs *vfs = sqlite3_vfs_find(NULL);
    return vfs->xSetSystemCall(vfs, "fcntl", (sqlite3_syscall_ptr)fcntl_on_open_file) == SQLITE_OK ||
           error_set(err, "this build of SQLite cannot lock it safely");
}

// With a write-ahead log, a killed process leaves no half-written page, and readers never block the writer.
// Nothing is synced: a trace must outlive its process, not the machine.
static bool start_writing(sqlite3 *db, Error *err) {
    sqlite3_busy_timeout(db, READER_WAIT_MILLISECONDS);
    bool ok = database_uses_wal(db, "PRAGMA journal_mode = WAL", err) && database_run(db, err, "BEGIN IMMEDIATE");
    sqlite3_busy_timeout(db, 0);
    return ok || error_prefix(err, "cannot write");
}

static bool start_writing_privately(sqlite3 *db, Error *err) {
    return database_run(db, err, "PRAGMA temp_store = MEMORY; BEGIN IMMEDIATE") || error_prefix(err, "cannot write");
}

static sqlite3 *create_file(const char *path, StoreKind kind, Error *err) {
    if (kind == STORE_PRIVATE) return trace_file_create_private(path, err);
    return make_locks_last(err) ? trace_file_create(path, err) : NULL;
}

Store *store_create(const char *path, StoreKind kind, Error *err) {
    sqlite3 *db = create_file(path, kind, err);
    if (!db) return NULL;
    int claim = kind == STORE_SHARED ? trace_file_claim(path, err) : -1;
    if (!(kind == STORE_SHARED ? claim >= 0 && start_writing(db, err) : start_writing_privately(db, err))) {
        sqlite3_close(db);
        if (claim >= 0) close(claim);
        Error ignored;
        trace_file_remove(path, &ignored);
        return NULL;
    }
    Store *store = NEW(Store);
    store->db = db;
    store->kind = kind;
    store->claim = claim;
    for (size_t i = 0; i < COUNT_OF(file_suffixes); i++) {
        OWNED_TEXT name = text_format("%s%s", path, file_suffixes[i]);
        stat(name, &store->files[i]);
    }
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
    if (store->claim >= 0) close(store->claim);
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
    for (int i = 0; i < (int)count; i++) database_bind(insert, i + 1, values[i]);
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
uint64_t store_file_bytes(const Store *store) { return store->file_bytes; }
bool store_has_failed(const Store *store) { return store->failed; }

bool store_uses_file(const Store *store, const struct stat *file) {
    for (size_t i = 0; i < COUNT_OF(store->files); i++) {
        if (file->st_dev == store->files[i].st_dev && file->st_ino == store->files[i].st_ino) return true;
    }
    return false;
}

bool store_is_lost(const Store *store) {
    struct stat status;
    return store->claim >= 0 && fstat(store->claim, &status) == 0 && status.st_nlink == 0;
}

static bool run_unless_failed(Store *store, const char *sql, Error *err) {
    if (!store->failed) store->failed = !database_run(store->db, &store->failure, "%s", sql);
    if (store->failed) *err = store->failure;
    return !store->failed;
}

// The checkpoint keeps the main file whole, for whoever copies a killed run's trace without its log.
bool store_commit(Store *store, Error *err) {
    write_partial_pieces(store);
    return run_unless_failed(
        store, store->kind == STORE_PRIVATE ? "" : "COMMIT; PRAGMA wal_checkpoint(PASSIVE); BEGIN IMMEDIATE", err);
}

bool store_cut(Store *store, Error *err) {
    return store_commit(store, err) && (store->kind == STORE_SHARED || run_unless_failed(store, "COMMIT", err));
}

// A sealed process cannot ask the file system.
static void measure_file(Store *store) {
    sqlite3_stmt *size = database_prepare(store->db, &(Error){{0}},
                                          "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size");
    if (size && sqlite3_step(size) == SQLITE_ROW) store->file_bytes = (uint64_t)sqlite3_column_int64(size, 0);
    sqlite3_finalize(size);
}

bool store_seal(Store *store, Error *err) {
    write_partial_pieces(store);
    if (!store->failed) store->failed = !trace_file_seal(store->db, &store->failure);
    measure_file(store);
    if (store->kind == STORE_PRIVATE) return run_unless_failed(store, "COMMIT", err);
    sqlite3_busy_timeout(store->db, READER_WAIT_MILLISECONDS);
    if (!run_unless_failed(store, "COMMIT; PRAGMA wal_checkpoint(TRUNCATE)", err)) return false;
    // The log is removed by its name, which may be another recording's by now.
    int has_moved = false;
    sqlite3_file_control(store->db, "main", SQLITE_FCNTL_HAS_MOVED, &has_moved);
    if (has_moved) return true;
    // While a reader holds on, the log has to stay beside the trace, which is complete all the same.
    return database_run(store->db, err, "PRAGMA journal_mode = DELETE") || sqlite3_errcode(store->db) == SQLITE_BUSY;
}
