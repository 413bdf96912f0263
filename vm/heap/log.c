#include "vm/heap/log.h"

#include "vm/heap/state.h"
#include "vm/host/host.h"
#include "vm/scheduler/scheduler.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { DECORATION_SIZE = 64 };

typedef struct {
    LogOutput wanted;             // its path is borrowed from the options
    HostOutput *file;             // for LOG_TO_FILE
    int widths[DECORATION_COUNT]; // each column is as wide as its widest entry so far
} Sink;

struct Log {
    Sink *sinks; // growable array
};

Log *log_open(Vm *vm, Error *err) {
    Log *log = NEW(Log);
    for (ptrdiff_t i = 0; i < arrlen(vm->options->logs); i++) {
        Sink sink = {.wanted = vm->options->logs[i]};
        if (sink.wanted.target == LOG_TO_FILE &&
            !(sink.file = host_output_create_log(vm->host, sink.wanted.path, err))) {
            error_prefix(err, "-Xlog");
            log_close(log);
            return NULL;
        }
        arrput(log->sinks, sink);
    }
    return log;
}

void log_close(Log *log) {
    for (ptrdiff_t i = 0; i < arrlen(log->sinks); i++) {
        Error err;
        HostOutput *file = log->sinks[i].file;
        if (file && !host_output_close(file, &err)) fprintf(stderr, "tenure: the log is incomplete: %s\n", err.message);
    }
    arrfree(log->sinks);
    free(log);
}

bool log_wants(const Vm *vm, LogTags tags, LogLevel level) {
    const Sink *sinks = vm->heap->log->sinks;
    for (ptrdiff_t i = 0; i < arrlen(sinks); i++) {
        if (log_output_wants(&sinks[i].wanted, tags, level)) return true;
    }
    return false;
}

// In UTC on every host, since a log is part of what a replay must repeat.
static void format_date(char *text, int64_t millis) {
    time_t seconds = millis / 1000;
    struct tm date;
    size_t length = gmtime_r(&seconds, &date) ? strftime(text, DECORATION_SIZE, "%Y-%m-%dT%H:%M:%S", &date) : 0;
    snprintf(text + length, DECORATION_SIZE - length, ".%03d+0000", (int)(millis % 1000));
}

static void format_decoration(char *text, const Vm *vm, LogDecoration decoration, LogTags tags, LogLevel level) {
    const Thread *thread = vm->current_thread;
    int64_t nanos = clock_uptime_nanos(vm), millis = nanos / NANOS_PER_MILLI;
    int64_t epoch_millis = clock_epoch_millis(vm);
    switch (decoration) {
    case DECORATE_TIME:
    case DECORATE_UTC_TIME: format_date(text, epoch_millis); break;
    case DECORATE_UPTIME:
        snprintf(text, DECORATION_SIZE, "%" PRId64 ".%03ds", millis / 1000, (int)(millis % 1000));
        break;
    case DECORATE_TIME_MILLIS: snprintf(text, DECORATION_SIZE, "%" PRId64 "ms", epoch_millis); break;
    case DECORATE_UPTIME_MILLIS: snprintf(text, DECORATION_SIZE, "%" PRId64 "ms", millis); break;
    case DECORATE_TIME_NANOS:
    case DECORATE_UPTIME_NANOS: snprintf(text, DECORATION_SIZE, "%" PRId64 "ns", nanos); break;
    case DECORATE_HOSTNAME: snprintf(text, DECORATION_SIZE, "localhost"); break;
    case DECORATE_PID: snprintf(text, DECORATION_SIZE, "%d", host_process_id(vm->host)); break;
    case DECORATE_TID: snprintf(text, DECORATION_SIZE, "%u", thread ? thread->id : 0); break;
    case DECORATE_LEVEL: snprintf(text, DECORATION_SIZE, "%s", log_level_names[level]); break;
    default: snprintf(text, DECORATION_SIZE, "%s", log_tags_names[tags]); break;
    }
}

static void write_line(const Vm *vm, Sink *sink, LogTags tags, LogLevel level, const char *message) {
    char prefix[DECORATION_COUNT * (DECORATION_SIZE + 2)] = "";
    size_t length = 0;
    for (LogDecoration decoration = 0; decoration < DECORATION_COUNT; decoration++) {
        if (!sink->wanted.decorations[decoration]) continue;
        char text[DECORATION_SIZE];
        format_decoration(text, vm, decoration, tags, level);
        sink->widths[decoration] = MAX(sink->widths[decoration], (int)strlen(text));
        length += snprintf(prefix + length, sizeof prefix - length, "[%-*s]", sink->widths[decoration], text);
    }
    OWNED_TEXT line = text_format("%s%s%s\n", prefix, length > 0 ? " " : "", message);
    if (sink->file) {
        host_output_write(sink->file, line, strlen(line));
        host_output_flush(sink->file);
    } else {
        host_print(vm->host, sink->wanted.target == LOG_TO_STDOUT ? HOST_STDOUT : HOST_STDERR, line, strlen(line));
    }
}

void log_line(const Vm *vm, LogTags tags, LogLevel level, const char *format, ...) {
    if (!log_wants(vm, tags, level)) return;
    va_list args;
    va_start(args, format);
    OWNED_TEXT message = text_format_list(format, args);
    va_end(args);
    Sink *sinks = vm->heap->log->sinks;
    for (ptrdiff_t i = 0; i < arrlen(sinks); i++) {
        if (log_output_wants(&sinks[i].wanted, tags, level)) write_line(vm, &sinks[i], tags, level, message);
    }
}

static Sink *find_stdout(const Log *log) {
    for (ptrdiff_t i = 0; i < arrlen(log->sinks); i++) {
        if (log->sinks[i].wanted.target == LOG_TO_STDOUT) return &log->sinks[i];
    }
    return NULL;
}

void log_set_verbose(Vm *vm, LogTags tags, bool verbose) {
    Log *log = vm->heap->log;
    Sink *sink = find_stdout(log);
    if (!sink) {
        sink = arraddnptr(log->sinks, 1);
        *sink =
            (Sink){.wanted.decorations = {[DECORATE_UPTIME] = true, [DECORATE_LEVEL] = true, [DECORATE_TAGS] = true}};
    }
    sink->wanted.levels[tags] = verbose ? LOG_INFO : LOG_OFF;
}

bool log_is_verbose(const Vm *vm, LogTags tags) {
    const Sink *sink = find_stdout(vm->heap->log);
    return sink && log_output_wants(&sink->wanted, tags, LOG_INFO);
}
