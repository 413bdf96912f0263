// Reads lines from the terminal through libedit, which keeps one state for the process.
#pragma once

#include "analyzer/output/table.h"

// Loads the history from ~/.tenure_history. Tab completes from the column `word` of `words`, which must stay until
// line_editor_close.
void line_editor_open(const Table *words);
// Returns the line with its newline, which the caller frees, or NULL at the end of input or on a signal.
char *line_editor_read(const char *prompt);
// Saves the history.
void line_editor_close(void);
