// A trace opened for questions: read-only, untrusted, and with every table and view of schemas/tables.c.
#pragma once

#include "schemas/support/error.h"

#include <stdint.h>

struct sqlite3;
typedef struct Trace Trace;

// Returns NULL if the file is missing, not a trace, of a later format, or has a damaged plain table.
// A trace that is still being written is seen as of this call.
Trace *trace_open(const char *path, Error *err);
void trace_close(Trace *trace);

// The trace owns the connection; finalize its statements before trace_close. It stays inside one read transaction.
// No trigger, view or function of the file runs, and TEMP tables and views may be created.
// A query that meets a damaged chunk fails with SQLITE_CORRUPT_VTAB and a message that names the chunk.
struct sqlite3 *trace_database(const Trace *trace);

const char *trace_path(const Trace *trace);
// False if the recording was cut short or is still going on.
bool trace_is_complete(const Trace *trace);
// How many chunks queries have read from the file so far.
uint64_t trace_chunks_read(const Trace *trace);

// Writes a copy without the program's inputs, arguments, properties and environment.
// Fails, and leaves no file, if `path` exists and `overwrite` is false.
bool trace_strip(const Trace *trace, const char *path, bool overwrite, Error *err);
