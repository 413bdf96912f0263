#include "vm/cli/session.h"

#include "recorder/inputs.h"
#include "support/containers.h"
#include "support/fatal.h"
#include "vm/boot/lifecycle.h"
#include "vm/cli/commands.h"
#include "vm/cli/crash.h"
#include "vm/cli/description.h"
#include "vm/cli/expansion.h"
#include "vm/cli/jdk.h"
#include "vm/debugger/engine/debugger.h"
#include "vm/debugger/engine/hooks.h"
#include "vm/host/host.h"
#include "vm/host/jdk_image.h"
#include "vm/inspect/inspect.h"
#include "vm/natives/library.h"
#include "vm/options/parser.h"
#include "vm/scheduler/scheduler.h"

#include <stdio.h>
#include <unistd.h>

// For builds with ASan. A run ends with its threads in mid-call, so what they hold is not leaked; and the leak checker
// needs system calls that a replay has given up.
int __lsan_is_turned_off(void);
int __lsan_is_turned_off(void) { return 1; }

// What `fatal` and a crash must still commit. They have no other way to reach it.
static Recorder *unfinished_recorder;

static RaceSearch *unfinished_search;

static void abandon_recorder(void) {
    Recorder *recorder = unfinished_recorder;
    unfinished_recorder = NULL;
    if (recorder && unfinished_search && recorder_is_at_cut(recorder))
        _exit(unfinished_search->report(unfinished_search));
    if (recorder) recorder_abandon(recorder);
}

static void log_write(void *recorder, const uint8_t *bytes, size_t size) {
    recorder_write_input(recorder, bytes, size);
}
static void log_read(void *recorder, uint8_t *bytes, size_t size) { recorder_read_input(recorder, bytes, size); }
static bool log_has_ended(void *recorder) { return recorder_inputs_have_ended(recorder); }
static void log_diverged(void *recorder, const char *what) { recorder_diverged(recorder, "%s", what); }

static bool log_is_stored_in(void *recorder, const struct stat *file) { return recorder_writes_to(recorder, file); }

static void log_printed(void *recorder, int32_t stream, const uint8_t *bytes, size_t size) {
    Vm *vm = vm_running();
    recorder_note_output(recorder, vm ? clock_ticks(vm) : 0, stream, bytes, size);
    if (vm && vm->inspector) inspect_output(vm, stream, bytes, size);
    if (vm && vm->debugger) debugger_print(vm->debugger, stream, bytes, size);
}

static bool parse_quietly(Options *options, const CommandLine *line, Error *err) {
    StringList notes = NULL;
    bool ok = options_parse(options, line, &notes, err);
    string_list_free(&notes);
    return ok;
}

static Host *open_host(const Options *options, Recorder *recorder, const HostLog *own_log, Error *err) {
    if (own_log) return host_open(own_log->read ? HOST_REPLAY : HOST_RECORD, own_log, options->jdk_home, err);
    if (!recorder) return host_open(HOST_LIVE, NULL, options->jdk_home, err);
    HostLog log = {.context = recorder,
                   .write = log_write,
                   .read = log_read,
                   .has_ended = log_has_ended,
                   .diverged = log_diverged,
                   .printed = log_printed,
                   .is_stored_in = log_is_stored_in,
                   .is_silent = options->debug || (options->races && recorder_is_replaying(recorder))};
    return host_open(recorder_is_replaying(recorder) ? HOST_REPLAY : HOST_RECORD, &log, options->jdk_home, err);
}

static TrackingDepth tracking_depth(const Recorder *recorder) {
    if (!recorder || (recorder_is_light(recorder) && !recorder_is_replaying(recorder))) return TRACK_NOTHING;
    return recorder_is_writing(recorder) ? TRACK_EVERYTHING : TRACK_EVENTS;
}

static bool seal(const Host *host, const Options *options, const Recorder *recorder, Error *err) {
    if (options->debug) return host_seal_for_forks(host, FIRST_CHANNEL, SECOND_CHANNEL, err);
    return host_seal(host, recorder_channel(recorder), err);
}

