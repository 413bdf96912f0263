// Copies a trace without what the program read, its arguments, properties and environment, the names of its threads,
// and the folders in its paths. The copy is a new file, so no free page holds anything that was left out.
#pragma once

#include "schemas/sqlite.h"

// Selects the rows of `meta` that may be shared.
extern const char shared_meta_sql[];

typedef struct {
    bool overwrite; // without it, a file at the path is a failure
    bool keep_thread_names;
} StripOptions;

// A failure leaves `path` as it was.
bool strip_copy(sqlite3 *trace, const char *path, StripOptions options, Error *err);
