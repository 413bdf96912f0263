// The chunk codec. A chunk holds consecutive rows of one stream as a section for each stored column, so that a reader
// decodes only what it needs. A section is its size as a varint, then a zstd frame of the column's varints.
// A chunk of inputs is one section of plain bytes. Decoding trusts nothing that it is given.
#pragma once

#include "schemas/events.h"
#include "support/error.h"

#include <stddef.h>

enum {
    CHUNK_ROWS = 1 << 15,
    CHUNK_INPUT_BYTES = 1 << 18,
    CHUNK_KEY_SPAN = 1 << 20,            // last_key - first_key is less, so that few chunks can hold any one key
    SECTION_MAX_BYTES = 10 * CHUNK_ROWS, // before compression
    CHUNK_MAX_BYTES = 1 << 22,           // above what CHUNK_ROWS rows of noise come to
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

// Appends a section to the growable array `*data`. `size` is at most SECTION_MAX_BYTES.
void chunk_encode_bytes(ChunkCodec *codec, const uint8_t *bytes, size_t size, uint8_t **data);

// The varints of a column, as its values come. All zero is empty.
typedef struct {
    uint8_t *bytes; // growable array
    uint64_t reference;
} ColumnEncoder;

// A column takes at most CHUNK_ROWS values.
void column_encoder_add(ColumnEncoder *column, const uint64_t *values, size_t count, uint32_t flags);
// Appends its section, and empties it for the next chunk.
void column_encoder_finish(ColumnEncoder *column, ChunkCodec *codec, uint8_t **data);

// Adds at most CHUNK_ROWS small values to a set, which is a growable array of bits.
void members_add(uint64_t **set, const uint64_t *values, size_t count);
// Moves the set into the empty growable array `*members`, with a checksum of its own.
void members_finish(uint64_t *set, ChunkCodec *codec, uint64_t chunk_id, uint8_t **members);

// Decompresses the section with this index into at most `room` bytes.
bool chunk_decode_section(ChunkCodec *codec, Blob data, int index, uint8_t *out, size_t room, size_t *size, Error *err);
// Each fills exactly info->rows values or bytes. `column` is a stored one.
bool chunk_decode_column(ChunkCodec *codec, const ChunkInfo *info, Blob data, int column, uint64_t *values, Error *err);
bool chunk_decode_bytes(ChunkCodec *codec, const ChunkInfo *info, Blob data, uint8_t *bytes, Error *err);
// `values` has room for CHUNK_ROWS.
bool chunk_decode_members(ChunkCodec *codec, uint64_t chunk_id, Blob members, uint64_t *values, size_t *count,
                          Error *err);
