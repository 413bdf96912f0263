// A Recorder takes the events of one run. When recording, it writes them to a trace from a helper OS thread, which
// commits twice a second whatever the VM is doing. When replaying, it compares them with a trace's. It may do both.
//
// Call it from one OS thread only. It knows no VM type, and no call collects or switches Java threads.
// Events go in through events.h and inputs through inputs.h. Those calls do not fail: when the disk is full, a replay
// diverges or finds damage, or a cut trace runs out, they end the process through `fatal`, with status 70.
#pragma once

#include "schemas/events.h"
#include "support/error.h"

#include <stdint.h>
#include <sys/stat.h>

typedef struct Recorder Recorder;

// Creates a trace with mode 0600. Returns NULL if `path` cannot be written, is still being recorded, or exists and
// `overwrite` is false.
Recorder *recorder_create(const char *path, bool overwrite, Error *err);

// Makes a new trace a light one, which takes no events but outputs and checkpoints.
void recorder_make_light(Recorder *recorder);

// Opens a trace for replay. Returns NULL if it is missing, damaged, stripped, or of another execution version.
// It starts no thread, shares no memory with a file and opens none later: from here on it needs only memory, and
// pread64 and close on the files it holds.
Recorder *recorder_open_replay(const char *path, Error *err);

// Has a replay, before its first input, also write a trace of its own with the same inputs. That gets the name `path`
// when the replay has ended as the recording did, or has reached the cut; otherwise `path` is left as it was.
// It forks, and starts a thread. From here on it also needs pwrite64 on the new file, and recorder_channel.
bool recorder_write_replay(Recorder *recorder, const char *path, bool overwrite, Error *err);
// Likewise for a snapshot, in place of a trace. The recorder owns the result, which is NULL on failure.
struct SnapshotFile *recorder_write_snapshot(Recorder *recorder, const char *path, bool overwrite, Error *err);
// The descriptor that such a replay must be able to read and write, or -1.
int recorder_channel(const Recorder *recorder);

bool recorder_is_replaying(const Recorder *recorder);
// Whether the replay has failed only because its trace was cut short there.
bool recorder_is_at_cut(const Recorder *recorder);
bool recorder_is_writing(const Recorder *recorder);
// Of the trace that is replayed, if there is one.
bool recorder_is_light(const Recorder *recorder);
// Whether the recording, or a snapshot, is being written to `file`.
bool recorder_writes_to(const Recorder *recorder, const struct stat *file);

// Set a key of `meta`; ignored unless writing. The caller sets `command` and `seed`, and may add others.
// `strip` keeps seed, main, start_time, java_version and tenure_version, and drops every other key set here.
void recorder_set_meta(Recorder *recorder, const char *key, const char *value);
void recorder_set_meta_integer(Recorder *recorder, const char *key, int64_t value);
// A value of the replayed trace's, which the caller frees, or "".
char *recorder_meta(const Recorder *recorder, const char *key);
// Gives the trace that a replay writes the value that the replayed one has, as text.
void recorder_copy_meta(Recorder *recorder, const char *key);

// Call now and then while the program runs. A replay ends here if it has passed the end or the cut of its trace.
void recorder_checkpoint(Recorder *recorder, uint64_t tick);

// Whether it is time for recorder_note_state, which a light trace also wants once at its end.
bool recorder_wants_state(const Recorder *recorder, uint64_t tick);
// Call it before recorder_checkpoint. A replay ends here if the recording was in another state.
void recorder_note_state(Recorder *recorder, CheckpointRow state);

// When the replayed trace says that an object was allocated; 0 if it does not say, as a light one never does.
uint64_t recorder_birth_tick(const Recorder *recorder, uint64_t object_id);

// The run departs from the trace from here on, so its events are no longer compared.
void recorder_stop_following(Recorder *recorder);

// Starts a commit without waiting for it, so that little is left for recorder_finish to do.
void recorder_commit_soon(Recorder *recorder);

typedef struct {
    uint64_t objects;
    uint64_t allocated_bytes;
    uint64_t collections;
    uint64_t file_bytes;
    bool is_light; // then only the size of the file is known
} RecorderSummary;

// Each of the last three frees the recorder.

// Completes the trace as a single file; a replay checks that it has used up the trace, with the same digest and
// status. `summary` may be NULL. On failure, what was committed stays usable.
bool recorder_finish(Recorder *recorder, int exit_status, RecorderSummary *summary, Error *err);
// Commits what it can and leaves `complete` at 0: for `fatal`'s clean-up, and for a replay that is stopped early.
// A trace that a replay was writing is dropped.
void recorder_abandon(Recorder *recorder);
// Deletes the trace being recorded: for a program that could not be started.
void recorder_discard(Recorder *recorder);
