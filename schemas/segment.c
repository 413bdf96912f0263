#include "schemas/segment.h"

#include "schemas/support/containers.h"
#include "schemas/support/fatal.h"
#include "schemas/tables.h"
#include "schemas/varint.h"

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
    sqlite3 *db;
    ChunkCodec *codec;
    ColumnReader columns[SEGMENT_MAX_COLUMNS];
} Unpacker;

static bool bind_value(sqlite3_stmt *insert, int index, ColumnReader *column) {
    uint64_t code = 0;
    const uint8_t *at = varint_read(column->at, column->end, &code);
    if (!at) return false;
    size_t left = (size_t)(column->end - at);
    if (code >= CODE_INTEGER) {
        uint64_t value = column->reference + unzigzag(code - CODE_INTEGER);
        if (index < DELTA_COLUMNS) column->reference = value;
        sqlite3_bind_int64(insert, index + 1, (int64_t)value);
    } else if (code == CODE_REAL) {
        double real;
        if (left < sizeof real) return false;
        memcpy(&real, at, sizeof real);
        sqlite3_bind_double(insert, index + 1, real);
        at += sizeof real;
    } else if (code == CODE_TEXT) {
        size_t length = strnlen((const char *)at, left);
        if (length == left) return false;
        sqlite3_bind_text(insert, index + 1, (const char *)at, (int)length, SQLITE_STATIC);
        at += length + 1;
    } else {
        sqlite3_bind_null(insert, index + 1);
    }
    column->at = at;
    return true;
}

// `row` has the segment's rows, checksum and data.
static bool unpack_segment(Unpacker *unpacker, const char *table, sqlite3_stmt *row, sqlite3_stmt *insert, Error *err) {
    uint64_t rows = (uint64_t)sqlite3_column_int64(row, 0);
    Blob data = {.bytes = sqlite3_column_blob(row, 2)};
    data.size = (size_t)sqlite3_column_bytes(row, 2);
    if (segment_checksum(table, rows, data) != (uint64_t)sqlite3_column_int64(row, 1)) {
        return error_set(err, "the checksum of a segment does not match");
    }
    int count = sqlite3_bind_parameter_count(insert);
    for (int i = 0; i < count; i++) {
        ColumnReader *column = &unpacker->columns[i];
        size_t size = 0;
        if (!chunk_decode_section(unpacker->codec, data, i, column->bytes, sizeof column->bytes, &size, err))
            return false;
        column->at = column->bytes;
        column->end = column->bytes + size;
        column->reference = 0;
    }
    for (; rows > 0; rows--) {
        for (int i = 0; i < count; i++) {
            if (!bind_value(insert, i, &unpacker->columns[i]))
                return error_set(err, "a segment lacks %" PRIu64 " rows", rows);
        }
        if (sqlite3_step(insert) != SQLITE_DONE) return database_error(unpacker->db, err);
        sqlite3_reset(insert);
    }
    return true;
}

static sqlite3_stmt *create_table(sqlite3 *db, const Relation *table, Error *err) {
    if (!database_run(db, err, "DROP TABLE IF EXISTS temp.%s; CREATE TEMP TABLE %s %s", table->name, table->name,
                      table->definition)) {
        return NULL;
    }
    sqlite3_stmt *all = database_prepare(db, err, "SELECT * FROM temp.%s", table->name);
    if (!all) return NULL;
    int columns = sqlite3_column_count(all);
    sqlite3_finalize(all);
    return database_prepare_insert(db, table->name, columns, err);
}

static bool unpack_table(Unpacker *unpacker, const Relation *table, Error *err) {
    sqlite3_stmt *insert = create_table(unpacker->db, table, err);
    if (!insert) return false;
    sqlite3_stmt *rows = database_prepare(
        unpacker->db, err, "SELECT rows, checksum, data FROM main.segments WHERE name = %Q", table->name);
    bool ok = rows != NULL;
    while (ok && sqlite3_step(rows) == SQLITE_ROW) ok = unpack_segment(unpacker, table->name, rows, insert, err);
    sqlite3_finalize(insert);
    return (rows && database_finish(rows, err) && ok) || error_prefix(err, "damaged: table %s", table->name);
}

bool segments_unpack(sqlite3 *db, Error *err) {
    Unpacker *unpacker = NEW(Unpacker);
    unpacker->db = db;
    unpacker->codec = chunk_codec_create();
    bool ok = database_run(db, err, "PRAGMA temp.cache_size = -32768; SAVEPOINT unpack");
    for (int table = FIRST_PACKED_TABLE; ok && table < TABLE_COUNT; table++)
        ok = unpack_table(unpacker, &plain_tables[table], err);
    chunk_codec_free(unpacker->codec);
    free(unpacker);
    return ok && database_run(db, err, "RELEASE unpack");
}
