// `tenure debug`: this process becomes the broker, and its first child the replay.
#include "support/containers.h"
#include "vm/cli/commands.h"
#include "vm/cli/session.h"
#include "vm/debugger/broker/broker.h"
#include "vm/debugger/jdwp/jdwp.h"
#include "vm/debugger/terminal/terminal.h"
#include "vm/options/parser.h"
#include "vm/options/values.h"

#include <unistd.h>

enum { RAM_PER_BUDGET = 4 };

typedef struct {
    const CommandLine *line;
    char *port, *jdk; // or NULL
    Place first_place;
} DebugOptions;

static int replay(void *context) {
    const DebugOptions *chosen = context;
    Face *face = chosen->port ? jdwp_open(&chosen->first_place) : terminal_open(&chosen->first_place);
    return session_debug(chosen->line->main, face, chosen->jdk, chosen->line->options);
}

static bool take_budget(CommandLine *line, uint64_t *budget, Error *err) {
    OWNED_TEXT text = command_line_take_value(line, "--snapshot-memory");
    int64_t size = sysconf(_SC_PHYS_PAGES) * getpagesize() / RAM_PER_BUDGET;
    if (text && (!value_parse_size(text, &size) || size < 0))
        return error_set(err, "--snapshot-memory %s: give a size, such as 512m or 4g", text);
    *budget = (uint64_t)size;
    return true;
}

static bool take_place(CommandLine *line, Place *place, Error *err) {
    OWNED_TEXT text = command_line_take_value(line, "--stop-at");
    return !text || place_parse(place, text, true, err) || error_prefix(err, "--stop-at");
}

static StringList take_source_path(CommandLine *line) {
    OWNED_TEXT text = command_line_take_value(line, "--source-path");
    return text ? string_list_split(text, ':') : NULL;
}

// What is left may only say how the replay executes.
static bool check_rest(const CommandLine *line, Error *err) {
    Options options = options_defaults();
    bool ok = true;
    for (ptrdiff_t i = 0; ok && i < arrlen(line->options); i++) {
        if (!text_after(line->options[i], "-X"))
            ok = error_set(err, "debug does not take %s; see `tenure debug --help`", line->options[i]);
    }
    ok = ok && options_parse_replay(&options, line->options, err);
    options_free(&options);
    return ok && (line->main || error_set(err, "name the trace to debug: tenure debug FILE.trace"));
}

static User *open_user(const char *port, Error *err) {
    uint64_t number;
    if (!port) return console_open();
    if (value_parse_count(port, &number) && number <= UINT16_MAX) return port_open((uint16_t)number, err);
    error_set(err, "--jdwp %s: give a port's number, or 0 for a free one; it listens on loopback alone", port);
    return NULL;
}

int command_debug(CommandLine *line) {
    DebugOptions chosen = {line, command_line_take_value(line, "--jdwp"), command_line_take_value(line, "--jdk"), {0}};
    BrokerSetup setup = {.source_path = take_source_path(line), .replay = replay, .context = &chosen};
    Error err;
    if (take_budget(line, &setup.snapshot_budget, &err) && take_place(line, &chosen.first_place, &err) &&
        check_rest(line, &err))
        setup.user = open_user(chosen.port, &err);
    const int status = setup.user ? broker_run(&setup) : command_fail(EXIT_BAD_USAGE, &err);
    string_list_free(&setup.source_path);
    free(chosen.first_place.text);
    free(chosen.port);
    free(chosen.jdk);
    return status;
}
