// Trace chunks, as a stranger could forge them: with every checksum right. The input is a list of chunks, each a
// ChunkHeader and its sections. They go into an empty trace, and every virtual table is queried.
// No table serves the inputs, so a chunk of that stream stands for a segment of a packed table.
#include "analyzer/trace/virtual_tables.h"
#include "schemas/segment.h"
#include "schemas/tables.h"
#include "support/containers.h"
#include "support/fatal.h"

#include <string.h>

typedef struct {
    uint8_t stream, rows, first_key, key_span, first_time, time_span;
    uint8_t is_packed; // then each section is a length byte and varints, which get a valid zstd frame
    uint8_t size;
} ChunkHeader;

static const char *const queries[] = {
    "SELECT * FROM objects",
    "SELECT * FROM objects WHERE class = 'A' AND birth_tick > 2 AND birth_bytes < 900",
    "SELECT * FROM promotions p JOIN objects o ON o.id = p.object_id WHERE gc_id < 9",
    "SELECT * FROM objects o LEFT JOIN lock_events e ON e.object_id = o.id LEFT JOIN moves m ON m.object_id = o.id",
    "SELECT * FROM switches WHERE tick > 1",
    "SELECT * FROM frames",
    "SELECT * FROM stack_sums",
};

static ChunkCodec *codec;

static uint8_t *chunk_bytes(const ChunkHeader *header, const uint8_t *at) {
    uint8_t *data = NULL;
    if (header->size == 0) return NULL;
    if (!(header->is_packed & 1)) return memcpy(arraddnptr(data, header->size), at, header->size);
    for (const uint8_t *end = at + header->size; at < end && *at < end - at; at += 1 + *at) {
        chunk_encode_bytes(codec, at + 1, *at, &data);
    }
    return data;
}

static void add_chunk(sqlite3 *db, ChunkInfo info, const uint8_t *data) {
    Error err;
    info.data_checksum = chunk_data_checksum((Blob){data, arrlenu(data)});
    uint64_t fields[CHUNK_INFO_FIELDS + 1];
    memcpy(fields, &info, sizeof info);
    fields[CHUNK_INFO_FIELDS] = chunk_info_checksum(&info);
    sqlite3_stmt *insert = database_prepare_insert(db, "chunks", COUNT_OF(fields), &err);
    for (int i = 0; i <= CHUNK_INFO_FIELDS; i++) sqlite3_bind_int64(insert, i + 1, (int64_t)fields[i]);
    sqlite3_step(insert);
    sqlite3_finalize(insert);

    uint8_t *members = NULL;
    uint64_t *set = NULL;
    members_add(&set, (const uint64_t[]){1, info.rows}, 2);
    members_finish(set, codec, info.id, &members);
    arrfree(set);
    insert = database_prepare_insert(db, "chunk_data", 3, &err);
    sqlite3_bind_int64(insert, 1, (int64_t)info.id);
    sqlite3_bind_blob(insert, 2, members, (int)arrlen(members), SQLITE_STATIC);
    sqlite3_bind_blob(insert, 3, data, (int)arrlen(data), SQLITE_STATIC);
    sqlite3_step(insert);
    sqlite3_finalize(insert);
    arrfree(members);
}

static void add_segment(sqlite3 *db, const char *table, uint64_t rows, const uint8_t *data) {
    Error err;
    sqlite3_stmt *insert = database_prepare_insert(db, "segments", 5, &err);
    sqlite3_bind_text(insert, 2, table, -1, SQLITE_STATIC);
    sqlite3_bind_int64(insert, 3, (int64_t)rows);
    sqlite3_bind_int64(insert, 4, (int64_t)segment_checksum(table, rows, (Blob){data, arrlenu(data)}));
    sqlite3_bind_blob(insert, 5, data, (int)arrlen(data), SQLITE_STATIC);
    sqlite3_step(insert);
    sqlite3_finalize(insert);
}

static void add_chunks(sqlite3 *db, const uint8_t *at, const uint8_t *end) {
    uint64_t rows[STREAM_COUNT] = {0};
    for (uint64_t id = 1; id <= 16 && (size_t)(end - at) > sizeof(ChunkHeader); id++) {
        ChunkHeader header;
        memcpy(&header, at, sizeof header);
        at += sizeof header;
        if (header.size > end - at) header.size = (uint8_t)(end - at);
        StreamId stream = (StreamId)(header.stream % STREAM_COUNT);
        bool is_keyed = stream_column_with(stream, COLUMN_KEY) >= 0;
        ChunkInfo info = {.id = id, .stream = stream, .first_row = rows[stream] + 1, .rows = header.rows};
        info.first_key = is_keyed ? header.first_key : info.first_row;
        info.last_key = info.first_key + (is_keyed ? header.key_span : info.rows - 1);
        info.first_time = info.base = header.first_time;
        info.last_time = info.first_time + header.time_span;
        uint8_t *data = chunk_bytes(&header, at);
        if (stream == STREAM_INPUTS) {
            add_segment(db,
                        plain_tables[FIRST_PACKED_TABLE + header.first_key % (TABLE_COUNT - FIRST_PACKED_TABLE)].name,
                        header.rows, data);
        } else {
            add_chunk(db, info, data);
        }
        arrfree(data);
        rows[stream] += info.rows;
        at += header.size;
    }
}

static sqlite3 *empty_trace(void) {
    static const TableId needed[] = {TABLE_CLASSES, TABLE_SEGMENTS, TABLE_CHUNKS, TABLE_CHUNK_DATA};
    sqlite3 *db = NULL;
    Error err;
    sqlite3_open(":memory:", &db);
    for (size_t i = 0; i < COUNT_OF(needed); i++) {
        database_run(db, &err, "CREATE TABLE %s %s", plain_tables[needed[i]].name, plain_tables[needed[i]].definition);
    }
    database_run(db, &err, "INSERT INTO classes (id, name) VALUES (1, 'A')");
    return db;
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size) {
    if (!codec) codec = chunk_codec_create();
    sqlite3 *db = empty_trace();
    add_chunks(db, input, input + size);
    Error err;
    if (virtual_tables_add(db, NULL, &err)) {
        for (size_t i = 0; i < COUNT_OF(queries); i++) database_run(db, &err, "%s", queries[i]);
    }
    sqlite3_close(db);
    return 0;
}