// `recorder` is NULL under `run`. `own_log` is NULL unless the inputs go to or come from elsewhere than a trace.
static int execute_on_host(const Options *options, Recorder *recorder, const HostLog *own_log, bool *started) {
    Error err;
    Host *host = open_host(options, recorder, own_log, &err);
    if (!host) return command_fail(EXIT_BAD_USAGE, &err);
    host_set_rules(host, options->rules);
    unfinished_recorder = recorder;
    fatal_set_cleanup(abandon_recorder);
    crash_report_install(options, host_mode(host) == HOST_RECORD ? abandon_recorder : NULL);
    bool may_run = host_mode(host) != HOST_REPLAY || own_log || seal(host, options, recorder, &err);
    const RunSetup setup = {options, host, recorder, tracking_depth(recorder), &native_library};
    RunOutcome outcome = {0};
    int status = may_run ? vm_run(&setup, &outcome) : command_fail(EXIT_TENURE_FAILURE, &err);
    *started = outcome.started;
    if (status != 0 && outcome.release_wanted && host_mode(host) != HOST_REPLAY)
        jdk_suggest_newer(options->jdk_home, options->release, outcome.release_wanted);
    host_close(host);
    unfinished_recorder = NULL;
    return status;
}

// perf looks for the names of compiled code in that file.
static int execute(Options *options, Recorder *recorder, bool *started) {
    if (!options->compiler.wants_perf_map) return execute_on_host(options, recorder, NULL, started);
    Error err;
    OWNED_TEXT path = text_format("/tmp/perf-%d.map", getpid());
    options->compiler.perf_map = host_output_create_unlogged(path, &err);
    if (!options->compiler.perf_map) return command_fail(EXIT_BAD_USAGE, &err);
    const int status = execute_on_host(options, recorder, NULL, started);
    return host_output_close(options->compiler.perf_map, &err) ? status : command_fail(EXIT_TENURE_FAILURE, &err);
}

int session_run(const CommandLine *line) {
    Options options = options_defaults();
    Error err;
    bool started = false;
    int status =
        parse_quietly(&options, line, &err) ? execute(&options, NULL, &started) : command_fail(EXIT_BAD_USAGE, &err);
    options_free(&options);
    return status;
}

int session_run_logged(Options *options, const HostLog *log, bool *started) {
    return execute_on_host(options, NULL, log, started);
}

static int transcribe(Options *options, Recorder *recorder, const Transcription *transcription, bool *started) {
    options->report = transcription->report;
    options->races = transcription->races;
    return execute_on_host(options, recorder, &transcription->log, started);
}

int session_record(const CommandLine *line, Recorder *recorder, const Transcription *transcription,
                   Recording *recording) {
    Options options = options_defaults();
    Error err;
    bool started = false;
    int status;
    if (parse_quietly(&options, line, &err)) {
        description_write(recorder, line, &options);
        status = transcription ? transcribe(&options, recorder, transcription, &started)
                               : execute(&options, recorder, &started);
    } else {
        status = command_fail(EXIT_BAD_USAGE, &err);
    }
    options_free(&options);
    recording->kept = started && recorder_finish(recorder, status, &recording->summary, &err);
    if (!started) recorder_discard(recorder);
    return started && !recording->kept ? command_fail(EXIT_TENURE_FAILURE, &err) : status;
}

static bool read_options(Recorder *recorder, Options *options, const char *path, Error *err) {
    CommandLine line = {0};
    description_read(recorder, &line);
    bool ok = parse_quietly(options, &line, err) && (options->jdk_home || error_set(err, "they name no JDK"));
    command_line_free(&line);
    return ok || error_prefix(err, "%s: cannot follow the recorded options", path);
}

static int replay(Recorder *recorder, Options *options, Recording *recording) {
    Error err;
    bool started = false;
    int status = execute(options, recorder, &started);
    if (!started || options->stop.place.kind != PLACE_NONE) {
        recorder_abandon(recorder);
        OWNED_TEXT word = status == 0 && options->stop.snapshot_path ? shell_word(options->stop.snapshot_path) : NULL;
        if (word) fprintf(stderr, "tenure: next: tenure-analyze heap %s\n", word);
        return status;
    }
    bool writes = recorder_is_writing(recorder);
    if (!recorder_finish(recorder, status, &recording->summary, &err)) return command_fail(EXIT_TENURE_FAILURE, &err);
    recording->kept = writes;
    return status;
}

// The dump is created here, since a replay that has begun can open nothing.
static int replay_with_dump(Recorder *recorder, Options *options, Recording *recording) {
    StopRequest *stop = &options->stop;
    Error err;
    if (!stop->heap_dump_path) return replay(recorder, options, recording);
    stop->heap_dump = host_output_create_unlogged(stop->heap_dump_path, &err);
    if (!stop->heap_dump) {
        recorder_abandon(recorder);
        return command_fail(EXIT_BAD_USAGE, &err);
    }
    int status = replay(recorder, options, recording);
    return host_output_close(stop->heap_dump, &err) ? status : command_fail(EXIT_TENURE_FAILURE, &err);
}

