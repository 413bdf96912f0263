#include "recorder/follower.h"

#include "recorder/digest.h"
#include "schemas/chunk_reader.h"
#include "schemas/trace_file.h"
#include "schemas/version.h"
#include "support/containers.h"
#include "support/fatal.h"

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

struct Follower {
    sqlite3 *db;
    ChunkReader reader;
    const Ring *rings;
    uint64_t checked[STREAM_COUNT]; // rows
    bool is_at_cut, has_let_go;
    Digest *digest;
    bool complete, is_light;
    int64_t exit_status;
    char *recorded_digest;
    uint64_t last_tick; // of the recording
    uint64_t tick;      // of the replay, as far as is known
    Expected expected[STREAM_COUNT];
    InputPage pages[2]; // the one used last comes first; the other serves references to earlier inputs
    InputPage *page_order[2];
    uint64_t column[BATCH_ROWS];
};

static bool is_replayed(const Follower *follower, StreamId stream) {
    if (follower->is_light) return stream == STREAM_OUTPUTS || stream == STREAM_CHECKPOINTS;
    return stream_column_with(stream, COLUMN_REPLAYED) >= 0;
}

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

static uint64_t last_recorded_tick(const Follower *follower) {
    uint64_t last = (uint64_t)trace_file_integer(follower->db, "ticks");
    for (StreamId stream = FIRST_EVENT_STREAM; stream < STREAM_COUNT; stream++) {
        const ChunkInfo *chunks = follower->reader.chunks[stream];
        if (chunks && tick_column(stream) >= 0 && arrlast(chunks).last_time > last) last = arrlast(chunks).last_time;
    }
    return last;
}

static bool load_trace(Follower *follower, const char *path, Error *err) {
    sqlite3 *db = follower->db = trace_file_open(path, err);
    if (!db || !check_replayable(db, err) || !chunk_reader_open(&follower->reader, db, err)) return false;
    follower->complete = trace_file_integer(db, "complete");
    follower->is_light = trace_file_integer(db, "light");
    follower->exit_status = trace_file_integer(db, "exit_status");
    follower->recorded_digest = trace_file_text(db, "digest");
    follower->last_tick = last_recorded_tick(follower);
    // Damage is better found before the program prints anything.
    return chunk_check_all(&follower->reader, err) && trace_file_unshare(db, err);
}

Follower *follower_open(const char *path, const Ring *rings, Error *err) {
    Follower *follower = NEW(Follower);
    follower->rings = rings;
    follower->digest = digest_create();
    for (size_t i = 0; i < COUNT_OF(follower->pages); i++) follower->page_order[i] = &follower->pages[i];
    if (load_trace(follower, path, err)) return follower;
    follower_close(follower);
    return NULL;
}

void follower_close(Follower *follower) {
    for (int stream = 0; stream < STREAM_COUNT; stream++) {
        for (int column = 0; column < STREAM_MAX_COLUMNS; column++) free(follower->expected[stream].columns[column]);
    }
    chunk_reader_close(&follower->reader);
    sqlite3_close(follower->db);
    digest_free(follower->digest);
    free(follower->recorded_digest);
    free(follower);
}

char *follower_meta(const Follower *follower, const char *key) { return trace_file_text(follower->db, key); }
sqlite3 *follower_database(const Follower *follower) { return follower->db; }
bool follower_is_light(const Follower *follower) { return follower->is_light; }
bool follower_is_at_cut(const Follower *follower) { return follower->is_at_cut; }

static bool reached_cut(Follower *follower, Error *err) {
    follower->is_at_cut = true;
    return error_set(err, "the recording was cut short at tick %" PRIu64 ", and the replay has reached the cut",
                     follower->last_tick);
}

static bool diverged(const Follower *follower, const char *what, Error *err) {
    return error_set(err, "the replay diverged after tick %" PRIu64 ": %s", follower->tick, what);
}

static bool load_expected(Follower *follower, const ChunkInfo *chunk, Error *err) {
    Expected *expected = &follower->expected[chunk->stream];
    if (expected->chunk == chunk) return true;
    expected->chunk = NULL;
    const StreamInfo *info = &stream_info[chunk->stream];
    for (int column = 0; column < info->column_count; column++) {
        if (!(info->columns[column].flags & COLUMN_REPLAYED)) continue;
        if (!expected->columns[column]) expected->columns[column] = NEW_ARRAY(uint64_t, CHUNK_ROWS);
        if (!chunk_read_column(&follower->reader, chunk, column, expected->columns[column], err)) return false;
    }
    expected->chunk = chunk;
    return true;
}

