#include "recorder/verifier.h"

#include "recorder/digest.h"
#include "schemas/chunk_reader.h"
#include "schemas/support/containers.h"
#include "schemas/support/fatal.h"
#include "schemas/trace_file.h"
#include "schemas/version.h"

#include <inttypes.h>
#include <string.h>

// The replayed columns of the recorded chunk that a stream has come to.
typedef struct {
    const ChunkInfo *chunk;
    uint64_t *columns[STREAM_MAX_COLUMNS];
} Expected;

typedef struct {
    const ChunkInfo *chunk;
    uint8_t bytes[CHUNK_INPUT_BYTES];
} InputPage;

// The earliest difference found. One whose row has no tick comes after all that have.
typedef struct {
    bool found, is_past_end;
    uint64_t tick;
    Error what;
} Difference;

struct Verifier {
    sqlite3 *db;
    ChunkReader reader;
    Ring *rings;
    Digest *digest;
    bool complete;
    int64_t exit_status;
    char *recorded_digest;
    uint64_t last_tick; // of the recording
    uint64_t tick;      // of the replay, as far as is known
    Expected expected[STREAM_COUNT];
    InputPage pages[2]; // the one used last comes first; the other serves references to earlier inputs
    InputPage *page_order[2];
    uint64_t column[BATCH_ROWS];
};

static bool is_replayed(StreamId stream) { return stream_column_with(stream, COLUMN_REPLAYED) >= 0; }

static int tick_column(StreamId stream) {
    int column = stream_column_with(stream, COLUMN_TIME);
    return column >= 0 && stream_info[stream].columns[column].flags == COLUMN_TICK ? column : -1;
}

static bool check_replayable(sqlite3 *db, Error *err) {
    if (!trace_file_check_format(db, err)) return false;
    int64_t version = trace_file_integer(db, "execution_version");
    if (version > TRACE_EXECUTION_VERSION) {
        return error_set(err,
                         "it has execution version %" PRId64 ", and this Tenure runs version %d; replay it with "
                         "the Tenure that recorded it",
                         version, TRACE_EXECUTION_VERSION);
    }
    if (!trace_file_check_tables(db, err)) return false;
    if (trace_file_integer(db, "stripped")) return error_set(err, "it was stripped of its inputs; replay the original");
    return true;
}

static uint64_t last_recorded_tick(const Verifier *verifier) {
    uint64_t last = (uint64_t)trace_file_integer(verifier->db, "ticks");
    for (StreamId stream = FIRST_EVENT_STREAM; stream < STREAM_COUNT; stream++) {
        const ChunkInfo *chunks = verifier->reader.chunks[stream];
        if (chunks && tick_column(stream) >= 0 && arrlast(chunks).last_time > last) last = arrlast(chunks).last_time;
    }
    return last;
}

static bool load_trace(Verifier *verifier, const char *path, Error *err) {
    sqlite3 *db = verifier->db = trace_file_open(path, err);
    if (!db || !check_replayable(db, err) || !chunk_reader_open(&verifier->reader, db, err)) return false;
    verifier->complete = trace_file_integer(db, "complete");
    verifier->exit_status = trace_file_integer(db, "exit_status");
    verifier->recorded_digest = trace_file_text(db, "digest");
    verifier->last_tick = last_recorded_tick(verifier);
    // Damage is better found before the program prints anything.
    return chunk_check_all(&verifier->reader, err) && trace_file_unshare(db, err);
}

Verifier *verifier_open(const char *path, Ring *rings, Error *err) {
    Verifier *verifier = NEW(Verifier);
    verifier->rings = rings;
    verifier->digest = digest_create();
    for (size_t i = 0; i < COUNT_OF(verifier->pages); i++) verifier->page_order[i] = &verifier->pages[i];
    if (load_trace(verifier, path, err)) return verifier;
    verifier_close(verifier);
    return NULL;
}

void verifier_close(Verifier *verifier) {
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        for (int column = 0; column < STREAM_MAX_COLUMNS; column++) free(verifier->expected[stream].columns[column]);
    }
    chunk_reader_close(&verifier->reader);
    sqlite3_close(verifier->db);
    digest_free(verifier->digest);
    free(verifier->recorded_digest);
    free(verifier);
}

