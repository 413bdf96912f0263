// The helper thread of a recording. It takes rows from the rings, sums, compresses and writes them, and commits twice
// a second. The functions here are for the VM's thread.
#pragma once

#include "recorder/retirement.h"
#include "recorder/store.h"

typedef struct Writer Writer;

// Creates the file and starts the thread, or returns NULL. The caller keeps the rings, one for each stream.
// The thread is running by then, so the process may be sealed.
Writer *writer_start(const char *path, StoreKind kind, Ring *rings, Error *err);

void writer_put(Writer *writer, TableId table, const Datum *values, size_t count);
void writer_retire(Writer *writer, Retirement retirement);
void writer_commit_soon(Writer *writer);
// These two fail once a write has failed.
bool writer_set_tick(Writer *writer, uint64_t tick, Error *err);
// Returns when the stream's ring has room for another part.
bool writer_make_room(Writer *writer, StreamId stream, Error *err);

// Writes what is left, marks the trace as complete if asked to, ends the thread and frees the writer.
bool writer_stop(Writer *writer, bool complete, uint64_t *file_bytes, Error *err);
bool writer_is_current_thread(const Writer *writer);
bool writer_uses_file(const Writer *writer, const struct stat *file);
