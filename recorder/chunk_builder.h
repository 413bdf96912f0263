// The next chunk of one stream, encoded as its rows come.
#pragma once

#include "recorder/digest.h"
#include "recorder/ring.h"

// Zero it, and set info.stream.
typedef struct {
    ChunkInfo info; // of the rows so far
    ColumnEncoder columns[STREAM_MAX_COLUMNS];
    uint64_t *members;
} ChunkBuilder;

// What is stored for a chunk. The arrays are growable, and the caller's to reuse and free.
typedef struct {
    ChunkInfo info;
    uint8_t *data, *members;
} EncodedChunk;

// Adds rows from the start of a batch, and their replayed columns to the digest. Returns how many, which is less than
// all if the chunk must be finished first: it is full, or the next key does not follow on.
uint64_t chunk_builder_add(ChunkBuilder *builder, Batch batch, Digest *digest);
// Empties a builder that has rows.
void chunk_builder_finish(ChunkBuilder *builder, ChunkCodec *codec, uint64_t id, EncodedChunk *chunk);
void chunk_builder_free(ChunkBuilder *builder);
