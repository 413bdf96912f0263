// The `sql` command: SQL statements and dot commands, from an argument, a stream or a terminal.
#pragma once

#include "analyzer/output/rows.h"
#include "analyzer/sql/db.h"

// Runs what `in` holds, up to the first failure, which is left in `db`.
void shell_run_stream(Database *db, FILE *in, Format format);
// Prompts until the user leaves, with line editing, history and completion. Prints failures and carries on.
void shell_run_interactive(Database *db, Format format);
