#include "analyzer/trace/source.h"

#include "analyzer/trace/derived.h"
#include "schemas/segment.h"
#include "support/containers.h"

#include <inttypes.h>

enum { CACHE_VALUES = (64 << 20) / sizeof(uint64_t) };

Source *source_open(sqlite3 *db, Error *err) {
    Source *source = NEW(Source);
    if (!chunk_reader_open(&source->reader, db, err)) {
        source_close(source);
        return NULL;
    }
    source->lock_notes = NEW_ARRAY(LockChunkNotes, arrlenu(source->reader.chunks[STREAM_LOCKS]) + 1);
    return source;
}

static void free_contexts(Source *source) {
    for (size_t i = 0; i < hmlenu(source->class_names); i++) free(source->class_names[i].value);
    hmfree(source->class_names);
    arrfree(source->contexts);
}

void source_close(Source *source) {
    for (size_t i = 0; i < hmlenu(source->columns); i++) free(source->columns[i].value);
    hmfree(source->columns);
    for (int stream = 0; stream < STREAM_COUNT; stream++) arrfree(source->by_key[stream]);
    free_contexts(source);
    arrfree(source->merged_into);
    free(source->lock_notes);
    chunk_reader_close(&source->reader);
    free(source);
}

static bool load_class_names(Source *source, Error *err) {
    sqlite3_stmt *rows = database_prepare(source->reader.db, err, "SELECT id, name FROM main.classes");
    if (!rows) return false;
    while (sqlite3_step(rows) == SQLITE_ROW) {
        int64_t id = sqlite3_column_int64(rows, 0);
        const char *name = (const char *)sqlite3_column_text(rows, 1);
        if (name) hmput(source->class_names, id, text_copy(name));
    }
    return database_finish(rows, err);
}

static bool add_context(void *argument, const Datum *row, Error *err) {
    Source *source = argument;
    if (row[CONTEXT_ID].kind != DATUM_INTEGER || row[CONTEXT_ID].integer != arrlen(source->contexts))
        return error_set(err, "damaged: table contexts: row %zu is missing", arrlenu(source->contexts));
    int64_t class_id = row[CONTEXT_CLASS].integer;
    Context context = {(uint32_t)row[CONTEXT_SITE].integer, (uint32_t)row[CONTEXT_THREAD].integer,
                       hmget(source->class_names, class_id)};
    arrput(source->contexts, context);
    return true;
}

bool source_load_contexts(Source *source, Error *err) {
    if (source->contexts) return true;
    arrput(source->contexts, (Context){0});
    bool ok = load_class_names(source, err) &&
              segments_visit(source->reader.db, TABLE_CONTEXTS, CONTEXT_CLASS + 1, add_context, source, err);
    if (!ok) free_contexts(source);
    return ok;
}

uint64_t source_context_id(const Source *source, uint64_t context) {
    uint32_t into = context < arrlenu(source->merged_into) ? source->merged_into[context] : 0;
    return into ? into : context;
}

static void unlink_idle(Source *source, DecodedColumn *column) {
    *(column->newer ? &column->newer->older : &source->newest) = column->older;
    *(column->older ? &column->older->newer : &source->oldest) = column->newer;
}

static void evict(Source *source) {
    while (source->cached_values > CACHE_VALUES && source->oldest) {
        DecodedColumn *column = source->oldest;
        source->oldest = column->newer;
        *(column->newer ? &column->newer->older : &source->newest) = NULL;
        (void)hmdel(source->columns, column->key);
        source->cached_values -= column->count;
        free(column);
    }
}

static bool check_contexts(Source *source, const ChunkInfo *chunk, const uint64_t *ids, Error *err) {
    if (!source_load_contexts(source, err)) return false;
    size_t count = arrlenu(source->contexts);
    for (size_t row = 0; row < chunk->rows; row++) {
        if (ids[row] < count) continue;
        error_set(err, "context %" PRIu64 " does not exist", ids[row]);
        return chunk_damaged(chunk, err);
    }
    return true;
}

