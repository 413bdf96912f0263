// The input is an argfile, and the value of a variable. What it splits into is parsed as a command line.
#include "support/containers.h"
#include "support/fatal.h"
#include "vm/options/argfile.h"
#include "vm/options/parser.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static CommandLine line_of(StringList arguments) {
    CommandLine line = {0};
    for (ptrdiff_t i = 0; i < arrlen(arguments); i++) command_line_add(&line, arguments[i]);
    string_list_free(&arguments);
    return line;
}

static bool parses(const CommandLine *line) {
    Options options = options_defaults();
    StringList notes = NULL;
    Error err;
    bool ok = options_parse(&options, line, &notes, &err);
    options_parse_replay(&options, line->options, &err);
    string_list_free(&notes);
    options_free(&options);
    return ok;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = memcpy(memory_zeroed(size + 1, 1), data, size);
    StringList arguments = NULL;
    Error err;
    variable_split(text, &arguments, &err);
    string_list_free(&arguments);
    flags_file_split(text, &arguments);
    string_list_free(&arguments);
    argfile_split(text, &arguments);
    CommandLine line = line_of(arguments), replayed = line_of(command_line_flatten(&line));
    ASSERT(!parses(&line) || parses(&replayed), "a replay would refuse what the recording accepted");
    command_line_free(&replayed);
    command_line_free(&line);
    free(text);
    return 0;
}
