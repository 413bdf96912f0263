// Splits text into arguments by the java launcher's rules. All append to `arguments`.
#pragma once

#include "support/error.h"
#include "support/string_list.h"

// An @argfile: white space separates, # starts a comment, and quotes hold spaces, escapes and continued lines.
// A quote that is left open ends with its line.
void argfile_split(const char *text, StringList *arguments);

// A variable such as JAVA_TOOL_OPTIONS, or a -XX:VMOptionsFile: white space separates and quotes hold it. Fails on an
// open quote.
bool variable_split(const char *text, StringList *arguments, Error *err);

// A -XX:Flags file, whose words are flags without "-XX:", which this adds. # before a word starts a comment, and
// quotes hold white space up to the end of the line.
void flags_file_split(const char *text, StringList *arguments);
