#include "recorder/full_digest.h"

#include "support/containers.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <xxhash.h>

struct FullDigest {
    uint32_t *methods, *sites; // growable arrays: by id, a hash of what it stands for
    uint64_t tables[TABLE_COUNT];
    Digest *events;
};

FullDigest *full_digest_create(void) {
    FullDigest *digest = NEW(FullDigest);
    digest->events = digest_create();
    return digest;
}

void full_digest_free(FullDigest *digest) {
    arrfree(digest->methods);
    arrfree(digest->sites);
    digest_free(digest->events);
    free(digest);
}

static uint64_t hash_values(uint64_t hash, const Datum *values, size_t count) {
    for (const Datum *value = values; value < values + count; value++) {
        hash += value->kind;
        if (value->kind == DATUM_TEXT) {
            hash = XXH3_64bits_withSeed(value->text, strlen(value->text), hash);
        } else {
            hash = XXH3_64bits_withSeed(&value->integer, value->kind == DATUM_NULL ? 0 : sizeof value->integer, hash);
        }
    }
    return hash;
}

static uint64_t id_in(Datum value) { return value.kind == DATUM_INTEGER ? (uint64_t)value.integer : 0; }
static uint64_t meaning_of(const uint32_t *meanings, uint64_t id) { return id < arrlenu(meanings) ? meanings[id] : 0; }

static void define(uint32_t **meanings, uint64_t id, uint64_t hash) {
    while (arrlenu(*meanings) <= id) arrput(*meanings, 0);
    (*meanings)[id] = (uint32_t)hash;
}

// Its row is written again as its static verdict and its count of eliminated objects change, so those are left out.
static void define_site(FullDigest *digest, const Datum *row) {
    uint64_t method = meaning_of(digest->methods, id_in(row[POSITION_METHOD]));
    uint64_t hash = hash_values(method, DATA(row[POSITION_LINE], row[POSITION_BCI], row[POSITION_CLASS]));
    define(&digest->sites, id_in(row[POSITION_ID]), hash);
}

static uint64_t hash_context(const FullDigest *digest, uint64_t hash, const Datum *row) {
    Datum meant[CONTEXT_COLUMN_COUNT];
    memcpy(meant, row, sizeof meant);
    meant[CONTEXT_SITE] = datum_int(meaning_of(digest->sites, id_in(row[CONTEXT_SITE])));
    meant[CONTEXT_PROGRAM_SITE] = datum_int(meaning_of(digest->sites, id_in(row[CONTEXT_PROGRAM_SITE])));
    return hash_values(hash, meant, CONTEXT_COLUMN_COUNT);
}

void full_digest_add_row(FullDigest *digest, TableId table, const Datum *values, size_t count) {
    uint64_t *hash = &digest->tables[table];
    switch (table) {
    case TABLE_METHODS: define(&digest->methods, id_in(values[0]), hash_values(0, values + 1, count - 1)); break;
    case TABLE_POSITIONS: define_site(digest, values); break;
    case TABLE_CONTEXTS: *hash = hash_context(digest, *hash, values); break;
    case TABLE_GCS:
    case TABLE_OCCUPANCY: *hash = hash_values(*hash, values, count); break;
    default: break;
    }
}

static void add_column(FullDigest *digest, const Batch *batch, int column) {
    uint64_t values[BATCH_ROWS];
    batch_gather(batch, column, values);
    digest_add(digest->events, batch->stream, column, values, batch->count);
}

static void add_escapes(FullDigest *digest, const Batch *batch) {
    const FateRow *fates = batch->rows;
    uint64_t values[BATCH_ROWS];
    for (uint64_t row = 0; row < batch->count; row++) {
        uint64_t escape = fates[row].escape;
        uint32_t site = (uint32_t)meaning_of(digest->sites, escape_site(escape));
        values[row] = fate_escape(escape_reason(escape), site, escape_shared(escape));
    }
    digest_add(digest->events, STREAM_FATES, COLUMN_OF(FateRow, escape), values, batch->count);
}

void full_digest_add_batch(FullDigest *digest, const Batch *batch) {
    const StreamInfo *info = &stream_info[batch->stream];
    for (int column = 0; column < info->column_count; column++)
        if (info->columns[column].flags & COLUMN_WATCHED) add_column(digest, batch, column);
    if (batch->stream == STREAM_FATES) add_escapes(digest, batch);
}

DigestText full_digest_text(const FullDigest *digest, DigestText replayed) {
    DigestText text = digest_text(digest->events);
    uint64_t hash = hash_values(0, DATA(datum_text(replayed.hex), datum_text(text.hex)));
    for (TableId table = 0; table < TABLE_COUNT; table++)
        if (digest->tables[table]) hash = hash_values(hash, DATA(datum_int(digest->tables[table])));
    snprintf(text.hex, sizeof text.hex, "%016" PRIx64, hash);
    return text;
}
