// The file that a replay writes a snapshot to (schemas/snapshot.h). It is made before the replay is sealed, under a
// hidden name, and appears only when it is whole. A failure sticks, and snapshot_file_publish reports it.
#pragma once

#include "schemas/snapshot.h"
#include "schemas/sqlite.h"

#include <sys/stat.h>

typedef struct SnapshotFile SnapshotFile;

// Starts it with the tables of `trace`, which the caller keeps open. With `overwrite` it may replace another snapshot,
// but nothing else. It forks, as draft_start does. Returns NULL on failure.
SnapshotFile *snapshot_file_create(const char *path, bool overwrite, sqlite3 *trace, Error *err);
// Deletes it, unless it was published.
void snapshot_file_free(SnapshotFile *file);

// What a sealed replay needs: to write to that file, and to read and write the descriptor.
bool snapshot_file_is(const SnapshotFile *file, const struct stat *status);
int snapshot_file_channel(const SnapshotFile *file);

typedef struct {
    bool runs_out_of_memory; // a trace of format 1 does not say
    bool is_cut;
    uint64_t ticks;
} RunOutline;

RunOutline snapshot_file_outline(const SnapshotFile *file);
// Where the trace says that an object was allocated, or 0. Ask in ascending order, which is quick.
uint64_t snapshot_file_site(SnapshotFile *file, uint64_t object_id);

// Adds a row: quickest in the order of its table's key. Its texts must last until the file is published.
void snapshot_file_put(SnapshotFile *file, SnapshotTableId table, const Datum *values, size_t count);
#define SNAPSHOT_PUT(file, table, ...) snapshot_file_put(file, table, DATA(__VA_ARGS__))
// Takes over a text, which may be NULL, for the next row of that table.
Datum snapshot_file_adopt(SnapshotFile *file, SnapshotTableId table, char *text);

// Gives the file its name.
bool snapshot_file_publish(SnapshotFile *file, Error *err);
