#include "vm/options/compiler_options.h"

#include <string.h>
#include <sys/param.h>

#include "support/code_region.h"
#include "support/memory.h"
#include "support/text.h"
#include "vm/options/flag_list.h"
#include "vm/options/values.h"

#define LIMIT_OPTION "-XX:ReservedCodeCacheSize="
#define SHOW_OPTION "-XX:PrintCompilerStages="

CompilerOptions compiler_options_defaults(void) { return (CompilerOptions){.memory_limit = 128 * MIB}; }
void compiler_options_free(CompilerOptions *options) { free(options->shown_method); }

static bool parse_mode(CompilerOptions *options, const char *option) {
    static const char *const names[] = {
        [COMPILE_WHEN_HOT] = "-Xmixed", [COMPILE_NEVER] = "-Xint", [COMPILE_AT_ONCE] = "-Xcomp"};
    for (CompileMode mode = COMPILE_WHEN_HOT; mode <= COMPILE_AT_ONCE; mode++) {
        if (strcmp(option, names[mode]) != 0) continue;
        options->mode = mode;
        return true;
    }
    return false;
}

static bool parse_switch(CompilerOptions *options, const char *option) {
    const char *sign = text_after(option, "-XX:");
    if (!sign || (*sign != '+' && *sign != '-')) return false;
    bool *value = strcmp(sign + 1, "ExitOften") == 0           ? &options->exits_often
                  : strcmp(sign + 1, "PrintCompilation") == 0  ? &options->prints_compilation
                  : strcmp(sign + 1, "DumpPerfMapAtExit") == 0 ? &options->wants_perf_map
                                                               : NULL;
    if (value) *value = *sign == '+';
    return value != NULL;
}

bool is_compiler_option(const char *option) {
    CompilerOptions unused;
    return parse_mode(&unused, option) || parse_switch(&unused, option) || text_after(option, LIMIT_OPTION) ||
           text_after(option, SHOW_OPTION);
}

bool compiler_option_parse(CompilerOptions *options, const char *option, Error *err) {
    const char *limit = text_after(option, LIMIT_OPTION), *method = text_after(option, SHOW_OPTION);
    if (method) text_replace(&options->shown_method, text_copy(method));
    if (!limit) return method || parse_mode(options, option) || parse_switch(options, option);
    int64_t size;
    if (!value_parse_size(limit, &size)) return error_set(err, "%s: give a size, such as 64m", option);
    options->memory_limit = MIN((uint64_t)size, CODE_REGION_SIZE / 2);
    return true;
}
