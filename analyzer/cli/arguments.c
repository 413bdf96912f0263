#include "analyzer/cli/arguments.h"

#include "support/containers.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <math.h>
#include <string.h>

#define AS_OPTION_INFO(id, name, value, help) {name, value, help},
const OptionInfo option_info[OPTION_COUNT] = {OPTION_LIST(AS_OPTION_INFO)};

enum { FIRST_LONG_CODE = 256 }; // above the codes of short options

static bool fail_on_option(int code, char *const *argv, Error *err) {
    const char *word = argv[optind - 1];
    if (code == ':') return error_set(err, "%s needs a value; see 'tenure-analyze --help'", word);
    if (optopt >= FIRST_LONG_CODE)
        return error_set(err, "--%s takes no value", option_info[optopt - FIRST_LONG_CODE].name);
    if (optopt == 0) return error_set(err, "unknown option %s; see 'tenure-analyze --help'", word);
    return error_set(err, "unknown option -%c; see 'tenure-analyze --help'", optopt);
}

// SQL may begin with a comment, which getopt would take for an option.
static bool is_sql_comment(const char *word) { return strncmp(word, "--", 2) == 0 && isspace((unsigned char)word[2]); }

bool arguments_parse(int argc, char **argv, Arguments *arguments, Error *err) {
    struct option known[OPTION_COUNT + 1] = {{0}};
    for (int id = 0; id < OPTION_COUNT; id++) {
        int has_value = option_info[id].value ? required_argument : no_argument;
        known[id] = (struct option){option_info[id].name, has_value, NULL, FIRST_LONG_CODE + id};
    }
    *arguments = (Arguments){0};
    int words = 0; // operands are gathered, in order, in the slots of argv that have been read
    optind = 1;
    while (optind < argc) {
        if (is_sql_comment(argv[optind])) {
            argv[words++] = argv[optind++];
            continue;
        }
        int code = getopt_long(argc, argv, "-:o:h", known, NULL);
        if (code == -1) break;
        if (code == '?' || code == ':') return fail_on_option(code, argv, err);
        if (code == 'o') code = FIRST_LONG_CODE + OPTION_OUTPUT;
        if (code == 'h') code = FIRST_LONG_CODE + OPTION_HELP;
        if (code == FIRST_LONG_CODE + OPTION_FLAGS) arrput(arguments->flags, optarg);
        if (code == FIRST_LONG_CODE + OPTION_MINE) arrput(arguments->mine, optarg);
        if (code >= FIRST_LONG_CODE)
            arguments->options[code - FIRST_LONG_CODE] = optarg ? optarg : "";
        else
            argv[words++] = optarg;
    }
    while (optind < argc) argv[words++] = argv[optind++];
    if (words == 0) return true;
    arguments->command = argv[0];
    arguments->operands = argv + 1;
    arguments->operand_count = words - 1;
    return true;
}

void arguments_free(Arguments *arguments) {
    arrfree(arguments->mine);
    arrfree(arguments->flags);
}

bool argument_integer(const char *text, const char *what, int64_t *value, Error *err) {
    char *end = NULL;
    errno = 0;
    *value = strtoll(text, &end, 10);
    if (isdigit((unsigned char)*text) && !*end && errno == 0) return true;
    return error_set(err, "%s takes a whole number from 0 up, not '%s'", what, text);
}

bool argument_percent(const char *text, const char *what, double *value, Error *err) {
    char *end = NULL;
    *value = strtod(text, &end);
    if (end != text && (!*end || strcmp(end, "%") == 0) && isfinite(*value) && *value >= 0) return true;
    return error_set(err, "%s takes a percentage such as 1 or 0.5, not '%s'", what, text);
}

bool argument_range(const char *text, const char *what, int64_t *from, int64_t *to, Error *err) {
    const char *separator = strstr(text, "..") ? strstr(text, "..") : strchr(text, ':');
    if (!separator)
        return error_set(err, "%s takes a range such as 1000..5000, 1000.. or ..5000, not '%s'", what, text);
    const char *last = separator + (*separator == ':' ? 1 : 2);
    char *first = text_format("%.*s", (int)(separator - text), text);
    bool ok =
        (!*first || argument_integer(first, what, from, err)) && (!*last || argument_integer(last, what, to, err));
    free(first);
    return ok && (*from <= *to || error_set(err, "%s %s ends before it begins", what, text));
}
