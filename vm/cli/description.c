#include "vm/cli/description.h"

#include "recorder/inputs.h"
#include "support/containers.h"
#include "support/fatal.h"
#include "vm/cli/jdk.h"
#include "vm/options/values.h"

#include <inttypes.h>

// Of all the arguments together: several argfiles of the greatest size.
#define COMMAND_LINE_LIMIT (256 * MIB)

// Takes over `value`.
static void set_meta(Recorder *recorder, const char *key, char *value) {
    if (value) recorder_set_meta(recorder, key, value);
    free(value);
}

static char *spell_command(StringList arguments) {
    StringList words = NULL;
    string_list_add(&words, "tenure record");
    for (ptrdiff_t i = 0; i < arrlen(arguments); i++)
        if (!option_value(arguments[i], "--rules") && !option_value(arguments[i], "--java"))
            string_list_take(&words, shell_word(arguments[i]));
    char *command = string_list_join(words, " ");
    string_list_free(&words);
    return command;
}

void description_write(Recorder *recorder, const CommandLine *line, const Options *options) {
    StringList arguments = command_line_flatten(line);
    recorder_write_integer(recorder, arrlen(arguments));
    for (ptrdiff_t i = 0; i < arrlen(arguments); i++) {
        recorder_write_integer(recorder, (int64_t)strlen(arguments[i]));
        recorder_write_input(recorder, arguments[i], strlen(arguments[i]));
    }
    set_meta(recorder, "command", spell_command(arguments));
    string_list_free(&arguments);
    set_meta(recorder, "seed", text_format("%" PRIu64, options->seed));
    set_meta(recorder, "java_version", jdk_version(options->jdk_home));
    recorder_set_meta(recorder, "main", options->main ? options->main : "");
    recorder_set_meta(recorder, "start_time", value_format_time(options->start_time_ms).text);
    recorder_set_meta(recorder, "tenure_version", TENURE_VERSION);
}

void description_copy(Recorder *recorder) {
    static const char *const keys[] = {"command", "seed", "java_version", "main", "start_time"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) recorder_copy_meta(recorder, keys[i]);
    recorder_set_meta(recorder, "tenure_version", TENURE_VERSION);
}

void description_read(Recorder *recorder, CommandLine *line) {
    enum { ARGUMENT_OVERHEAD = 16 };
    int64_t room = COMMAND_LINE_LIMIT;
    for (int64_t left = recorder_read_integer(recorder); left > 0; left--) {
        int64_t length = recorder_read_integer(recorder);
        if (length < 0 || length > room) recorder_diverged(recorder, "its command line is damaged");
        room -= length + ARGUMENT_OVERHEAD;
        char *argument = memory_zeroed((size_t)length + 1, 1);
        recorder_read_input(recorder, argument, (size_t)length);
        command_line_add(line, argument);
        free(argument);
    }
}
