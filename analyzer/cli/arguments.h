// The command line, split into options and operands.
#pragma once

#include "support/error.h"

#include <stdint.h>

#define OPTION_LIST(X) /* id, name, value or NULL, help */                                                         \
    X(FORMAT, "format", "FORMAT", "table (the default), csv or json; for export: sqlite, csv, parquet or folded")  \
    X(TOP, "top", "N", "show the first N rows of each table, and one for the rest; 0 shows all")                   \
    X(SORT, "sort", "COLUMN", "order the sites by this column, largest first")                                     \
    X(SECTION, "section", "NAME", "write one section of the report; CSV holds the main one otherwise")             \
    X(CLASS, "class", "PATTERN", "only objects of this class: a full or simple name, with * for any text")         \
    X(METHOD, "method", "PATTERN", "only what happened in this method, or was charged to it: Class.name, with *")  \
    X(THREAD, "thread", "PATTERN", "only what this thread did: its name, with * for any text, or its id")          \
    X(TICKS, "ticks", "FROM..TO", "only this range of ticks; either end may be left out")                          \
    X(FROM, "from", "PLACE",                                                                                       \
      "leave out what came before: tick:N, gc:N, time:1.5s, or method:Class.name for its first call")              \
    X(TO, "to", "PLACE", "leave out what came after; a place is as for --from")                                    \
    X(UNDER, "under", "METHOD", "only what happened in this method and in what it called: Class.name, with *")     \
    X(MINE, "mine", "PATTERN", "your own classes or packages, whose nearest line gets the blame; may be repeated") \
    X(ALL, "all", NULL, "list the VM's start-up, class loading and linking site by site")                          \
    X(FLAGS, "flags", "FLAGS", "for sizing: the java flags of one heap, as in '-Xmx1g -Xmn300m'; may be repeated") \
    X(PATH, "path", "ID", "for heap: that object's path from a root, its fields, allocation stack and fate")       \
    X(REFERRERS, "referrers", "ID", "for heap: the roots and objects that refer to that object")                   \
    X(FAIL_OVER, "fail-over", "PERCENT", "exit 1 if one of the gate's measures grew by more than this")            \
    X(GATE, "gate", "MEASURES",                                                                                    \
      "those measures, with commas, or all; by default bytes, objects, peak_live_bytes and live_bytes, and not "   \
      "promoted_bytes or collections")                                                                             \
    X(KEEP_THREAD_NAMES, "keep-thread-names", NULL, "do not replace each thread's name by its id")                 \
    X(OUTPUT, "output", "PATH", "where to write; -o for short")                                                    \
    X(FORCE, "force", NULL, "replace a trace or a database at that path")                                          \
    X(HELP, "help", NULL, "show this text; -h for short")                                                          \
    X(VERSION, "version", NULL, "show the version")

#define AS_OPTION_ID(id, name, value, help) OPTION_##id,
typedef enum { OPTION_LIST(AS_OPTION_ID) OPTION_COUNT } OptionId;

typedef uint32_t OptionSet;
#define OPTION_BIT(id) ((OptionSet)1 << OPTION_##id)

typedef struct {
    const char *name;
    const char *value; // what help calls it; NULL for a switch
    const char *help;
} OptionInfo;

extern const OptionInfo option_info[OPTION_COUNT];

// All text is borrowed from argv.
typedef struct {
    const char *options[OPTION_COUNT]; // NULL if not given; "" for a switch
    const char *command;               // NULL if not given
    char *const *operands;             // those after the command
    int operand_count;
    const char **flags; // growable array: each value of --flags
    const char **mine;  // growable array: each value of --mine
} Arguments;

// Options may stand anywhere before "--". Reorders `argv`. The caller frees the result, even on failure.
bool arguments_parse(int argc, char **argv, Arguments *arguments, Error *err);
void arguments_free(Arguments *arguments);

// These read values, and name `what` in their failure. None takes a negative number.
bool argument_integer(const char *text, const char *what, int64_t *value, Error *err);
bool argument_percent(const char *text, const char *what, double *value, Error *err);
// "FROM..TO" or "FROM:TO". An end that is left out keeps its value.
bool argument_range(const char *text, const char *what, int64_t *from, int64_t *to, Error *err);
