#include "analyzer/trace/scan.h"

#include "support/containers.h"

_Static_assert(CHUNK_ROWS <= UINT16_MAX + 1, "Scan.rows holds row positions");

// A chunk of lock events is sorted by object once it has been searched this often, as in a join.
enum { LOOKUPS_BEFORE_SORTING = 16 };

static const Range everything = {0, INT64_MAX};

static bool is_everything(Range range) { return range.low == everything.low && range.high == everything.high; }

ScanFilter filter_all(void) {
    return (ScanFilter){.key = everything, .time = everything, .clock = everything, .object = everything};
}

static void enter_chunk(Scan *scan, const ChunkInfo *chunk) {
    if (scan->chunk == chunk) return;
    for (int column = 0; column < SOURCE_COLUMN_COUNT; column++) {
        source_release(scan->source, scan->columns[column]);
        scan->columns[column] = NULL;
    }
    scan->chunk = chunk;
}

void scan_free(Scan *scan) {
    enter_chunk(scan, NULL);
    free(scan->filter.contexts);
    arrfree(scan->candidates);
    arrfree(scan->rows);
}

bool scan_load(Scan *scan, int column, Error *err) {
    if (!scan->columns[column]) scan->columns[column] = source_column(scan->source, scan->chunk, column, err);
    return scan->columns[column] != NULL;
}

static LockChunkNotes *lock_notes(const Scan *scan, const ChunkInfo *chunk) {
    return &scan->source->lock_notes[chunk - scan->source->reader.chunks[STREAM_LOCKS]];
}

static bool index_allows(const Scan *scan, const ChunkInfo *chunk) {
    const ScanFilter *filter = &scan->filter;
    if (chunk->last_time < filter->time.low || chunk->first_time > filter->time.high) return false;
    if (chunk->base > filter->clock.high) return false;
    bool is_last = chunk == &arrlast(scan->source->reader.chunks[scan->stream]);
    if (filter->clock.low > 0 && !is_last && chunk[1].base <= filter->clock.low) return false;
    if (is_everything(filter->object)) return true;
    const LockChunkNotes *notes = lock_notes(scan, chunk);
    return !notes->lookups ||
           (notes->lowest_object <= filter->object.high && notes->highest_object >= filter->object.low);
}

// Reading the list of a chunk's contexts is not worth it for a few rows.
static bool has_wanted_context(Scan *scan, bool *has, Error *err) {
    const ScanFilter *filter = &scan->filter;
    *has = !filter->contexts || filter->key.high - filter->key.low < CHUNK_ROWS;
    if (*has) return true;
    uint64_t *members = memory_alloc(CHUNK_ROWS * sizeof *members);
    size_t count = 0;
    bool ok = chunk_read_members(&scan->source->reader, scan->chunk, members, &count, err);
    for (size_t i = 0; ok && i < count && !*has; i++) {
        *has = members[i] < arrlenu(scan->source->contexts) && filter->contexts[members[i]];
    }
    free(members);
    return ok;
}

// Narrows the positions from *start up to *end to those where an ascending column is within the range.
static bool narrow(Scan *scan, int column, Range range, size_t *start, size_t *end, Error *err) {
    if (is_everything(range)) return true;
    if (!scan_load(scan, column, err)) return false;
    size_t first = column_lower_bound(scan->columns[column], range.low);
    size_t after = column_lower_bound(scan->columns[column], range.high + 1);
    if (first > *start) *start = first;
    if (after < *end) *end = after;
    return true;
}

static bool find_span(Scan *scan, size_t *start, size_t *end, Error *err) {
    const ChunkInfo *chunk = scan->chunk;
    const ScanFilter *filter = &scan->filter;
    int key = stream_column_with(scan->stream, COLUMN_KEY);
    *start = key < 0 && filter->key.low > chunk->first_key ? filter->key.low - chunk->first_key : 0;
    *end = key < 0 && filter->key.high < chunk->last_key ? filter->key.high - chunk->first_key + 1 : chunk->rows;
    return (key < 0 || narrow(scan, key, filter->key, start, end, err)) &&
           narrow(scan, stream_column_with(scan->stream, COLUMN_TIME), filter->time, start, end, err) &&
           narrow(scan, DERIVED_CLOCK, filter->clock, start, end, err);
}