static bool reached_cut(const Verifier *verifier, Error *err) {
    return error_set(err, "the recording was cut short at tick %" PRIu64 ", and the replay has reached the cut",
                     verifier->last_tick);
}

static bool diverged(const Verifier *verifier, const char *what, Error *err) {
    return error_set(err, "the replay diverged after tick %" PRIu64 ": %s", verifier->tick, what);
}

static bool load_expected(Verifier *verifier, const ChunkInfo *chunk, Error *err) {
    Expected *expected = &verifier->expected[chunk->stream];
    if (expected->chunk == chunk) return true;
    expected->chunk = NULL;
    const StreamInfo *info = &stream_info[chunk->stream];
    for (int column = 0; column < info->column_count; column++) {
        if (!(info->columns[column].flags & COLUMN_REPLAYED)) continue;
        if (!expected->columns[column]) expected->columns[column] = NEW_ARRAY(uint64_t, CHUNK_ROWS);
        if (!chunk_read_column(&verifier->reader, chunk, column, expected->columns[column], err)) return false;
    }
    expected->chunk = chunk;
    return true;
}

// Whether a difference in this row is the earliest so far; if so, it takes the place of `first`.
static bool comes_first(Difference *first, const Batch *batch, uint64_t row, bool is_past_end) {
    int column = tick_column(batch->stream);
    uint64_t tick = column < 0 ? UINT64_MAX : batch_value(batch, row, column);
    if (first->found && first->tick <= tick) return false;
    first->found = true;
    first->is_past_end = is_past_end;
    first->tick = tick;
    return true;
}

// Compares a batch that lies within the expected chunk.
static bool batch_matches(Verifier *verifier, const Batch *batch, Difference *first) {
    const StreamInfo *info = &stream_info[batch->stream];
    const Expected *expected = &verifier->expected[batch->stream];
    uint64_t offset = batch->first_row - expected->chunk->first_row, bad_row = batch->count;
    int bad_column = -1;
    for (int column = 0; column < info->column_count; column++) {
        if (!expected->columns[column]) continue;
        const uint64_t *recorded = expected->columns[column] + offset;
        batch_gather(batch, column, verifier->column);
        digest_add(verifier->digest, batch->stream, column, verifier->column, batch->count);
        if (memcmp(recorded, verifier->column, bad_row * sizeof *recorded) == 0) continue;
        for (bad_row = 0; recorded[bad_row] == verifier->column[bad_row];) bad_row++;
        bad_column = column;
    }
    if (bad_column >= 0 && comes_first(first, batch, bad_row, false)) {
        error_set(&first->what, "%s %" PRIu64 " has %s %" PRIu64 ", and the recording has %" PRIu64, info->noun,
                  batch->first_row + bad_row, info->columns[bad_column].name, batch_value(batch, bad_row, bad_column),
                  expected->columns[bad_column][offset + bad_row]);
    }
    return bad_column < 0;
}

// Fails only on damage.
static bool compare_stream(Verifier *verifier, StreamId stream, Difference *first, Error *err) {
    Ring *ring = &verifier->rings[stream];
    while (ring->taken < ring->added) {
        Batch batch = ring_peek(ring, stream, ring->added);
        const ChunkInfo *chunk = chunk_reader_find(&verifier->reader, stream, batch.first_row);
        if (!chunk) {
            if (!comes_first(first, &batch, 0, true)) break;
            error_set(&first->what, "%s %" PRIu64 " is not in the recording", stream_info[stream].noun,
                      batch.first_row);
            break;
        }
        if (!load_expected(verifier, chunk, err)) return false;
        uint64_t left = chunk->first_row + chunk->rows - batch.first_row;
        if (batch.count > left) batch.count = left;
        if (!batch_matches(verifier, &batch, first)) break;
        ring->taken += batch.count;
    }
    return true;
}