uint64_t follower_birth_tick(Follower *follower, uint64_t object_id) {
    const ChunkInfo *chunk = chunk_reader_find(&follower->reader, STREAM_BIRTHS, object_id);
    if (!chunk || !load_expected(follower, chunk, &(Error){{0}})) return 0;
    return follower->expected[STREAM_BIRTHS].columns[COLUMN_OF(BirthRow, tick)][object_id - chunk->first_row];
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
static bool batch_matches(Follower *follower, const Batch *batch, Difference *first) {
    const StreamInfo *info = &stream_info[batch->stream];
    const Expected *expected = &follower->expected[batch->stream];
    uint64_t offset = batch->first_row - expected->chunk->first_row, bad_row = batch->count;
    int bad_column = -1;
    for (int column = 0; column < info->column_count; column++) {
        if (!expected->columns[column]) continue;
        const uint64_t *recorded = expected->columns[column] + offset;
        batch_gather(batch, column, follower->column);
        digest_add(follower->digest, batch->stream, column, follower->column, batch->count);
        if (memcmp(recorded, follower->column, bad_row * sizeof *recorded) == 0) continue;
        for (bad_row = 0; recorded[bad_row] == follower->column[bad_row];) bad_row++;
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
static bool compare_stream(Follower *follower, StreamId stream, Difference *first, Error *err) {
    const Ring *ring = &follower->rings[stream];
    while (follower->checked[stream] < ring->added) {
        Batch batch = ring_peek(ring, stream, follower->checked[stream], ring->added);
        const ChunkInfo *chunk = chunk_reader_find(&follower->reader, stream, batch.first_row);
        if (!chunk) {
            if (!comes_first(first, &batch, 0, true)) break;
            error_set(&first->what, "%s %" PRIu64 " is not in the recording", stream_info[stream].noun,
                      batch.first_row);
            break;
        }
        if (!load_expected(follower, chunk, err)) return false;
        uint64_t left = chunk->first_row + chunk->rows - batch.first_row;
        if (batch.count > left) batch.count = left;
        if (!batch_matches(follower, &batch, first)) break;
        follower->checked[stream] += batch.count;
    }
    return true;
}

void follower_let_go(Follower *follower) { follower->has_let_go = true; }

bool follower_check_events(Follower *follower, Error *err) {
    if (follower->has_let_go) return true;
    Difference first;
    first.found = false;
    for (StreamId stream = FIRST_EVENT_STREAM; stream < STREAM_COUNT; stream++) {
        uint64_t added = follower->rings[stream].added;
        if (follower->checked[stream] == added) continue;
        if (!is_replayed(follower, stream)) follower->checked[stream] = added;
        if (!compare_stream(follower, stream, &first, err)) return false;
    }
    if (!first.found) return true;
    if (first.is_past_end && !follower->complete) return reached_cut(follower, err);
    if (first.tick == UINT64_MAX) return diverged(follower, first.what.message, err);
    return error_set(err, "the replay diverged at tick %" PRIu64 ": %s", first.tick, first.what.message);
}

bool follower_diverged(Follower *follower, const char *what, Error *err) {
    return follower_check_events(follower, err) && diverged(follower, what, err);
}

static bool ran_past_end(Follower *follower, const char *what, Error *err) {
    if (follower->complete) return follower_diverged(follower, what, err);
    return follower_check_events(follower, err) && reached_cut(follower, err);
}

bool follower_check_tick(Follower *follower, uint64_t tick, Error *err) {
    if (tick > follower->last_tick && !follower->has_let_go)
        return ran_past_end(follower, "it runs on where the recording ended", err);
    follower->tick = tick;
    return true;
}

bool follower_check_next_row(Follower *follower, StreamId stream, Error *err) {
    if (follower->complete || follower->has_let_go ||
        follower->rings[stream].added < chunk_reader_rows(&follower->reader, stream))
        return true;
    return follower_check_events(follower, err) && reached_cut(follower, err);
}

static const InputPage *input_page(Follower *follower, const ChunkInfo *chunk, Error *err) {
    InputPage **order = follower->page_order;
    if (order[0]->chunk == chunk) return order[0];
    InputPage *page = order[1];
    order[1] = order[0];
    order[0] = page;
    if (page->chunk == chunk) return page;
    page->chunk = chunk_read_bytes(&follower->reader, chunk, page->bytes, err) ? chunk : NULL;
    return page->chunk ? page : NULL;
}

bool follower_read(Follower *follower, uint64_t offset, uint8_t *bytes, size_t size, Error *err) {
    while (size > 0) {
        const ChunkInfo *chunk = chunk_reader_find(&follower->reader, STREAM_INPUTS, offset + 1);
        if (!chunk) return ran_past_end(follower, "it asks for more input than the recording read", err);
        const InputPage *page = input_page(follower, chunk, err);
        if (!page) return false;
        size_t start = offset + 1 - chunk->first_row, count = size < chunk->rows - start ? size : chunk->rows - start;
        memcpy(bytes, page->bytes + start, count);
        bytes += count;
        offset += count;
        size -= count;
    }
    return true;
}

uint64_t follower_input_size(const Follower *follower) { return chunk_reader_rows(&follower->reader, STREAM_INPUTS); }

bool follower_inputs_end_at(const Follower *follower, uint64_t offset) {
    return follower->complete && offset == follower_input_size(follower);
}

// Fails with what the replay left undone.
static bool check_nothing_left(Follower *follower, uint64_t input_bytes, int exit_status, Error *what) {
    for (StreamId stream = FIRST_EVENT_STREAM; stream < STREAM_COUNT; stream++) {
        uint64_t made = follower->rings[stream].added;
        if (is_replayed(follower, stream) && made < chunk_reader_rows(&follower->reader, stream)) {
            return error_set(what, "it ended without %s %" PRIu64, stream_info[stream].noun, made + 1);
        }
    }
    if (input_bytes != chunk_reader_rows(&follower->reader, STREAM_INPUTS)) {
        return error_set(what, "it ended without reading all that the recording read");
    }
    if (exit_status != follower->exit_status) {
        return error_set(what, "it ended with status %d, the recording with %" PRId64, exit_status,
                         follower->exit_status);
    }
    DigestText digest = digest_text(follower->digest);
    return strcmp(digest.hex, follower->recorded_digest) == 0 ||
           error_set(what, "its digest, %s, is not the recording's", digest.hex);
}

bool follower_check_end(Follower *follower, uint64_t input_bytes, int exit_status, Error *err) {
    if (!follower_check_events(follower, err)) return false;
    if (!follower->complete) return reached_cut(follower, err);
    Error what;
    return check_nothing_left(follower, input_bytes, exit_status, &what) || diverged(follower, what.message, err);
}