static void note_objects(LockChunkNotes *notes, const DecodedColumn *objects) {
    notes->lowest_object = UINT64_MAX;
    for (size_t row = 0; row < objects->count; row++) {
        if (objects->values[row] < notes->lowest_object) notes->lowest_object = objects->values[row];
        if (objects->values[row] > notes->highest_object) notes->highest_object = objects->values[row];
    }
}

static bool select_by_object(Scan *scan, size_t start, size_t end, Error *err) {
    const Range range = scan->filter.object;
    LockChunkNotes *notes = lock_notes(scan, scan->chunk);
    if (notes->lookups >= LOOKUPS_BEFORE_SORTING && range.low == range.high) {
        if (!scan_load(scan, DERIVED_BY_OBJECT, err)) return false;
        const DecodedColumn *sorted = scan->columns[DERIVED_BY_OBJECT];
        size_t at = column_lower_bound(sorted, range.low * CHUNK_ROWS);
        for (; at < sorted->count && sorted->values[at] / CHUNK_ROWS == range.low; at++) {
            size_t row = sorted->values[at] % CHUNK_ROWS;
            if (row >= start && row < end) scan->rows[scan->count++] = (uint16_t)row;
        }
        return true;
    }
    if (!scan_load(scan, COLUMN_OF(LockRow, object), err)) return false;
    const DecodedColumn *objects = scan->columns[COLUMN_OF(LockRow, object)];
    if (notes->lookups++ == 0) note_objects(notes, objects);
    for (size_t row = start; row < end; row++) {
        if (objects->values[row] >= range.low && objects->values[row] <= range.high)
            scan->rows[scan->count++] = (uint16_t)row;
    }
    return true;
}

static bool is_promotion(const ScanFilter *filter, uint64_t route) {
    (void)filter;
    return route_to(route) == TRACE_OLD;
}

static bool is_wanted_context(const ScanFilter *filter, uint64_t context) { return filter->contexts[context]; }

static inline bool keep_if(Scan *scan, int column, bool (*passes)(const ScanFilter *, uint64_t), Error *err) {
    if (!scan_load(scan, column, err)) return false;
    const uint64_t *values = scan->columns[column]->values;
    size_t kept = 0;
    for (size_t i = 0; i < scan->count; i++) {
        if (passes(&scan->filter, values[scan->rows[i]])) scan->rows[kept++] = scan->rows[i];
    }
    scan->count = kept;
    return true;
}

static bool select_rows(Scan *scan, Error *err) {
    const ScanFilter *filter = &scan->filter;
    bool has_context = false;
    if (!has_wanted_context(scan, &has_context, err)) return false;
    if (!has_context) return true;

    size_t start = 0, end = 0;
    if (!find_span(scan, &start, &end, err)) return false;
    if (start >= end) return true;
    arrsetlen(scan->rows, end - start);
    if (is_everything(filter->object)) {
        for (size_t row = start; row < end; row++) scan->rows[row - start] = (uint16_t)row;
        scan->count = end - start;
    } else if (!select_by_object(scan, start, end, err)) {
        return false;
    }
    if (filter->only_promotions) return keep_if(scan, COLUMN_OF(MoveRow, route), is_promotion, err);
    return !filter->contexts || keep_if(scan, stream_column_with(scan->stream, COLUMN_MEMBERS), is_wanted_context, err);
}

bool scan_next_chunk(Scan *scan, Error *err) {
    scan->position = scan->count = 0;
    while (scan->count == 0 && scan->next_candidate < arrlenu(scan->candidates)) {
        const ChunkInfo *chunk = scan->candidates[scan->next_candidate++];
        if (!index_allows(scan, chunk)) continue;
        enter_chunk(scan, chunk);
        if (!select_rows(scan, err)) return false;
    }
    return true;
}

bool scan_start(Scan *scan, ScanFilter filter, Error *err) {
    free(scan->filter.contexts);
    scan->filter = filter;
    arrclear(scan->candidates);
    scan->next_candidate = 0;
    if (filter.key.low <= filter.key.high) {
        source_overlapping(scan->source, scan->stream, filter.key.low, filter.key.high, &scan->candidates);
    }
    return scan_next_chunk(scan, err);
}
