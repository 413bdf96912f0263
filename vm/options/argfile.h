// Splits text into arguments by the java launcher's rules. Both append to `arguments`.
#pragma once

#include "schemas/support/error.h"
#include "vm/options/string_list.h"

// An @argfile: white space separates, # starts a comment, and quotes hold spaces, escapes and continued lines.
// A quote that is left open ends with its line. A byte order mark is skipped.
void argfile_split(const char *text, StringList *arguments);

// A variable such as JAVA_TOOL_OPTIONS: white space separates and quotes hold it. Fails on an open quote.
bool variable_split(const char *text, StringList *arguments, Error *err);
