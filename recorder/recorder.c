#include "recorder/state.h"

#include "schemas/trace_file.h"
#include "support/containers.h"
#include "support/fatal.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

static size_t ring_bytes(StreamId stream) { return ring_capacity(stream) * ring_row_size(stream); }

static Recorder *recorder_new(const char *path) {
    Recorder *recorder = memory_reserve(sizeof *recorder, "the recorder"); // aligned, as its rings ask
    recorder->path = text_copy(path);
    recorder->replaced_file = -1;
    for (StreamId stream = 0; stream < STREAM_COUNT; stream++) {
        recorder->shown.rings[stream].rows = memory_reserve(ring_bytes(stream), "the recorder's buffers");
        recorder->shown.rings[stream].limit = ring_part(stream);
    }
    return recorder;
}

static void recorder_free(Recorder *recorder) {
    if (recorder->follower) follower_close(recorder->follower);
    if (recorder->replaced_file >= 0) close(recorder->replaced_file);
    for (StreamId stream = 0; stream < STREAM_COUNT; stream++) {
        memory_unreserve(recorder->shown.rings[stream].rows, ring_bytes(stream));
    }
    hmfree(recorder->blocks);
    free(recorder->path);
    memory_unreserve(recorder, sizeof *recorder);
}

// A mistyped class name must not cost the user the trace that --force was to replace.
static void restore_replaced_file(const Recorder *recorder) {
    if (recorder->replaced_file < 0) return;
    int restored = open(recorder->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (restored < 0) return;
    while (sendfile(restored, recorder->replaced_file, NULL, INT32_MAX) > 0) continue;
    close(restored);
}

static Recorder *fail_to_open(Recorder *recorder, Error *err) {
    error_prefix(err, "%s", recorder->path);
    restore_replaced_file(recorder);
    recorder_free(recorder);
    return NULL;
}

static void ignore_signal(int number) { (void)number; }

Recorder *recorder_create(const char *path, bool overwrite, Error *err) {
    signal(SIGXFSZ, ignore_signal); // a file size limit is then a failed write; a child process still gets the default
    Recorder *recorder = recorder_new(path);
    if (overwrite) {
        recorder->replaced_file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
        if (!trace_file_remove(path, err)) return fail_to_open(recorder, err);
    }
    recorder->writer = writer_start(path, recorder->shown.rings, err);
    return recorder->writer ? recorder : fail_to_open(recorder, err);
}

Recorder *recorder_open_replay(const char *path, Error *err) {
    Recorder *recorder = recorder_new(path);
    recorder->follower = follower_open(path, recorder->shown.rings, err);
    return recorder->follower ? recorder : fail_to_open(recorder, err);
}

bool recorder_is_replaying(const Recorder *recorder) { return recorder->follower != NULL; }

bool recorder_writes_to(const Recorder *recorder, const struct stat *file) {
    return recorder->writer && writer_uses_file(recorder->writer, file);
}

void recorder_fail(const Recorder *recorder, const Error *err) { fatal("%s: %s", recorder->path, err->message); }

void recorder_make_room(Recorder *recorder, StreamId stream) {
    Error err;
    bool ok = recorder->writer ? writer_make_room(recorder->writer, stream, &err)
                               : follower_check_events(recorder->follower, &err);
    if (!ok) recorder_fail(recorder, &err);
    recorder->shown.rings[stream].limit += ring_part(stream);
}

void recorder_put(Recorder *recorder, TableId table, const Datum *values, size_t count) {
    if (table == TABLE_GCS) recorder->summary.collections++;
    if (recorder->writer) writer_put(recorder->writer, table, values, count);
}

void recorder_retire(Recorder *recorder, Retirement retirement) {
    if (recorder->writer) writer_retire(recorder->writer, retirement);
}

void recorder_set_meta(Recorder *recorder, const char *key, const char *value) {
    RECORDER_PUT(recorder, TABLE_META, datum_text(key), datum_text(value));
}

void recorder_set_meta_integer(Recorder *recorder, const char *key, int64_t value) {
    RECORDER_PUT(recorder, TABLE_META, datum_text(key), datum_int((uint64_t)value));
}

void recorder_checkpoint(Recorder *recorder, uint64_t tick) {
    Error err;
    bool ok = recorder->writer ? writer_set_tick(recorder->writer, tick, &err)
                               : follower_check_tick(recorder->follower, tick, &err);
    if (!ok) recorder_fail(recorder, &err);
}

void recorder_commit_soon(Recorder *recorder) {
    if (recorder->writer) writer_commit_soon(recorder->writer);
}

static RecorderSummary summarize(const Recorder *recorder) {
    RecorderSummary summary = recorder->summary;
    const Ring *births = &recorder->shown.rings[STREAM_BIRTHS];
    summary.objects = births->added;
    if (summary.objects) summary.allocated_bytes = ((BirthRow *)births->rows)[(summary.objects - 1) % RING_ROWS].clock;
    struct stat status;
    if (recorder->writer && stat(recorder->path, &status) == 0) summary.file_bytes = (uint64_t)status.st_size;
    return summary;
}

bool recorder_finish(Recorder *recorder, int exit_status, RecorderSummary *summary, Error *err) {
    recorder_set_meta_integer(recorder, "exit_status", exit_status);
    bool ok = recorder->writer ? writer_stop(recorder->writer, true, err)
                               : follower_check_end(recorder->follower, recorder->input_bytes, exit_status, err);
    if (!ok) error_prefix(err, "%s", recorder->path);
    if (summary) *summary = summarize(recorder);
    recorder_free(recorder);
    return ok;
}

void recorder_abandon(Recorder *recorder) {
    // When the helper itself runs out of memory, the last commit stands, and the VM still uses the rings.
    if (recorder->writer && writer_is_current_thread(recorder->writer)) return;
    Error ignored;
    if (recorder->writer) writer_stop(recorder->writer, false, &ignored);
    recorder_free(recorder);
}

void recorder_discard(Recorder *recorder) {
    Error ignored;
    if (recorder->writer) {
        writer_stop(recorder->writer, false, &ignored);
        trace_file_remove(recorder->path, &ignored);
        restore_replaced_file(recorder);
    }
    recorder_free(recorder);
}
