// The chunk codec. A chunk holds consecutive rows of one stream as a section for each stored column, so that a reader
// decodes only what it needs. A section is its size as a varint, then a zstd frame of the column's varints.
// A chunk of inputs is one section of plain bytes. Decoding trusts nothing that it is given.
#pragma once

#include "schemas/events.h"
#include "schemas/support/error.h"

#include <stddef.h>

enum {
    CHUNK_ROWS = 1 << 15,
    CHUNK_INPUT_BYTES = 1 << 18,
    CHUNK_KEY_SPAN = 1 << 20,  // last_key - first_key is less, so that few chunks can hold any one key
    CHUNK_MAX_BYTES = 1 << 22, // above what CHUNK_ROWS rows of noise come to
};

// A row of the table `chunks`, less its checksum.
typedef struct {
    uint64_t id, stream;
    uint64_t first_row, rows;       // for inputs, a row is a byte
    uint64_t first_key, last_key;   // of COLUMN_KEY, or else the row numbers
    uint64_t first_time, last_time; // of COLUMN_TIME, or 0
    uint64_t base;                  // the first value of COLUMN_BASE, or 0
    uint64_t data_checksum;
} ChunkInfo;
enum { CHUNK_INFO_FIELDS = sizeof(ChunkInfo) / sizeof(uint64_t) };

typedef struct {
    const uint8_t *bytes;
    size_t size;
} Blob;

uint64_t chunk_info_checksum(const ChunkInfo *info);
uint64_t chunk_data_checksum(Blob data);

// Working memory, for one thread.
typedef struct ChunkCodec ChunkCodec;
ChunkCodec *chunk_codec_create(void);
void chunk_codec_free(ChunkCodec *codec);

// Each appends a section to the growable array `*data`. A column has at most CHUNK_ROWS values.
void chunk_encode_column(ChunkCodec *codec, const uint64_t *values, size_t count, uint32_t flags, uint8_t **data);
void chunk_encode_bytes(ChunkCodec *codec, const uint8_t *bytes, size_t size, uint8_t **data);
// Writes the set of the values, which are small, to the empty growable array `*members`, with its own checksum.
void chunk_encode_members(ChunkCodec *codec, uint64_t chunk_id, const uint64_t *values, size_t count,
                          uint8_t **members);

// Each fills exactly info->rows values or bytes. `column` is a stored one.
bool chunk_decode_column(ChunkCodec *codec, const ChunkInfo *info, Blob data, int column, uint64_t *values, Error *err);
bool chunk_decode_bytes(ChunkCodec *codec, const ChunkInfo *info, Blob data, uint8_t *bytes, Error *err);
// `values` has room for CHUNK_ROWS.
bool chunk_decode_members(ChunkCodec *codec, uint64_t chunk_id, Blob members, uint64_t *values, size_t *count,
                          Error *err);
