// What -Xlog, -verbose:gc and the Print flags ask to have logged, and where.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// The tag sets that Tenure writes.
#define LOG_TAGS_LIST(X)                  \
    X(GC, "gc")                           \
    X(GC_INIT, "gc,init")                 \
    X(GC_START, "gc,start")               \
    X(GC_PHASES, "gc,phases")             \
    X(GC_PHASES_START, "gc,phases,start") \
    X(GC_HEAP, "gc,heap")                 \
    X(GC_HEAP_EXIT, "gc,heap,exit")       \
    X(GC_EXIT, "gc,exit")                 \
    X(GC_METASPACE, "gc,metaspace")       \
    X(GC_CPU, "gc,cpu")                   \
    X(GC_AGE, "gc,age")                   \
    X(GC_PROMOTION, "gc,promotion")       \
    X(CLASS_LOAD, "class,load")           \
    X(CLASS_UNLOAD, "class,unload")

#define AS_LOG_TAGS(name, text) LOG_##name,
typedef enum { LOG_TAGS_LIST(AS_LOG_TAGS) LOG_TAGS_COUNT } LogTags;

typedef enum { LOG_OFF, LOG_ERROR, LOG_WARNING, LOG_INFO, LOG_DEBUG, LOG_TRACE } LogLevel;

// The bracketed columns in front of a line, in the order that they are printed: name, long and short spelling.
#define LOG_DECORATION_LIST(X)             \
    X(TIME, "time", "t")                   \
    X(UTC_TIME, "utctime", "utc")          \
    X(UPTIME, "uptime", "u")               \
    X(TIME_MILLIS, "timemillis", "tm")     \
    X(UPTIME_MILLIS, "uptimemillis", "um") \
    X(TIME_NANOS, "timenanos", "tn")       \
    X(UPTIME_NANOS, "uptimenanos", "un")   \
    X(HOSTNAME, "hostname", "hn")          \
    X(PID, "pid", "p")                     \
    X(TID, "tid", "ti")                    \
    X(LEVEL, "level", "l")                 \
    X(TAGS, "tags", "tg")

#define AS_LOG_DECORATION(name, text, abbreviation) DECORATE_##name,
typedef enum { LOG_DECORATION_LIST(AS_LOG_DECORATION) DECORATION_COUNT } LogDecoration;

typedef enum { LOG_TO_STDOUT, LOG_TO_STDERR, LOG_TO_FILE } LogTarget;

typedef struct {
    LogTarget target;
    char *path;                      // for LOG_TO_FILE, with %p and %t already replaced
    LogLevel levels[LOG_TAGS_COUNT]; // the most detailed level wanted
    bool decorations[DECORATION_COUNT];
} LogOutput;

extern const char *const log_tags_names[LOG_TAGS_COUNT]; // "gc,heap"
extern const char *const log_level_names[LOG_TRACE + 1]; // "info"

static inline bool log_output_wants(const LogOutput *output, LogTags tags, LogLevel level) {
    return level <= output->levels[tags];
}