static bool check_output(const TracePath *output, const Options *options, Error *err) {
    if (!output->path)
        return !output->force || options->stop.snapshot_path ||
               error_set(err, "--force needs a trace to write: add -o");
    if (options->stop.snapshot_path) return error_set(err, "-o writes the whole run: leave out --snapshot");
    return options->stop.place.kind == PLACE_NONE || error_set(err, "-o writes the whole run: leave out --stop-at");
}

static bool start_output(Recorder *recorder, const TracePath *output, StopRequest *stop, Error *err) {
    if (stop->snapshot_path) {
        stop->snapshot = recorder_write_snapshot(recorder, stop->snapshot_path, output->force, err);
        return stop->snapshot != NULL;
    }
    if (!output->path) return true;
    if (!recorder_write_replay(recorder, output->path, output->force, err)) return false;
    description_copy(recorder);
    return true;
}

static int replay_trace(const char *path, Options *options, StringList replay_options, const TracePath *output,
                        Recording *recording) {
    Error err;
    if (!options_parse_replay(options, replay_options, &err) || !check_output(output, options, &err))
        return command_fail(EXIT_BAD_USAGE, &err);
    Recorder *recorder = recorder_open_replay(path, &err);
    if (recorder && recorder_is_light(recorder) && options->stop.snapshot_path) {
        recorder_abandon(recorder);
        recorder = expansion_open(path, options->stop.snapshot_path, &err);
    }
    if (!recorder) return command_fail(EXIT_TENURE_FAILURE, &err);
    if (!start_output(recorder, output, &options->stop, &err)) {
        recorder_abandon(recorder);
        return command_fail(EXIT_BAD_USAGE, &err);
    }
    // The replay's own options go on a second time, over those of the recording.
    if (read_options(recorder, options, path, &err) && options_parse_replay(options, replay_options, &err))
        return replay_with_dump(recorder, options, recording);
    recorder_abandon(recorder);
    return command_fail(EXIT_TENURE_FAILURE, &err);
}

int session_replay(const char *path, StringList replay_options, const TracePath *output, Recording *recording) {
    Options options = options_defaults();
    recording->kept = false;
    int status = replay_trace(path, &options, replay_options, output, recording);
    options_free(&options);
    return status;
}

int session_find_races(const char *path, RaceSearch *search) {
    Error err;
    Recorder *recorder = recorder_open_replay(path, &err);
    if (!recorder) return command_fail(EXIT_TENURE_FAILURE, &err);
    Options options = options_defaults();
    bool started = false;
    int status = 0;
    if (read_options(recorder, &options, path, &err)) {
        options.races = search->list;
        unfinished_search = search;
        status = execute(&options, recorder, &started);
        unfinished_search = NULL;
    } else {
        command_fail(EXIT_TENURE_FAILURE, &err);
    }
    options_free(&options);
    if (!started) {
        recorder_abandon(recorder);
        return EXIT_TENURE_FAILURE;
    }
    OWNED_TEXT complete = recorder_meta(recorder, "complete");
    if (recorder_finish(recorder, status, NULL, &err)) return search->report(search);
    command_fail(EXIT_TENURE_FAILURE, &err);
    return strcmp(complete, "1") == 0 ? EXIT_TENURE_FAILURE : search->report(search);
}

// Only the very build that was recorded has classes that fit those in the trace.
static JdkImage *open_recorded_image(const char *recorded, const char *home, Error *err) {
    OWNED_TEXT version = jdk_version(home);
    OWNED_TEXT path = text_format("%s/lib/modules", home);
    if (version && strcmp(version, recorded) == 0) return jdk_image_open(path, err);
    error_set(err, "--jdk %s: the trace was recorded on Java %s; name that JDK, or none", home, recorded);
    return NULL;
}

int session_debug(const char *path, Face *face, const char *jdk, StringList replay_options) {
    Options options = options_defaults();
    DebugSetup setup = {.face = face};
    Error err;
    Recorder *recorder = recorder_open_replay(path, &err);
    if (!recorder || !read_options(recorder, &options, path, &err) ||
        !options_parse_replay(&options, replay_options, &err))
        return command_fail(EXIT_TENURE_FAILURE, &err);
    setup.jdk_home = jdk ? jdk : options.jdk_home;
    OWNED_TEXT java_version = recorder_meta(recorder, "java_version");
    setup.java_version = java_version;
    setup.image = open_recorded_image(java_version, setup.jdk_home, &err);
    if (jdk && !setup.image) return command_fail(EXIT_BAD_USAGE, &err);
    options.debug = &setup;
    return execute(&options, recorder, &(bool){false});
}
