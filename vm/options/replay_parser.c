#include "support/containers.h"
#include "support/fatal.h"
#include "vm/options/parser.h"
#include "vm/options/values.h"

static bool parse_checking_flag(Flags *flags, const char *option) {
    const char *sign = text_after(option, "-XX:");
    if (!sign || (*sign != '+' && *sign != '-')) return false;
    // Not marked as given, since a program can ask about that.
    bool *flag = strcmp(sign + 1, "PlainTranslation") == 0      ? &flags->PlainTranslation
                 : strcmp(sign + 1, "RetranslateOften") == 0    ? &flags->RetranslateOften
                 : strcmp(sign + 1, "BruteForceLifetimes") == 0 ? &flags->BruteForceLifetimes
                 : strcmp(sign + 1, "VerifyHeap") == 0          ? &flags->VerifyHeap
                                                                : NULL;
    if (flag) *flag = *sign == '+';
    return flag != NULL;
}

static bool parse_replay_option(Options *options, const char *option, Error *err) {
    const char *stop = option_value(option, "--stop-at");
    const char *steps = option_value(option, "--step");
    const char *dump = option_value(option, "--heap-dump");
    const char *snapshot = option_value(option, "--snapshot");
    if (is_compiler_option(option)) return compiler_option_parse(&options->compiler, option, err);
    if (stop) {
        if (place_parse(&options->stop.place, stop, false, err)) return true;
        const Error cause = *err;
        return error_set(err, "--stop-at %s", cause.message);
    }
    if (steps)
        return value_parse_count(steps, &options->stop.steps) ||
               error_set(err, "--step %s: give the number of bytecodes to execute", steps);
    if (dump) text_replace(&options->stop.heap_dump_path, text_copy(dump));
    if (snapshot) text_replace(&options->stop.snapshot_path, text_copy(snapshot));
    return dump || snapshot || parse_checking_flag(&options->flags, option) ||
           error_set(err, "replay does not take %s: a run's options come from its trace; see `tenure replay --help`",
                     option);
}

bool options_parse_replay(Options *options, StringList arguments, Error *err) {
    compiler_options_free(&options->compiler);
    options->compiler = compiler_options_defaults();
    for (ptrdiff_t i = 0; i < arrlen(arguments); i++)
        if (!parse_replay_option(options, arguments[i], err)) return false;
    StopRequest *stop = &options->stop;
    if (stop->place.kind == PLACE_NONE && (stop->steps || stop->heap_dump_path))
        return error_set(err, "%s needs a place to stop: add --stop-at", stop->steps ? "--step" : "--heap-dump");
    if (stop->place.kind == PLACE_NONE && stop->snapshot_path) stop->place.kind = PLACE_FULLEST;
    return true;
}
