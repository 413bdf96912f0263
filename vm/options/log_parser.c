// -Xlog[:[selections][:[output][:[decorations][:output options]]]]
#include "support/containers.h"
#include "vm/options/parser_state.h"

#define AS_SPELLINGS(name, text, abbreviation) {text, abbreviation},
static const char *const decoration_spellings[DECORATION_COUNT][2] = {LOG_DECORATION_LIST(AS_SPELLINGS)};

enum { FIELD_SELECTIONS, FIELD_OUTPUT, FIELD_DECORATIONS, FIELD_OUTPUT_OPTIONS, FIELD_COUNT };

static LogOutput *find_or_add_output(Options *options, LogTarget target, const char *path) {
    for (ptrdiff_t i = 0; i < arrlen(options->logs); i++) {
        LogOutput *output = &options->logs[i];
        if (output->target == target && (!path || strcmp(output->path, path) == 0)) return output;
    }
    LogOutput added = {.target = target, .path = path ? text_copy(path) : NULL};
    added.decorations[DECORATE_UPTIME] = added.decorations[DECORATE_LEVEL] = added.decorations[DECORATE_TAGS] = true;
    arrput(options->logs, added);
    return &arrlast(options->logs);
}

static LogOutput *parse_output(Options *options, const char *text) {
    if (!*text || strcmp(text, "stdout") == 0) return find_or_add_output(options, LOG_TO_STDOUT, NULL);
    if (strcmp(text, "stderr") == 0) return find_or_add_output(options, LOG_TO_STDERR, NULL);
    const char *path = text_after(text, "file=");
    return find_or_add_output(options, LOG_TO_FILE, path ? path : text);
}

static bool list_contains(StringList list, const char *text) {
    for (ptrdiff_t i = 0; i < arrlen(list); i++)
        if (strcasecmp(list[i], text) == 0) return true;
    return false;
}

// `tags` is "gc+heap" for just that set, or "gc+heap*" for every set that includes it.
static bool selects(const char *tags, LogTags candidate) {
    if (!*tags || strcasecmp(tags, "all") == 0) return true;
    bool wildcard = text_ends_with(tags, "*");
    char *plain = text_format("%.*s", (int)strlen(tags) - wildcard, tags);
    StringList wanted = string_list_split(plain, '+'), present = string_list_split(log_tags_names[candidate], ',');
    bool selected = wildcard || arrlen(wanted) == arrlen(present);
    for (ptrdiff_t i = 0; i < arrlen(wanted); i++) selected &= list_contains(present, wanted[i]);
    string_list_free(&wanted);
    string_list_free(&present);
    free(plain);
    return selected;
}

static bool select_tags(LogOutput *output, const char *tags, LogLevel level) {
    bool any = false;
    for (LogTags candidate = 0; candidate < LOG_TAGS_COUNT; candidate++) {
        if (!selects(tags, candidate)) continue;
        output->levels[candidate] = level;
        any = true;
    }
    return any;
}

static bool parse_level(const char *text, LogLevel *level, Error *err) {
    for (*level = LOG_OFF; *level <= LOG_TRACE; ++*level)
        if (strcasecmp(text, log_level_names[*level]) == 0) return true;
    return error_set(err, "'%s' is no level; use off, error, warning, info, debug or trace", text);
}

static bool parse_selection(Parser *parser, LogOutput *output, char *selection) {
    LogLevel level = LOG_INFO;
    const char *tags = strsep(&selection, "=");
    if (selection && !parse_level(selection, &level, parser->err)) return false;
    if (!select_tags(output, tags, level) && level != LOG_OFF)
        string_list_take(&parser->without_effect, text_format("-Xlog:%s", tags));
    return true;
}

static bool parse_decoration(LogOutput *output, const char *name, Error *err) {
    for (LogDecoration i = 0; i < DECORATION_COUNT; i++)
        if (strcasecmp(name, decoration_spellings[i][0]) == 0 || strcasecmp(name, decoration_spellings[i][1]) == 0)
            return output->decorations[i] = true;
    return strcasecmp(name, "none") == 0 ||
           error_set(err, "'%s' is no decoration; use time, uptime, pid, level, tags or none", name);
}

// Splits in place at the colons outside quotes, and drops the quotes. Fields left out are empty.
static bool split_fields(char *text, char *fields[FIELD_COUNT], Error *err) {
    char *out = text;
    bool quoted = false;
    for (size_t field = 0; field < FIELD_COUNT; field++) {
        fields[field] = out;
        for (; *text && (quoted || *text != ':'); text++) {
            if (*text == '"')
                quoted = !quoted;
            else
                *out++ = *text;
        }
        bool more = *text != '\0';
        *out = '\0';
        out += more;
        text = more ? text + 1 : out;
    }
    return (!quoted && !*text) || error_set(err, "write it as -Xlog:selections:output:decorations");
}

static bool parse_fields(Parser *parser, char *fields[FIELD_COUNT]) {
    LogOutput *output = parse_output(parser->options, fields[FIELD_OUTPUT]);
    if (output->path && !output->path[0]) return error_set(parser->err, "file= needs a file name after it");
    for (char *rest = fields[FIELD_SELECTIONS]; rest;)
        if (!parse_selection(parser, output, strsep(&rest, ","))) return false;
    if (fields[FIELD_DECORATIONS][0]) {
        memset(output->decorations, 0, sizeof output->decorations);
        for (char *rest = fields[FIELD_DECORATIONS]; rest;)
            if (!parse_decoration(output, strsep(&rest, ","), parser->err)) return false;
    }
    if (fields[FIELD_OUTPUT_OPTIONS][0])
        string_list_take(&parser->without_effect, text_format("-Xlog:::%s", fields[FIELD_OUTPUT_OPTIONS]));
    return true;
}

static void disable_logs(Options *options) {
    for (ptrdiff_t i = 0; i < arrlen(options->logs); i++) select_tags(&options->logs[i], "all", LOG_OFF);
}

bool parse_log(Parser *parser, const char *option) {
    const char *rest = text_after(option, "-Xlog:");
    if (!rest) rest = "";
    if (strcmp(rest, "disable") == 0) {
        disable_logs(parser->options);
        return true;
    }
    char *text = text_copy(rest), *fields[FIELD_COUNT];
    bool ok = split_fields(text, fields, parser->err) && parse_fields(parser, fields);
    free(text);
    return ok || error_prefix(parser->err, "%s", option);
}

void settle_logs(Parser *parser) {
    const Flags *flags = &parser->options->flags;
    const char *path = parser->gc_log_path;
    if (!path && !flags->PrintGC && !flags->PrintGCDetails && !flags->PrintTenuringDistribution) return;
    LogOutput *output = find_or_add_output(parser->options, path ? LOG_TO_FILE : LOG_TO_STDOUT, path);
    if (path || flags->PrintGC) select_tags(output, "gc", LOG_INFO);
    if (flags->PrintGCDetails) select_tags(output, "gc*", LOG_INFO);
    if (flags->PrintTenuringDistribution) select_tags(output, "gc+age", LOG_TRACE);
}
