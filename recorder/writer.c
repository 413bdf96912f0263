#include "recorder/writer.h"

#include "recorder/full_digest.h"
#include "recorder/row_queue.h"
#include "recorder/totals.h"
#include "schemas/trace_file.h"
#include "support/containers.h"

#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <time.h>

enum { COMMIT_NANOSECONDS = 500 * 1000 * 1000, SECOND = 1000 * 1000 * 1000 };

typedef enum { REQUEST_NONE, REQUEST_ROWS, REQUEST_COMMIT, REQUEST_STOP, REQUEST_COMPLETE } Request;

struct Writer {
    pthread_t thread;
    StoreKind kind;
    Ring *rings;
    _Atomic uint64_t tick;
    _Atomic bool failed; // set after `failure`
    Error failure;

    pthread_mutex_t lock; // guards the next six
    pthread_cond_t requested, progressed;
    bool has_started;
    Request request;
    RowQueue queue;
    Retirement *retirements; // growable array

    // The helper's own.
    RowQueue taken;
    Store *store;
    Totals *totals;
    FullDigest *full_digest;
    struct timespec next_commit;
};

// ---- The helper thread

static void write_row(void *argument, TableId table, const Datum *values, size_t count) {
    const Writer *writer = argument;
    store_put(writer->store, table, values, count);
    full_digest_add_row(writer->full_digest, table, values, count);
    if (table == TABLE_CONTEXTS) totals_add_context(writer->totals, values);
}

static void write_queue(Writer *writer) {
    pthread_mutex_lock(&writer->lock);
    RowQueue full = writer->queue;
    writer->queue = writer->taken;
    pthread_mutex_unlock(&writer->lock);
    row_queue_drain(&full, write_row, writer);
    writer->taken = full;
}

static void announce_progress(Writer *writer) {
    pthread_mutex_lock(&writer->lock);
    pthread_cond_signal(&writer->progressed);
    pthread_mutex_unlock(&writer->lock);
}

static void take_rows(Writer *writer, StreamId stream, uint64_t end) {
    Ring *ring = &writer->rings[stream];
    if (stream == STREAM_CHECKPOINTS && writer->kind == STORE_PRIVATE) { // they were for the trace that is replayed
        ring->taken = end;
        announce_progress(writer);
    }
    while (ring->taken < end) {
        Batch batch = ring_peek(ring, stream, ring->taken, end);
        totals_add(writer->totals, &batch);
        full_digest_add_batch(writer->full_digest, &batch);
        store_batch(writer->store, batch);
        ring->taken += batch.count;
        if (ring->taken % ring_part(stream) == 0) announce_progress(writer);
    }
}

// The VM goes on while the counts are read. They are read in the order of the stream list, then the inputs, then the
// plain rows, so whatever a row that is taken refers to, or came after, is taken with it.
static void take_all_rows(Writer *writer) {
    uint64_t ends[STREAM_COUNT];
    for (int stream = FIRST_EVENT_STREAM; stream < STREAM_COUNT; stream++) ends[stream] = writer->rings[stream].added;
    ends[STREAM_INPUTS] = writer->rings[STREAM_INPUTS].added;
    write_queue(writer);
    for (StreamId stream = 0; stream < STREAM_COUNT; stream++) take_rows(writer, stream, ends[stream]);
}

// A retirement counts only after the rows that were given before it.
static void take_retirements(Writer *writer) {
    pthread_mutex_lock(&writer->lock);
    Retirement *retirements = writer->retirements;
    writer->retirements = NULL;
    pthread_mutex_unlock(&writer->lock);
    if (!retirements) return;
    take_all_rows(writer);
    totals_retire(writer->totals, retirements, arrlenu(retirements));
    arrfree(retirements);
}

static void take_full_parts(Writer *writer) {
    for (StreamId stream = 0; stream < STREAM_COUNT; stream++) {
        uint64_t end = align_down(writer->rings[stream].added, ring_part(stream));
        if (end <= writer->rings[stream].taken) continue;
        write_queue(writer);
        take_rows(writer, stream, end);
    }
}

static void take_everything(Writer *writer, bool complete) {
    uint64_t tick = writer->tick;
    take_all_rows(writer);
    totals_write(writer->totals, complete);

    DigestText digest = store_digest(writer->store), full = full_digest_text(writer->full_digest, digest);
    STORE_PUT(writer->store, TABLE_META, datum_text("ticks"), datum_int(tick));
    STORE_PUT(writer->store, TABLE_META, datum_text("input_bytes"), datum_int(writer->rings[STREAM_INPUTS].taken));
    STORE_PUT(writer->store, TABLE_META, datum_text("digest"), datum_text(complete ? digest.hex : NULL));
    STORE_PUT(writer->store, TABLE_META, datum_text("full_digest"), datum_text(complete ? full.hex : NULL));
    STORE_PUT(writer->store, TABLE_META, datum_text("complete"), datum_int(complete));
}

static void schedule_commit(Writer *writer, long nanoseconds) {
    struct timespec *next = &writer->next_commit;
    clock_gettime(CLOCK_MONOTONIC, next);
    next->tv_sec += (next->tv_nsec + nanoseconds) / SECOND;
    next->tv_nsec = (next->tv_nsec + nanoseconds) % SECOND;
}

static bool commit_is_due(const Writer *writer) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    const struct timespec *next = &writer->next_commit;
    return now.tv_sec != next->tv_sec ? now.tv_sec > next->tv_sec : now.tv_nsec >= next->tv_nsec;
}

