// All that the command line decided, as plain data. It is complete and checked before the VM starts.
// Options owns its strings. Every list is a growable array (arrlen), and NULL when empty.
#pragma once

#include "schemas/rules.h"
#include "vm/options/compiler_options.h"
#include "vm/options/flags.h"
#include "vm/options/log_options.h"
#include "vm/options/places.h"
#include "vm/options/release.h"

typedef enum { OLD_GEN_COMPACT, OLD_GEN_FREE_LIST } OldGenKind;

// The first three have the values that sun.launcher.LauncherHelper.checkAndLoadMain takes.
typedef enum { LAUNCH_NOTHING = 0, LAUNCH_CLASS = 1, LAUNCH_JAR = 2, LAUNCH_MODULE = 3 } LaunchMode;

// The JDK prints its own version. With LAUNCH_NOTHING the VM then exits; otherwise it goes on to the program.
typedef enum { VERSION_NONE, VERSION_TO_STDERR, VERSION_TO_STDOUT } VersionRequest;

// --schedule. All but the default also preempt before shared accesses, and draw whom `notify` wakes from the seed.
typedef enum {
    SCHEDULE_DEFAULT,
    SCHEDULE_RANDOM,
    SCHEDULE_PCT,
    SCHEDULE_STARVE,
    SCHEDULE_HOLD,
    SCHEDULE_SCRIPT,
} ScheduleKind;

// What the launcher does in place of running the program.
typedef enum {
    QUERY_NONE,
    QUERY_FULL_VERSION_TO_STDERR,
    QUERY_FULL_VERSION_TO_STDOUT,
    QUERY_LIST_MODULES,
    QUERY_DESCRIBE_MODULE,
    QUERY_VALIDATE_MODULES,
    QUERY_DRY_RUN, // the only one that needs a program: it loads the main class
} LauncherQuery;

// --clock. A command line that names none is that of a trace from before there was a choice.
typedef enum { CLOCK_MODE_VIRTUAL, CLOCK_MODE_AUTO, CLOCK_MODE_REAL } ClockMode;

typedef struct {
    char *key, *value;
} Property;

// One -ea or -da with an argument. Later switches win.
typedef struct {
    char *name; // with dots; a package's has no trailing "...", and the unnamed package's is ""
    bool is_package;
    bool enabled;
} AssertionSwitch;

// What `replay` was asked to show. None of it may change how the program runs.
typedef struct {
    Place place;
    uint64_t steps;                // bytecodes to execute and print after the stop
    char *heap_dump_path;          // NULL for no dump
    struct HostOutput *heap_dump;  // that file, which the session opens and closes
    char *snapshot_path;           // NULL for no snapshot
    struct SnapshotFile *snapshot; // that file, which the session has the recorder make
} StopRequest;

typedef struct Options {
    Rules rules; // none unless the command line names them, as that of every new run does
    uint64_t seed;
    uint64_t salt;         // --salt, which is drawn for a run that is not meant to repeat; it moves nanoTime's origin
    int64_t start_time_ms; // since the epoch: --start-time, or else --started, which is the real time
    bool is_dated;         // by --start-time
    ClockMode clock;
    char *jdk_home;             // absolute; under replay it need not exist
    const JavaRelease *release; // --java, which is that of the JDK; a command line that names none is for 17
    OldGenKind old_gen;
    ScheduleKind schedule;
    uint64_t max_ticks; // --max-ticks, the bound on a run that may never end; 0 for none
    bool exploring;     // a run of `explore`: an uncaught exception fails it, and it never waits for a signal
    // --focus: the only accesses at which the schedule acts, by RacePoint.key. --focus-steps: how many of them each
    // thread is expected to make, by id from 1.
    uint32_t *focus, *focus_steps;
    uint32_t *hold;  // --hold: pairs of a RaceSite.key, and the access there, from 1, before which a thread is held
    uint32_t *turns; // --turns: the numbers of each Turn (vm/scheduler/turn.h), one after another
    struct RunReport *report; // for `explore` to read afterwards, or NULL; not owned, and no part of the command line

    Flags flags;
    CompilerOptions compiler;
    uint64_t stack_size; // -Xss in bytes; 1 MiB by default
    LogOutput *logs;

    // One entry for each key: those of -D, java.class.path, sun.java.command, sun.java.launcher, jdk.module.*
    // and sun.nio.MaxDirectMemorySize. The VM adds its own, such as java.home, which these override.
    Property *properties;
    char *boot_class_path_append; // -Xbootclasspath/a, or NULL
    char **agents;                // what follows each -javaagent:
    bool enable_preview;
    bool finalization_disabled;
    bool reduce_signal_use; // -Xrs

    bool user_assertions;   // -ea without an argument
    bool system_assertions; // -esa
    AssertionSwitch *assertion_switches;

    VersionRequest version;
    LauncherQuery query;
    char *described_module;
    LaunchMode launch_mode;
    char *main; // the class name, the jar's path, or "module[/class]"
    char **program_arguments;
    char **input_arguments; // for RuntimeMXBean.getInputArguments

    StopRequest stop;
    struct RaceList *races;   // which the race detector fills, or NULL for none; not owned
    struct DebugSetup *debug; // under `tenure debug`, else NULL; not owned
} Options;

// Every option at its default, with nothing to launch.
Options options_defaults(void);
void options_free(Options *options);

// NULL when the property is not set.
const char *options_property(const Options *options, const char *key);
// Copies both strings, and replaces an earlier value.
void options_set_property(Options *options, const char *key, const char *value);
