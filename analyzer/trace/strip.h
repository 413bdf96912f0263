// Copies a trace without what the program read. The copy is a new file, so no free page holds anything that was left
// out.
#pragma once

#include "schemas/sqlite.h"

// Selects the rows of `meta` that may be shared.
extern const char strip_meta_query[];

// A failure leaves `path` as it was.
bool strip_copy(sqlite3 *trace, const char *path, bool overwrite, Error *err);
