#include "schemas/segment.h"

#include "schemas/varint.h"
#include "support/containers.h"
#include "support/fatal.h"

#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

enum { CODE_NULL, CODE_TEXT, CODE_REAL, CODE_INTEGER };
enum { DELTA_COLUMNS = 2, TEXT_MAX_BYTES = 1 << 17, FULL_COLUMN_BYTES = SECTION_MAX_BYTES - TEXT_MAX_BYTES - 2 };

static void add_value(ColumnEncoder *column, Datum value, bool is_delta) {
    size_t length = value.kind == DATUM_TEXT ? strnlen(value.text, TEXT_MAX_BYTES) : 0;
    uint8_t *end = arraddnptr(column->bytes, length + VARINT_MAX_BYTES);
    switch (value.kind) {
    case DATUM_NULL: *end++ = CODE_NULL; break;
    case DATUM_TEXT:
        *end++ = CODE_TEXT;
        end = mempcpy(end, value.text, length);
        *end++ = '\0';
        break;
    case DATUM_REAL:
        *end++ = CODE_REAL;
        end = mempcpy(end, &value.real, sizeof value.real);
        break;
    case DATUM_INTEGER:
        end = varint_write(end, CODE_INTEGER + zigzag((uint64_t)value.integer - column->reference));
        if (is_delta) column->reference = (uint64_t)value.integer;
        break;
    }
    arrsetlen(column->bytes, (size_t)(end - column->bytes));
}

void segment_add(Segment *segment, const Datum *values, size_t count) {
    ASSERT(count <= SEGMENT_MAX_COLUMNS, "a packed row of %zu columns", count);
    segment->column_count = count;
    segment->rows++;
    for (size_t i = 0; i < count; i++) {
        add_value(&segment->columns[i], values[i], i < DELTA_COLUMNS);
        segment->is_full |= arrlenu(segment->columns[i].bytes) > FULL_COLUMN_BYTES;
    }
}

void segment_finish(Segment *segment, ChunkCodec *codec, uint8_t **data) {
    for (size_t i = 0; i < segment->column_count; i++) column_encoder_finish(&segment->columns[i], codec, data);
    segment->rows = 0;
    segment->is_full = false;
}

void segment_free(Segment *segment) {
    for (size_t i = 0; i < SEGMENT_MAX_COLUMNS; i++) arrfree(segment->columns[i].bytes);
    *segment = (Segment){0};
}

uint64_t segment_checksum(const char *table, uint64_t rows, Blob data) {
    return XXH3_64bits_withSeed(table, strlen(table), chunk_data_checksum(data) + rows);
}

typedef struct {
    const uint8_t *at, *end;
    uint64_t reference;
    uint8_t bytes[SECTION_MAX_BYTES];
} ColumnReader;

typedef struct {
    const char *table;
    int column_count;
    RowVisitor *visit;
    void *context;
    ChunkCodec *codec;
    ColumnReader columns[SEGMENT_MAX_COLUMNS];
} Unpacker;

static bool read_value(ColumnReader *column, bool is_delta, Datum *value) {
    uint64_t code = 0;
    const uint8_t *at = varint_read(column->at, column->end, &code);
    if (!at) return false;
    size_t left = (size_t)(column->end - at);
    if (code >= CODE_INTEGER) {
        *value = datum_int(column->reference + unzigzag(code - CODE_INTEGER));
        if (is_delta) column->reference = (uint64_t)value->integer;
    } else if (code == CODE_REAL) {
        if (left < sizeof value->real) return false;
        value->kind = DATUM_REAL;
        memcpy(&value->real, at, sizeof value->real);
        at += sizeof value->real;
    } else if (code == CODE_TEXT) {
        size_t length = strnlen((const char *)at, left);
        if (length == left) return false;
        *value = datum_text((const char *)at);
        at += length + 1;
    } else {
        *value = datum_null();
    }
    column->at = at;
    return true;
}

static bool fail_as_damaged(const Unpacker *unpacker, Error *err) {
    return error_prefix(err, "damaged: table %s", unpacker->table);
}

static bool decode_columns(Unpacker *unpacker, uint64_t rows, uint64_t checksum, Blob data, Error *err) {
    if (segment_checksum(unpacker->table, rows, data) != checksum)
        return error_set(err, "the checksum of a segment does not match");
    for (int i = 0; i < unpacker->column_count; i++) {
        ColumnReader *column = &unpacker->columns[i];
        size_t size = 0;
        if (!chunk_decode_section(unpacker->codec, data, i, column->bytes, sizeof column->bytes, &size, err))
            return false;
        column->at = column->bytes;
        column->end = column->bytes + size;
        column->reference = 0;
    }
    return true;
}

// `segment` has its rows, checksum and data.
static bool visit_segment(Unpacker *unpacker, sqlite3_stmt *segment, Error *err) {
    uint64_t rows = (uint64_t)sqlite3_column_int64(segment, 0);
    Blob data = {.bytes = sqlite3_column_blob(segment, 2)};
    data.size = (size_t)sqlite3_column_bytes(segment, 2);
    if (!decode_columns(unpacker, rows, (uint64_t)sqlite3_column_int64(segment, 1), data, err))
        return fail_as_damaged(unpacker, err);
    Datum row[SEGMENT_MAX_COLUMNS];
    for (; rows > 0; rows--) {
        for (int i = 0; i < unpacker->column_count; i++) {
            if (read_value(&unpacker->columns[i], i < DELTA_COLUMNS, &row[i])) continue;
            error_set(err, "a segment lacks %" PRIu64 " rows", rows);
            return fail_as_damaged(unpacker, err);
        }
        if (!unpacker->visit(unpacker->context, row, err)) return false;
    }
    return true;
}

bool segments_visit(sqlite3 *db, TableId table, int columns, RowVisitor *visit, void *context, Error *err) {
    ASSERT(columns > 0 && columns <= SEGMENT_MAX_COLUMNS, "a packed row of %d columns", columns);
    const char *name = plain_tables[table].name;
    sqlite3_stmt *segments =
        database_prepare(db, err, "SELECT rows, checksum, data FROM main.segments WHERE name = %Q ORDER BY id", name);
    if (!segments) return false;
    Unpacker *unpacker = NEW(Unpacker);
    unpacker->table = name;
    unpacker->column_count = columns;
    unpacker->visit = visit;
    unpacker->context = context;
    unpacker->codec = chunk_codec_create();
    bool ok = true;
    while (ok && sqlite3_step(segments) == SQLITE_ROW) ok = visit_segment(unpacker, segments, err);
    ok = (database_finish(segments, err) || fail_as_damaged(unpacker, err)) && ok;
    chunk_codec_free(unpacker->codec);
    free(unpacker);
    return ok;
}
