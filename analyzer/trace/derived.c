#include "analyzer/trace/derived.h"

#include "support/containers.h"

#include <string.h>

static bool derive_clock(Source *source, const ChunkInfo *births, uint64_t *values, Error *err) {
    DecodedColumn *sizes = source_column(source, births, COLUMN_OF(BirthRow, size), err);
    if (!sizes) return false;
    uint64_t clock = births->base - sizes->values[0];
    for (size_t row = 0; row < births->rows; row++) values[row] = clock += sizes->values[row];
    source_release(source, sizes);
    return true;
}

static uint64_t extend_journey(uint64_t journey, uint64_t route) {
    bool survived = route_reason(route) == MOVE_SURVIVED, is_promoted = route_to(route) == TRACE_OLD;
    return move_route(0, 0, is_promoted ? route_reason(route) : route_reason(journey),
                      route_age(survived ? route : journey));
}

// Copies a column from the rows of `later` that are about objects of `births`. Of moves, it joins the routes, and
// otherwise takes only promotions.
static bool merge_chunk(Source *source, const ChunkInfo *births, const ChunkInfo *later, int column, uint64_t *values,
                        Error *err) {
    bool is_moves = later->stream == STREAM_MOVES;
    DecodedColumn *objects = source_column(source, later, stream_column_with((StreamId)later->stream, COLUMN_KEY), err);
    DecodedColumn *wanted = objects ? source_column(source, later, column, err) : NULL;
    DecodedColumn *routes = wanted && is_moves ? source_column(source, later, COLUMN_OF(MoveRow, route), err) : NULL;
    bool ok = wanted && (routes || !is_moves);
    if (ok) {
        size_t end = column_lower_bound(objects, births->last_key + 1);
        for (size_t row = column_lower_bound(objects, births->first_key); row < end; row++) {
            uint64_t *value = &values[objects->values[row] - births->first_key];
            if (wanted == routes)
                *value = extend_journey(*value, wanted->values[row]);
            else if (!routes || route_to(routes->values[row]) == TRACE_OLD)
                *value = wanted->values[row] + !is_moves;
        }
    }
    source_release(source, objects);
    source_release(source, wanted);
    source_release(source, routes);
    return ok;
}

static bool merge(Source *source, const ChunkInfo *births, StreamId stream, int column, uint64_t *values, Error *err) {
    memset(values, 0, births->rows * sizeof *values);
    const ChunkInfo **later = NULL;
    source_overlapping(source, stream, births->first_key, births->last_key, &later);
    bool ok = true;
    for (size_t i = 0; ok && i < arrlenu(later); i++) ok = merge_chunk(source, births, later[i], column, values, err);
    arrfree(later);
    return ok;
}

static int ascending(const void *a, const void *b) {
    uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

static bool derive_by_object(Source *source, const ChunkInfo *locks, uint64_t *values, Error *err) {
    DecodedColumn *objects = source_column(source, locks, COLUMN_OF(LockRow, object), err);
    if (!objects) return false;
    for (size_t row = 0; row < locks->rows; row++) values[row] = objects->values[row] * CHUNK_ROWS + row;
    qsort(values, locks->rows, sizeof *values, ascending);
    source_release(source, objects);
    return true;
}

static bool derive_thread(Source *source, const ChunkInfo *chunk, uint64_t *values, Error *err) {
    const bool is_births = chunk->stream == STREAM_BIRTHS;
    DecodedColumn *contexts =
        source_column(source, chunk, is_births ? COLUMN_OF(BirthRow, context) : COLUMN_OF(LockRow, context), err);
    if (!contexts) return false;
    bool has_pooled = false;
    for (size_t row = 0; row < chunk->rows; row++) {
        values[row] = source->contexts[contexts->values[row]].thread;
        has_pooled |= values[row] == POOLED_THREAD;
    }
    source_release(source, contexts);
    if (!has_pooled) return true;
    DecodedColumn *details =
        source_column(source, chunk, is_births ? COLUMN_OF(BirthRow, shape) : COLUMN_OF(LockRow, change), err);
    for (size_t row = 0; details && row < chunk->rows; row++)
        if (values[row] == POOLED_THREAD) values[row] = pooled_thread(details->values[row]);
    source_release(source, details);
    return details != NULL;
}

bool derive_column(Source *source, const ChunkInfo *chunk, DerivedColumn column, uint64_t *values, Error *err) {
    switch (column) {
    case DERIVED_CLOCK: return derive_clock(source, chunk, values, err);
    case DERIVED_LIFETIME: return merge(source, chunk, STREAM_FATES, COLUMN_OF(FateRow, lifetime), values, err);
    case DERIVED_COLLECTED_GC: return merge(source, chunk, STREAM_FATES, COLUMN_OF(FateRow, gc), values, err);
    case DERIVED_ESCAPE: return merge(source, chunk, STREAM_FATES, COLUMN_OF(FateRow, escape), values, err);
    case DERIVED_PROMOTED_GC: return merge(source, chunk, STREAM_MOVES, COLUMN_OF(MoveRow, gc), values, err);
    case DERIVED_JOURNEY: return merge(source, chunk, STREAM_MOVES, COLUMN_OF(MoveRow, route), values, err);
    case DERIVED_THREAD: return derive_thread(source, chunk, values, err);
    default: return derive_by_object(source, chunk, values, err);
    }
}
