// What the parts of the option parser share. Each part fails by filling `err`.
#pragma once

#include "support/error.h"
#include "support/string_list.h"
#include "vm/options/options.h"

typedef struct {
    Options *options;
    Error *err;
    StringList *notes;
    StringList without_effect; // options that are accepted and do nothing here
    bool ignore_unrecognized;
    double initial_ram_percentage, max_ram_percentage; // 0 when not given
    const char *gc_log_path;                           // -Xloggc
} Parser;

// ---- flag_parser.c

// `option` is a whole "-XX:...".
bool parse_flag(Parser *parser, const char *option);
// Sets the numeric flag `name` from `text`. Messages speak of `option`, which is what the user wrote.
bool parse_flag_number(Parser *parser, const char *name, const char *text, const char *option);
// Once all are read: derives the flags that follow from others, and checks that they agree.
bool settle_flags(Parser *parser);

// ---- log_parser.c

// `option` is a whole "-Xlog" or "-Xlog:...".
bool parse_log(Parser *parser, const char *option);
// Turns PrintGC and its relatives into log selections.
void settle_logs(Parser *parser);
