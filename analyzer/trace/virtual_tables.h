// The virtual tables of a trace, as an SQLite module.
#pragma once

#include "analyzer/trace/packed.h"
#include "analyzer/trace/source.h"

// Adds the virtual tables, the packed ones and the views to a connection whose main database is a checked trace.
// Returns their source, which the connection owns, or NULL on failure.
// `merging` may be NULL.
Source *virtual_tables_add(sqlite3 *db, const Merging *merging, Error *err);
