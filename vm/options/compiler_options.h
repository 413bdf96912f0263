// The options of the compiler. Java cannot see them, so a replay takes its own and not those of the trace.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "support/error.h"

typedef enum { COMPILE_WHEN_HOT, COMPILE_NEVER, COMPILE_AT_ONCE } CompileMode;

typedef struct {
    CompileMode mode;
    uint64_t memory_limit;
    bool exits_often, prints_compilation, wants_perf_map;
    char *shown_method;          // "a.B.name", or NULL
    struct HostOutput *perf_map; // which the session opens and closes
} CompilerOptions;

CompilerOptions compiler_options_defaults(void);
void compiler_options_free(CompilerOptions *options);

bool is_compiler_option(const char *option);
// For one that is.
bool compiler_option_parse(CompilerOptions *options, const char *option, Error *err);
