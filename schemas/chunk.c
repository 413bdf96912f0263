#include "schemas/chunk.h"

#include "schemas/varint.h"
#include "support/containers.h"
#include "support/fatal.h"

#include <string.h>
#include <xxhash.h>
#include <zstd.h>

enum { COMPRESSION_LEVEL = 1, LEAST_ANCHOR = 256 };
_Static_assert(CHUNK_INPUT_BYTES <= SECTION_MAX_BYTES && CHUNK_ROWS * VARINT_MAX_BYTES <= SECTION_MAX_BYTES,
               "a section must hold any chunk's");

struct ChunkCodec {
    ZSTD_CCtx *compressor;
    ZSTD_DCtx *decompressor;
    uint8_t packed[SECTION_MAX_BYTES];
    uint8_t compressed[ZSTD_COMPRESSBOUND(SECTION_MAX_BYTES)];
};

uint64_t chunk_info_checksum(const ChunkInfo *info) { return XXH3_64bits(info, sizeof *info); }
uint64_t chunk_data_checksum(Blob data) { return XXH3_64bits(data.bytes, data.size); }

ChunkCodec *chunk_codec_create(void) {
    ChunkCodec *codec = NEW(ChunkCodec);
    codec->compressor = ZSTD_createCCtx();
    codec->decompressor = ZSTD_createDCtx();
    if (!codec->compressor || !codec->decompressor) fatal("out of memory for zstd");
    return codec;
}

void chunk_codec_free(ChunkCodec *codec) {
    ZSTD_freeCCtx(codec->compressor);
    ZSTD_freeDCtx(codec->decompressor);
    free(codec);
}

static void append(uint8_t **data, const void *bytes, size_t size) { memcpy(arraddnptr(*data, size), bytes, size); }

void chunk_encode_bytes(ChunkCodec *codec, const uint8_t *bytes, size_t size, uint8_t **data) {
    ASSERT(size <= SECTION_MAX_BYTES, "a section of %zu bytes", size);
    size_t stored = ZSTD_compressCCtx(codec->compressor, codec->compressed, sizeof codec->compressed, bytes, size,
                                      COMPRESSION_LEVEL);
    if (ZSTD_isError(stored)) fatal("zstd: %s", ZSTD_getErrorName(stored));
    uint8_t header[VARINT_MAX_BYTES];
    append(data, header, (size_t)(varint_write(header, stored) - header));
    append(data, codec->compressed, stored);
}

// Objects that die together have lifetimes that differ only by what was allocated between their births.
static inline uint64_t anchored(uint64_t value, uint64_t *anchor) {
    if (value < LEAST_ANCHOR) return value << 1;
    uint64_t distance = zigzag(value - *anchor);
    *anchor = value;
    return distance < value / 4 ? distance << 1 | 1 : value << 1;
}

static inline uint64_t unanchored(uint64_t code, uint64_t *anchor) {
    uint64_t value = code & 1 ? *anchor + unzigzag(code >> 1) : code >> 1;
    if (value >= LEAST_ANCHOR) *anchor = value;
    return value;
}

void column_encoder_add(ColumnEncoder *column, const uint64_t *values, size_t count, uint32_t flags) {
    size_t most = count * VARINT_MAX_BYTES;
    uint8_t *end = arraddnptr(column->bytes, most);
    uint64_t reference = column->reference;
    if (flags & COLUMN_DELTA) {
        for (size_t i = 0; i < count; reference = values[i++]) end = varint_write(end, zigzag(values[i] - reference));
    } else if (flags & COLUMN_ANCHORED) {
        for (size_t i = 0; i < count; i++) end = varint_write(end, anchored(values[i], &reference));
    } else {
        for (size_t i = 0; i < count; i++) end = varint_write(end, values[i]);
    }
    column->reference = reference;
    arrsetlen(column->bytes, (size_t)(end - column->bytes));
}

void column_encoder_finish(ColumnEncoder *column, ChunkCodec *codec, uint8_t **data) {
    chunk_encode_bytes(codec, column->bytes, arrlenu(column->bytes), data);
    arrclear(column->bytes);
    column->reference = 0;
}

void members_add(uint64_t **set, const uint64_t *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint64_t word = values[i] / 64, bit = UINT64_C(1) << values[i] % 64;
        while (arrlenu(*set) <= word) arrput(*set, 0);
        if (!((*set)[word] & bit)) (*set)[word] |= bit;
    }
}

