// A trace opened for questions: read-only, untrusted, and with every table and view of schemas/tables.c.
#pragma once

#include "analyzer/trace/packed.h"
#include "analyzer/trace/strip.h"

#include <stdint.h>

typedef struct Trace Trace;

// Returns NULL if the file is missing, not a trace, of a later format, or has a damaged plain table.
// A trace that is still being written is seen as of this call.
Trace *trace_open(const char *path, Error *err);
// The same in two steps. Between them, only the file's plain tables can be read. `merging` may be NULL.
Trace *trace_open_packed(const char *path, Error *err);
bool trace_unpack(Trace *trace, const Merging *merging, Error *err);
void trace_close(Trace *trace);

// The trace owns the connection; finalize its statements before trace_close. It is inside a read transaction.
// No trigger, view or function of the file runs, and TEMP tables and views may be created.
// A query that meets a damaged chunk fails with SQLITE_CORRUPT_VTAB and a message that names the chunk.
sqlite3 *trace_database(const Trace *trace);
// Ends that transaction, so that the user's own can come and go without taking the TEMP tables with them.
// The trace is still seen as of its opening.
bool trace_leave_transaction(const Trace *trace, Error *err);
// For the files of this folder.
struct Source *trace_source(const Trace *trace);

const char *trace_path(const Trace *trace);
// False if the recording was cut short or is still going on.
bool trace_is_complete(const Trace *trace);
// Whether it is the copy of a trace in a snapshot, and so has the tables of schemas/snapshot.h too.
bool trace_is_snapshot(const Trace *trace);
// How many chunks queries have read from the file so far.
uint64_t trace_chunks_read(const Trace *trace);

// Checks every chunk, and writes a copy as strip_copy does.
bool trace_strip(const Trace *trace, const char *path, StripOptions options, Error *err);