bool verifier_check_events(Verifier *verifier, Error *err) {
    Difference first;
    first.found = false;
    for (StreamId stream = FIRST_EVENT_STREAM; stream < STREAM_COUNT; stream++) {
        Ring *ring = &verifier->rings[stream];
        if (ring->taken == ring->added) continue;
        if (!is_replayed(stream)) ring->taken = ring->added;
        if (!compare_stream(verifier, stream, &first, err)) return false;
    }
    if (!first.found) return true;
    if (first.is_past_end && !verifier->complete) return reached_cut(verifier, err);
    if (first.tick == UINT64_MAX) return diverged(verifier, first.what.message, err);
    return error_set(err, "the replay diverged at tick %" PRIu64 ": %s", first.tick, first.what.message);
}

bool verifier_diverged(Verifier *verifier, const char *what, Error *err) {
    return verifier_check_events(verifier, err) && diverged(verifier, what, err);
}

static bool ran_past_end(Verifier *verifier, const char *what, Error *err) {
    if (verifier->complete) return verifier_diverged(verifier, what, err);
    return verifier_check_events(verifier, err) && reached_cut(verifier, err);
}

bool verifier_check_tick(Verifier *verifier, uint64_t tick, Error *err) {
    if (tick > verifier->last_tick) return ran_past_end(verifier, "it runs on where the recording ended", err);
    verifier->tick = tick;
    return true;
}

static const InputPage *input_page(Verifier *verifier, const ChunkInfo *chunk, Error *err) {
    InputPage **order = verifier->page_order;
    if (order[0]->chunk == chunk) return order[0];
    InputPage *page = order[1];
    order[1] = order[0];
    order[0] = page;
    if (page->chunk == chunk) return page;
    page->chunk = chunk_read_bytes(&verifier->reader, chunk, page->bytes, err) ? chunk : NULL;
    return page->chunk ? page : NULL;
}

bool verifier_read(Verifier *verifier, uint64_t offset, uint8_t *bytes, size_t size, Error *err) {
    while (size > 0) {
        const ChunkInfo *chunk = chunk_reader_find(&verifier->reader, STREAM_INPUTS, offset + 1);
        if (!chunk) return ran_past_end(verifier, "it asks for more input than the recording read", err);
        const InputPage *page = input_page(verifier, chunk, err);
        if (!page) return false;
        size_t start = offset + 1 - chunk->first_row, count = size < chunk->rows - start ? size : chunk->rows - start;
        memcpy(bytes, page->bytes + start, count);
        bytes += count;
        offset += count;
        size -= count;
    }
    return true;
}

bool verifier_inputs_end_at(const Verifier *verifier, uint64_t offset) {
    return verifier->complete && offset == chunk_reader_rows(&verifier->reader, STREAM_INPUTS);
}

// Fails with what the replay left undone.
static bool check_nothing_left(Verifier *verifier, uint64_t input_bytes, int exit_status, Error *what) {
    for (StreamId stream = FIRST_EVENT_STREAM; stream < STREAM_COUNT; stream++) {
        uint64_t made = verifier->rings[stream].added;
        if (is_replayed(stream) && made < chunk_reader_rows(&verifier->reader, stream)) {
            return error_set(what, "it ended without %s %" PRIu64, stream_info[stream].noun, made + 1);
        }
    }
    if (input_bytes != chunk_reader_rows(&verifier->reader, STREAM_INPUTS)) {
        return error_set(what, "it ended without reading all that the recording read");
    }
    if (exit_status != verifier->exit_status) {
        return error_set(what, "it ended with status %d, the recording with %" PRId64, exit_status,
                         verifier->exit_status);
    }
    DigestText digest = digest_text(verifier->digest);
    return strcmp(digest.hex, verifier->recorded_digest) == 0 ||
           error_set(what, "its digest, %s, is not the recording's", digest.hex);
}

bool verifier_check_end(Verifier *verifier, uint64_t input_bytes, int exit_status, Error *err) {
    if (!verifier_check_events(verifier, err)) return false;
    if (!verifier->complete) return reached_cut(verifier, err);
    Error what;
    return check_nothing_left(verifier, input_bytes, exit_status, &what) || diverged(verifier, what.message, err);
}
