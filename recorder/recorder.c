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

static Recorder *recorder_new(void) {
    Recorder *recorder = memory_reserve(sizeof *recorder, "the recorder"); // aligned, as its rings ask
    recorder->replaced_file = -1;
    for (StreamId stream = 0; stream < STREAM_COUNT; stream++) {
        recorder->shown.rings[stream].rows = memory_reserve(ring_bytes(stream), "the recorder's buffers");
        recorder->shown.rings[stream].limit = ring_part(stream);
    }
    return recorder;
}

static void recorder_free(Recorder *recorder) {
    if (recorder->draft) draft_drop(recorder->draft);
    if (recorder->snapshot) snapshot_file_free(recorder->snapshot);
    if (recorder->follower) follower_close(recorder->follower);
    if (recorder->replaced_file >= 0) close(recorder->replaced_file);
    for (StreamId stream = 0; stream < STREAM_COUNT; stream++) {
        memory_unreserve(recorder->shown.rings[stream].rows, ring_bytes(stream));
    }
    hmfree(recorder->blocks);
    free(recorder->path);
    free(recorder->followed_path);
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

static Recorder *fail_to_open(Recorder *recorder, const char *path, Error *err) {
    error_prefix(err, "%s", path);
    restore_replaced_file(recorder);
    recorder_free(recorder);
    return NULL;
}

static void ignore_signal(int number) { (void)number; }

static void prepare_to_write(Recorder *recorder, const char *path) {
    signal(SIGXFSZ, ignore_signal); // a file size limit is then a failed write; a child process still gets the default
    recorder->path = text_copy(path);
}

Recorder *recorder_create(const char *path, bool overwrite, Error *err) {
    Recorder *recorder = recorder_new();
    prepare_to_write(recorder, path);
    if (overwrite) {
        recorder->replaced_file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
        if (!trace_file_remove(path, err)) return fail_to_open(recorder, path, err);
    }
    recorder->writer = writer_start(path, STORE_SHARED, recorder->shown.rings, err);
    return recorder->writer ? recorder : fail_to_open(recorder, path, err);
}

void recorder_make_light(Recorder *recorder) {
    recorder->is_light = recorder->summary.is_light = true;
    recorder_set_meta_integer(recorder, "light", 1);
}

Recorder *recorder_open_replay(const char *path, Error *err) {
    Recorder *recorder = recorder_new();
    recorder->followed_path = text_copy(path);
    recorder->follower = follower_open(path, recorder->shown.rings, err);
    if (!recorder->follower) return fail_to_open(recorder, path, err);
    recorder->is_light = follower_is_light(recorder->follower);
    return recorder;
}

static bool check_not_followed(const Recorder *recorder, const char *path, Error *err) {
    struct stat old, new;
    bool is_same = stat(recorder->followed_path, &old) == 0 && stat(path, &new) == 0 &&
                   old.st_dev == new.st_dev &&old.st_ino == new.st_ino;
    return !is_same || error_set(err, "it is the trace being replayed; name another file with -o");
}

bool recorder_write_replay(Recorder *recorder, const char *path, bool overwrite, Error *err) {
    ASSERT(recorder->follower && !recorder->writer && recorder->input_bytes == 0, "the replay has already begun");
    prepare_to_write(recorder, path);
    if (check_not_followed(recorder, path, err)) recorder->draft = draft_start(path, overwrite, err);
    if (recorder->draft)
        recorder->writer = writer_start(draft_file(recorder->draft), STORE_PRIVATE, recorder->shown.rings, err);
    return recorder->writer || error_prefix(err, "%s", path);
}

SnapshotFile *recorder_write_snapshot(Recorder *recorder, const char *path, bool overwrite, Error *err) {
    ASSERT(recorder->follower && !recorder->writer && recorder->input_bytes == 0, "the replay has already begun");
    prepare_to_write(recorder, path);
    recorder->snapshot = snapshot_file_create(path, overwrite, follower_database(recorder->follower), err);
    return recorder->snapshot;
}

int recorder_channel(const Recorder *recorder) {
    if (recorder->snapshot) return snapshot_file_channel(recorder->snapshot);
    return recorder->draft ? draft_channel(recorder->draft) : -1;
}

bool recorder_is_writing(const Recorder *recorder) { return recorder->writer != NULL; }

bool recorder_is_replaying(const Recorder *recorder) { return recorder->follower != NULL; }

bool recorder_is_at_cut(const Recorder *recorder) { return follower_is_at_cut(recorder->follower); }

bool recorder_is_light(const Recorder *recorder) { return recorder->is_light; }

bool recorder_writes_to(const Recorder *recorder, const struct stat *file) {
    if (recorder->snapshot) return snapshot_file_is(recorder->snapshot, file);
    return recorder->writer && writer_uses_file(recorder->writer, file);
}

static bool stop_writing(Recorder *recorder, bool complete, Error *err) {
    bool ok = writer_stop(recorder->writer, complete, &recorder->summary.file_bytes, err);
    recorder->writer = NULL;
    if (ok && recorder->draft) {
        ok = draft_publish(recorder->draft, err);
        recorder->draft = NULL;
    }
    return ok || error_prefix(err, "%s", recorder->path);
}

// A replay that has reached the cut has written all that there is to write. Returns false.
static bool stop_following(Recorder *recorder, Error *err) {
    error_prefix(err, "%s", recorder->followed_path);
    if (!recorder->writer || !follower_is_at_cut(recorder->follower)) return false;
    const Error cut = *err;
    if (!stop_writing(recorder, false, err)) return false;
    return error_set(err, "%s; %s holds the run up to there", cut.message, recorder->path);
}

void recorder_fail(Recorder *recorder, Error *err) {
    stop_following(recorder, err);
    fatal("%s", err->message);
}

static _Noreturn void fail_to_write(const Recorder *recorder, const Error *err) {
    fatal("%s: %s", recorder->path, err->message);
}

void recorder_make_room(Recorder *recorder, StreamId stream) {
    Error err;
    if (recorder->follower && !follower_check_events(recorder->follower, &err)) recorder_fail(recorder, &err);
    if (recorder->writer && !writer_make_room(recorder->writer, stream, &err)) fail_to_write(recorder, &err);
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

char *recorder_meta(const Recorder *recorder, const char *key) { return follower_meta(recorder->follower, key); }

void recorder_copy_meta(Recorder *recorder, const char *key) {
    OWNED_TEXT value = recorder_meta(recorder, key);
    recorder_set_meta(recorder, key, value);
}

void recorder_checkpoint(Recorder *recorder, uint64_t tick) {
    Error err;
    if (recorder->follower && !follower_check_tick(recorder->follower, tick, &err)) recorder_fail(recorder, &err);
    if (recorder->writer && !writer_set_tick(recorder->writer, tick, &err)) fail_to_write(recorder, &err);
}

bool recorder_wants_state(const Recorder *recorder, uint64_t tick) {
    return recorder->is_light && tick >= recorder->next_checkpoint;
}

void recorder_note_state(Recorder *recorder, CheckpointRow state) {
    enum { TICKS_APART = 1 << 20 }; // part of the format: a replay must make the same rows
    recorder->next_checkpoint = state.tick + TICKS_APART;
    recorder_add_CHECKPOINTS(recorder, state);
    Error err;
    if (recorder->follower && !follower_check_events(recorder->follower, &err)) recorder_fail(recorder, &err);
}

uint64_t recorder_birth_tick(const Recorder *recorder, uint64_t object_id) {
    return follower_birth_tick(recorder->follower, object_id);
}

void recorder_stop_following(Recorder *recorder) { follower_let_go(recorder->follower); }

void recorder_commit_soon(Recorder *recorder) {
    if (recorder->writer) writer_commit_soon(recorder->writer);
}

static RecorderSummary summarize(const Recorder *recorder) {
    RecorderSummary summary = recorder->summary;
    const Ring *births = &recorder->shown.rings[STREAM_BIRTHS];
    summary.objects = births->added;
    if (summary.objects) summary.allocated_bytes = ((BirthRow *)births->rows)[(summary.objects - 1) % RING_ROWS].clock;
    return summary;
}

bool recorder_finish(Recorder *recorder, int exit_status, RecorderSummary *summary, Error *err) {
    bool ok = !recorder->follower || follower_check_end(recorder->follower, recorder->input_bytes, exit_status, err) ||
              stop_following(recorder, err);
    if (ok && recorder->writer) {
        recorder_set_meta_integer(recorder, "exit_status", exit_status);
        ok = stop_writing(recorder, true, err);
    }
    if (summary) *summary = summarize(recorder);
    recorder_abandon(recorder);
    return ok;
}

void recorder_abandon(Recorder *recorder) {
    // When the helper itself runs out of memory, the last commit stands, and the VM still uses the rings.
    if (recorder->writer && writer_is_current_thread(recorder->writer)) return;
    Error ignored;
    if (recorder->writer) writer_stop(recorder->writer, false, &recorder->summary.file_bytes, &ignored);
    recorder_free(recorder);
}

void recorder_discard(Recorder *recorder) {
    ASSERT(!recorder->follower, "only a recording can be discarded");
    Error ignored;
    stop_writing(recorder, false, &ignored);
    trace_file_remove(recorder->path, &ignored);
    restore_replaced_file(recorder);
    recorder_free(recorder);
}
