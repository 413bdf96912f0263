// Reads the chunks of an open trace, and checks each against its checksum. A message says which chunk is damaged.
#pragma once

#include "schemas/chunk.h"
#include "schemas/sqlite.h"

typedef struct {
    sqlite3 *db;
    ChunkInfo *chunks[STREAM_COUNT]; // growable arrays, in row order, with no gaps; callers may read them
    uint64_t reads;                  // of a chunk's data from the file
    ChunkCodec *codec;
    uint8_t *data; // growable array: the chunk read last
    uint64_t data_id;
} ChunkReader;

// Loads the index. Call chunk_reader_close whether or not it fails. The caller keeps `db`.
bool chunk_reader_open(ChunkReader *reader, sqlite3 *db, Error *err);
void chunk_reader_close(ChunkReader *reader);

uint64_t chunk_reader_rows(const ChunkReader *reader, StreamId stream);
// The chunk that holds a row, or NULL.
const ChunkInfo *chunk_reader_find(const ChunkReader *reader, StreamId stream, uint64_t row);

// As the decoders of chunk.h.
bool chunk_read_column(ChunkReader *reader, const ChunkInfo *info, int column, uint64_t *values, Error *err);
bool chunk_read_bytes(ChunkReader *reader, const ChunkInfo *info, uint8_t *bytes, Error *err);
bool chunk_read_members(ChunkReader *reader, const ChunkInfo *info, uint64_t *values, size_t *count, Error *err);
// Checks every chunk, without decoding any.
bool chunk_check_all(ChunkReader *reader, Error *err);

// Puts the chunk's place in front of the message. Returns false.
bool chunk_damaged(const ChunkInfo *info, Error *err);
