// The inside of a Recorder, for the files of this folder.
#pragma once

#include "recorder/draft.h"
#include "recorder/events.h"
#include "recorder/follower.h"
#include "recorder/snapshot_file.h"
#include "recorder/writer.h"

typedef struct {
    uint64_t low, high;
} ContentHash;

typedef struct {
    ContentHash key;
    uint64_t value; // its offset in the input log
} LoggedBlock;

struct Recorder {
    RecorderRings shown;        // must come first
    char *path, *followed_path; // of the trace that is written and of the one that is replayed, or NULL
    Writer *writer;             // when writing
    Follower *follower;         // when replaying
    Draft *draft;               // when doing both
    SnapshotFile *snapshot;     // that a replay is to write, or NULL
    int replaced_file;          // a descriptor of the trace that this one overwrote, or -1
    bool is_light;              // the trace that is recorded, or replayed
    uint64_t next_checkpoint;   // the tick from which a light one wants its next row
    RecorderSummary summary;
    LoggedBlock *blocks;  // hash map of the long inputs recorded
    uint64_t input_bytes; // read so far by a replay
};

// Ends the process for a failure of the follower.
_Noreturn void recorder_fail(Recorder *recorder, Error *err);