static Request await_request(Writer *writer) {
    pthread_mutex_lock(&writer->lock);
    while (writer->request == REQUEST_NONE && !commit_is_due(writer)) {
        pthread_cond_clockwait(&writer->requested, &writer->lock, CLOCK_MONOTONIC, &writer->next_commit);
    }
    Request request = writer->request;
    writer->request = REQUEST_NONE;
    pthread_mutex_unlock(&writer->lock);
    return request < REQUEST_COMMIT && commit_is_due(writer) ? REQUEST_COMMIT : request;
}

static bool serve(Writer *writer, Request request) {
    take_retirements(writer);
    if (request == REQUEST_ROWS && !store_has_failed(writer->store)) {
        take_full_parts(writer);
        return true;
    }
    schedule_commit(writer, COMMIT_NANOSECONDS);
    take_everything(writer, request == REQUEST_COMPLETE);
    if (request == REQUEST_COMPLETE) return store_seal(writer->store, &writer->failure);
    return (request == REQUEST_STOP ? store_cut : store_commit)(writer->store, &writer->failure);
}

static void *run_helper(void *argument) {
    Writer *writer = argument;
    pthread_setname_np(pthread_self(), "trace-writer");
    pthread_mutex_lock(&writer->lock);
    writer->has_started = true;
    pthread_cond_signal(&writer->progressed);
    pthread_mutex_unlock(&writer->lock);
    schedule_commit(writer, COMMIT_NANOSECONDS);
    for (Request request = REQUEST_NONE; request < REQUEST_STOP && !writer->failed;) {
        request = await_request(writer);
        if (!serve(writer, request)) writer->failed = true;
    }
    announce_progress(writer);
    return NULL;
}

// ---- The VM's thread

static void writer_free(Writer *writer) {
    row_queue_free(&writer->queue);
    row_queue_free(&writer->taken);
    arrfree(writer->retirements);
    totals_free(writer->totals);
    full_digest_free(writer->full_digest);
    store_close(writer->store);
    free(writer);
}

// Signals are for the program, so the helper blocks them all.
static int start_thread(Writer *writer) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int failure = pthread_create(&writer->thread, NULL, run_helper, writer);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return failure;
}

static Writer *await_start(Writer *writer) {
    pthread_mutex_lock(&writer->lock);
    while (!writer->has_started) pthread_cond_wait(&writer->progressed, &writer->lock);
    pthread_mutex_unlock(&writer->lock);
    return writer;
}

Writer *writer_start(const char *path, StoreKind kind, Ring *rings, Error *err) {
    Store *store = store_create(path, kind, err);
    if (!store) return NULL;
    Writer *writer = NEW(Writer);
    *writer = (Writer){.kind = kind,
                       .rings = rings,
                       .lock = PTHREAD_MUTEX_INITIALIZER,
                       .requested = PTHREAD_COND_INITIALIZER,
                       .progressed = PTHREAD_COND_INITIALIZER,
                       .store = store,
                       .totals = totals_create(store),
                       .full_digest = full_digest_create()};
    int failure = start_thread(writer);
    if (!failure) return await_start(writer);
    writer_free(writer);
    trace_file_remove(path, err);
    error_set(err, "cannot start the thread that writes it: %s", strerror(failure));
    return NULL;
}

// Call it with the lock held. A greater request includes the lesser ones.
static void ask(Writer *writer, Request request) {
    if (request > writer->request) writer->request = request;
    pthread_cond_signal(&writer->requested);
}

void writer_commit_soon(Writer *writer) {
    pthread_mutex_lock(&writer->lock);
    ask(writer, REQUEST_COMMIT);
    pthread_mutex_unlock(&writer->lock);
}

void writer_put(Writer *writer, TableId table, const Datum *values, size_t count) {
    pthread_mutex_lock(&writer->lock);
    row_queue_add(&writer->queue, table, values, count);
    pthread_mutex_unlock(&writer->lock);
}

void writer_retire(Writer *writer, Retirement retirement) {
    pthread_mutex_lock(&writer->lock);
    arrput(writer->retirements, retirement);
    pthread_mutex_unlock(&writer->lock);
}

static bool check_kept(const Writer *writer, Error *err) {
    return !store_is_lost(writer->store) || error_set(err, "it was deleted while it was being recorded");
}

static bool check_health(const Writer *writer, Error *err) {
    if (!writer->failed) return true;
    return check_kept(writer, err) &&
           error_set(err, "cannot write: %s%s", writer->failure.message,
                     writer->kind == STORE_SHARED ? "; what was recorded until then is kept" : "");
}

bool writer_set_tick(Writer *writer, uint64_t tick, Error *err) {
    atomic_store_explicit(&writer->tick, tick, memory_order_release);
    return check_health(writer, err);
}

bool writer_make_room(Writer *writer, StreamId stream, Error *err) {
    const Ring *ring = &writer->rings[stream];
    pthread_mutex_lock(&writer->lock);
    ask(writer, REQUEST_ROWS);
    while (ring->added + ring_part(stream) > ring->taken + ring_capacity(stream) && !writer->failed) {
        pthread_cond_wait(&writer->progressed, &writer->lock);
    }
    pthread_mutex_unlock(&writer->lock);
    return check_health(writer, err);
}

bool writer_stop(Writer *writer, bool complete, uint64_t *file_bytes, Error *err) {
    pthread_mutex_lock(&writer->lock);
    ask(writer, complete ? REQUEST_COMPLETE : REQUEST_STOP);
    pthread_mutex_unlock(&writer->lock);
    pthread_join(writer->thread, NULL);
    bool ok = check_health(writer, err) && check_kept(writer, err);
    *file_bytes = store_file_bytes(writer->store);
    writer_free(writer);
    return ok;
}

bool writer_is_current_thread(const Writer *writer) { return pthread_equal(pthread_self(), writer->thread); }

bool writer_uses_file(const Writer *writer, const struct stat *file) { return store_uses_file(writer->store, file); }