void members_finish(uint64_t *set, ChunkCodec *codec, uint64_t chunk_id, uint8_t **members) {
    uint8_t *end = codec->packed;
    uint64_t previous = 0;
    for (size_t word = 0; word < arrlenu(set); word++) {
        for (; set[word]; set[word] &= set[word] - 1) {
            uint64_t value = word * 64 + (uint64_t)__builtin_ctzll(set[word]);
            end = varint_write(end, value - previous);
            previous = value;
        }
    }
    chunk_encode_bytes(codec, codec->packed, (size_t)(end - codec->packed), members);
    uint64_t checksum = XXH3_64bits_withSeed(*members, arrlenu(*members), chunk_id);
    append(members, &checksum, sizeof checksum);
}

bool chunk_decode_section(ChunkCodec *codec, Blob data, int index, uint8_t *out, size_t room, size_t *size,
                          Error *err) {
    if (data.size == 0) return error_set(err, "it is empty");
    const uint8_t *at = data.bytes, *end = data.bytes + data.size;
    uint64_t stored = 0;
    for (int section = 0; section <= index; section++) {
        at = varint_read(at + stored, end, &stored);
        if (!at || stored > (size_t)(end - at)) return error_set(err, "section %d runs past its end", section);
    }
    *size = ZSTD_decompressDCtx(codec->decompressor, out, room, at, stored);
    return !ZSTD_isError(*size) || error_set(err, "zstd: %s", ZSTD_getErrorName(*size));
}

// Returns how many varints fill the bytes, or SIZE_MAX if they are malformed or more than `room`.
static size_t read_varints(const uint8_t *at, size_t size, uint64_t *values, size_t room) {
    const uint8_t *end = at + size;
    size_t count = 0;
    while (at < end && count < room) {
        if (*at < 0x80) {
            values[count++] = *at++;
        } else if (!(at = varint_read(at, end, &values[count++]))) {
            return SIZE_MAX;
        }
    }
    return at == end ? count : SIZE_MAX;
}

bool chunk_decode_column(ChunkCodec *codec, const ChunkInfo *info, Blob data, int column, uint64_t *values,
                         Error *err) {
    const ColumnInfo *columns = stream_info[info->stream].columns;
    int section = 0;
    for (int before = 0; before < column; before++) section += !(columns[before].flags & COLUMN_TRANSIENT);
    size_t size = 0;
    if (!chunk_decode_section(codec, data, section, codec->packed, sizeof codec->packed, &size, err)) return false;
    if (read_varints(codec->packed, size, values, info->rows) != info->rows) {
        return error_set(err, "column %s does not hold the rows that the index says", columns[column].name);
    }
    uint64_t reference = 0;
    if (columns[column].flags & COLUMN_DELTA) {
        for (size_t i = 0; i < info->rows; i++) values[i] = reference += unzigzag(values[i]);
    } else if (columns[column].flags & COLUMN_ANCHORED) {
        for (size_t i = 0; i < info->rows; i++) values[i] = unanchored(values[i], &reference);
    }
    return true;
}

bool chunk_decode_bytes(ChunkCodec *codec, const ChunkInfo *info, Blob data, uint8_t *bytes, Error *err) {
    size_t size = 0;
    if (!chunk_decode_section(codec, data, 0, bytes, info->rows, &size, err)) return false;
    return size == info->rows || error_set(err, "it holds %zu bytes, the index says %zu", size, (size_t)info->rows);
}

bool chunk_decode_members(ChunkCodec *codec, uint64_t chunk_id, Blob members, uint64_t *values, size_t *count,
                          Error *err) {
    uint64_t checksum = 0;
    if (members.size < sizeof checksum) return error_set(err, "its list of contexts is missing");
    members.size -= sizeof checksum;
    memcpy(&checksum, members.bytes + members.size, sizeof checksum);
    if (checksum != XXH3_64bits_withSeed(members.bytes, members.size, chunk_id)) {
        return error_set(err, "the checksum of its list of contexts does not match");
    }
    size_t size = 0;
    if (!chunk_decode_section(codec, members, 0, codec->packed, sizeof codec->packed, &size, err)) return false;
    *count = read_varints(codec->packed, size, values, CHUNK_ROWS);
    if (*count == SIZE_MAX) return error_set(err, "its list of contexts is malformed");
    for (size_t i = 1; i < *count; i++) values[i] += values[i - 1];
    return true;
}
