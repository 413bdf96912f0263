#include "support/containers.h"
#include "support/fatal.h"
#include "vm/options/parser.h"
#include "vm/options/values.h"

static bool parse_stop(StopRequest *stop, const char *text, Error *err) {
    static const char *const prefixes[] = {
        [STOP_AT_TICK] = "tick:", [STOP_AT_GC] = "gc:", [STOP_AT_OBJECT] = "object:"};
    for (StopKind kind = STOP_AT_TICK; kind < COUNT_OF(prefixes); kind++) {
        const char *number = text_after(text, prefixes[kind]);
        if (!number || !value_parse_count(number, &stop->number)) continue;
        stop->kind = kind;
        return stop->number > 0 || kind == STOP_AT_TICK || error_set(err, "--stop-at %s: ids start at 1", text);
    }
    const char *output = text_after(text, "output:");
    if (output && *output) {
        stop->kind = STOP_AT_OUTPUT;
        text_replace(&stop->text, text_copy(output));
        return true;
    }
    const char *method = text_after(text, "method:");
    const char *dot = method ? strrchr(method, '.') : NULL;
    if (!dot || dot == method || !dot[1])
        return error_set(err, "--stop-at %s: give tick:N, gc:N, object:ID, method:Class.name or output:TEXT", text);
    stop->kind = STOP_AT_METHOD;
    text_replace(&stop->text, text_copy(method));
    return true;
}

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
    if (stop) return parse_stop(&options->stop, stop, err);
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
    for (ptrdiff_t i = 0; i < arrlen(arguments); i++)
        if (!parse_replay_option(options, arguments[i], err)) return false;
    StopRequest *stop = &options->stop;
    if (stop->kind == STOP_NEVER && (stop->steps || stop->heap_dump_path))
        return error_set(err, "%s needs a place to stop: add --stop-at", stop->steps ? "--step" : "--heap-dump");
    if (stop->kind == STOP_NEVER && stop->snapshot_path) stop->kind = STOP_AT_FULLEST;
    return true;
}
