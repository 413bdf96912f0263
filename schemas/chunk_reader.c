#include "schemas/chunk_reader.h"

#include "support/containers.h"

#include <inttypes.h>
#include <string.h>

bool chunk_damaged(const ChunkInfo *info, Error *err) {
    return error_prefix(err, "damaged: chunk %" PRIu64 " (%s rows %" PRIu64 " to %" PRIu64 ")", info->id,
                        stream_info[info->stream].noun, info->first_row, info->first_row + info->rows - 1);
}

uint64_t chunk_reader_rows(const ChunkReader *reader, StreamId stream) {
    const ChunkInfo *chunks = reader->chunks[stream];
    return arrlenu(chunks) ? arrlast(chunks).first_row + arrlast(chunks).rows - 1 : 0;
}

static bool is_well_formed(const ChunkReader *reader, const ChunkInfo *info) {
    if (info->id == 0 || info->stream >= STREAM_COUNT) return false;
    StreamId stream = (StreamId)info->stream;
    uint64_t max_rows = stream == STREAM_INPUTS ? CHUNK_INPUT_BYTES : CHUNK_ROWS;
    if (info->rows == 0 || info->rows > max_rows) return false;
    if (info->first_row != chunk_reader_rows(reader, stream) + 1) return false;
    if (stream_column_with(stream, COLUMN_KEY) < 0) {
        return info->first_key == info->first_row && info->last_key == info->first_row + info->rows - 1;
    }
    return info->first_key <= info->last_key && info->last_key <= INT64_MAX &&
           info->last_key - info->first_key < CHUNK_KEY_SPAN;
}

static bool add_index_row(ChunkReader *reader, sqlite3_stmt *row, Error *err) {
    uint64_t fields[CHUNK_INFO_FIELDS];
    for (int i = 0; i < CHUNK_INFO_FIELDS; i++) fields[i] = (uint64_t)sqlite3_column_int64(row, i);
    ChunkInfo info;
    memcpy(&info, fields, sizeof info);
    if (chunk_info_checksum(&info) != (uint64_t)sqlite3_column_int64(row, CHUNK_INFO_FIELDS)) {
        return error_set(err, "the checksum of row %" PRIu64 " does not match", info.id);
    }
    if (!is_well_formed(reader, &info)) return error_set(err, "row %" PRIu64 " does not fit the others", info.id);
    arrput(reader->chunks[info.stream], info);
    return true;
}

bool chunk_reader_open(ChunkReader *reader, sqlite3 *db, Error *err) {
    *reader = (ChunkReader){.db = db, .codec = chunk_codec_create()};
    sqlite3_stmt *rows = database_prepare(db, err, "SELECT * FROM main.chunks ORDER BY id");
    bool ok = rows != NULL;
    while (ok && sqlite3_step(rows) == SQLITE_ROW) ok = add_index_row(reader, rows, err);
    return (rows && database_finish(rows, err) && ok) || error_prefix(err, "damaged: table chunks");
}

void chunk_reader_close(ChunkReader *reader) {
    for (int stream = 0; stream < STREAM_COUNT; stream++) arrfree(reader->chunks[stream]);
    if (reader->codec) chunk_codec_free(reader->codec);
    arrfree(reader->data);
}

const ChunkInfo *chunk_reader_find(const ChunkReader *reader, StreamId stream, uint64_t row) {
    const ChunkInfo *chunks = reader->chunks[stream];
    size_t low = 0, high = arrlenu(chunks);
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (row < chunks[middle].first_row) {
            high = middle;
        } else if (row - chunks[middle].first_row >= chunks[middle].rows) {
            low = middle + 1;
        } else {
            return &chunks[middle];
        }
    }
    return NULL;
}

static Blob loaded(const ChunkReader *reader) { return (Blob){reader->data, arrlenu(reader->data)}; }

static bool read_open_blob(ChunkReader *reader, sqlite3_blob *blob, Error *err) {
    int size = sqlite3_blob_bytes(blob);
    if (size <= 0 || size > CHUNK_MAX_BYTES) return error_set(err, "it claims %d bytes", size);
    arrsetlen(reader->data, (size_t)size);
    return sqlite3_blob_read(blob, reader->data, size, 0) == SQLITE_OK || database_error(reader->db, err);
}

static bool read_blob(ChunkReader *reader, const ChunkInfo *info, const char *column, Error *err) {
    reader->data_id = 0;
    sqlite3_blob *blob = NULL;
    if (sqlite3_blob_open(reader->db, "main", "chunk_data", column, (int64_t)info->id, 0, &blob) != SQLITE_OK) {
        return database_error(reader->db, err);
    }
    bool ok = read_open_blob(reader, blob, err);
    sqlite3_blob_close(blob);
    return ok;
}

static bool load(ChunkReader *reader, const ChunkInfo *info, Error *err) {
    if (reader->data_id == info->id) return true;
    reader->reads++;
    if (!read_blob(reader, info, "data", err)) return false;
    if (chunk_data_checksum(loaded(reader)) != info->data_checksum)
        return error_set(err, "its checksum does not match");
    reader->data_id = info->id;
    return true;
}

bool chunk_check_all(ChunkReader *reader, Error *err) {
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        const ChunkInfo *chunks = reader->chunks[stream];
        for (size_t i = 0; i < arrlenu(chunks); i++) {
            if (!load(reader, &chunks[i], err)) return chunk_damaged(&chunks[i], err);
        }
    }
    return true;
}

bool chunk_read_column(ChunkReader *reader, const ChunkInfo *info, int column, uint64_t *values, Error *err) {
    return (load(reader, info, err) && chunk_decode_column(reader->codec, info, loaded(reader), column, values, err)) ||
           chunk_damaged(info, err);
}

bool chunk_read_bytes(ChunkReader *reader, const ChunkInfo *info, uint8_t *bytes, Error *err) {
    return (load(reader, info, err) && chunk_decode_bytes(reader->codec, info, loaded(reader), bytes, err)) ||
           chunk_damaged(info, err);
}

bool chunk_read_members(ChunkReader *reader, const ChunkInfo *info, uint64_t *values, size_t *count, Error *err) {
    return (read_blob(reader, info, "members", err) &&
            chunk_decode_members(reader->codec, info->id, loaded(reader), values, count, err)) ||
           chunk_damaged(info, err);
}