static bool check_keys(const ChunkInfo *chunk, const uint64_t *keys, Error *err) {
    bool ok = keys[0] == chunk->first_key && keys[chunk->rows - 1] == chunk->last_key;
    for (size_t row = 1; row < chunk->rows; row++) ok &= keys[row] > keys[row - 1];
    if (!ok) error_set(err, "its object ids are out of order");
    return ok || chunk_damaged(chunk, err);
}

// Values that are used as positions in memory are checked here, once.
static bool fill(Source *source, const ChunkInfo *chunk, int column, uint64_t *values, Error *err) {
    if (column >= STREAM_MAX_COLUMNS) return derive_column(source, chunk, (DerivedColumn)column, values, err);
    if (!chunk_read_column(&source->reader, chunk, column, values, err)) return false;
    uint32_t flags = stream_info[chunk->stream].columns[column].flags;
    if (flags & COLUMN_MEMBERS) return check_contexts(source, chunk, values, err);
    return !(flags & COLUMN_KEY) || check_keys(chunk, values, err);
}

DecodedColumn *source_column(Source *source, const ChunkInfo *chunk, int column, Error *err) {
    uint64_t position = (uint64_t)(chunk - source->reader.chunks[chunk->stream]);
    uint64_t key = (position * STREAM_COUNT + chunk->stream) * SOURCE_COLUMN_COUNT + (uint64_t)column;
    DecodedColumn *found = hmget(source->columns, key);
    if (found) {
        if (found->users++ == 0) unlink_idle(source, found);
        return found;
    }
    evict(source);
    DecodedColumn *made = memory_alloc(sizeof *made + chunk->rows * sizeof(uint64_t));
    *made = (DecodedColumn){.key = key, .users = 1, .count = chunk->rows};
    if (!fill(source, chunk, column, made->values, err)) {
        free(made);
        return NULL;
    }
    hmput(source->columns, key, made);
    source->cached_values += made->count;
    return made;
}

void source_release(Source *source, DecodedColumn *column) {
    if (!column || --column->users > 0) return;
    column->newer = NULL;
    column->older = source->newest;
    *(source->newest ? &source->newest->newer : &source->oldest) = column;
    source->newest = column;
}

static int by_first_key(const void *a, const void *b) {
    uint64_t left = (*(const ChunkInfo *const *)a)->first_key, right = (*(const ChunkInfo *const *)b)->first_key;
    return (left > right) - (left < right);
}

static int by_first_row(const void *a, const void *b) {
    uint64_t left = (*(const ChunkInfo *const *)a)->first_row, right = (*(const ChunkInfo *const *)b)->first_row;
    return (left > right) - (left < right);
}

static const ChunkInfo **sorted_by_key(Source *source, StreamId stream) {
    const ChunkInfo *chunks = source->reader.chunks[stream];
    if (!source->by_key[stream] && chunks) {
        const ChunkInfo **sorted = arraddnptr(source->by_key[stream], arrlenu(chunks));
        for (size_t i = 0; i < arrlenu(chunks); i++) sorted[i] = &chunks[i];
        qsort(sorted, arrlenu(chunks), sizeof *sorted, by_first_key);
    }
    return source->by_key[stream];
}

void source_overlapping(Source *source, StreamId stream, uint64_t low, uint64_t high, const ChunkInfo ***chunks) {
    const ChunkInfo **sorted = sorted_by_key(source, stream);
    uint64_t span = stream_column_with(stream, COLUMN_KEY) < 0 ? CHUNK_ROWS : CHUNK_KEY_SPAN;
    size_t start = 0, end = arrlenu(sorted);
    while (start < end) {
        size_t middle = (start + end) / 2;
        if (sorted[middle]->first_key + span <= low) {
            start = middle + 1;
        } else {
            end = middle;
        }
    }
    for (size_t i = start; i < arrlenu(sorted) && sorted[i]->first_key <= high; i++) {
        if (sorted[i]->last_key >= low) arrput(*chunks, sorted[i]);
    }
    if (arrlenu(*chunks) > 1) qsort(*chunks, arrlenu(*chunks), sizeof **chunks, by_first_row);
}

size_t column_lower_bound(const DecodedColumn *column, uint64_t value) {
    size_t low = 0, high = column->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (column->values[middle] < value) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}
