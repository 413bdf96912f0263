// The tables and views that users query. The caller frees each result.
#pragma once

#include "analyzer/sql/db.h"

// Columns: name, kind ('table', 'view' or 'events') and columns.
Table catalog_tables(Database *db);
// Columns: name and type. No rows, and a failure in `db`, if there is no such table.
Table catalog_columns(Database *db, const char *table);
// Column: word. The names of all tables and columns.
Table catalog_words(Database *db);
