#include "vm/cli/help.h"

#include "schemas/version.h"
#include "support/containers.h"
#include "support/fatal.h"
#include "vm/options/release.h"

static const char overview[] =
    "Tenure runs a Java " RELEASE_NAMES " program deterministically, and records every object and lock.\n"
    "\n"
    "Usage: tenure COMMAND [options] ...\n"
    "\n"
    "  run      run a program, as java does          tenure run -jar app.jar\n"
    "  record   run it and write a trace             tenure record -o app.trace -Xmx64m -jar app.jar\n"
    "  explore  look for a schedule that fails       tenure explore --runs 500 -cp classes Main\n"
    "  replay   run it again from its trace alone    tenure replay app.trace --stop-at gc:3\n"
    "  debug    step through a trace, both ways      tenure debug app.trace\n"
    "  races    find the data races in a trace       tenure races app.trace\n"
    "\n"
    "`tenure COMMAND --help` lists a command's options, and `tenure-analyze` reads traces.\n";

#define PROGRAM "[options] [java options] (Main | -jar app.jar | -m module/Main | Main.java) [args]\n"

#define TRACE_OPTIONS                                                                           \
    "  -o, --output TRACE   the trace to write; %p is the process id (default: NAME-N.trace)\n" \
    "  --force              replace TRACE if it exists\n"

#define RUN_OPTIONS                                                                                            \
    "  --seed N             the seed of the schedule (default: 0)\n"                                           \
    "  --clock MODE         auto (default) counts ticks while that is harmless, and then follows real time;\n" \
    "                       real follows it from the start; virtual counts ticks and skips idle time\n"        \
    "  --start-time TIME    the date that the program sees at its start, in ISO 8601 (default: now)\n"         \
    "  --jdk DIR            a JDK " RELEASE_NAMES " (default: JAVA_HOME, PATH, then the install folders)\n"    \
    "  --old-gen KIND       the old generation's collector: compact (default) or free-list\n"                  \
    "  --max-ticks N        end a run after N ticks, and show its threads\n"

#define SCHEDULE_OPTION "  --schedule KIND      default, or one that explore uses: random, pct, starve or hold\n"

#define JAVA_OPTIONS                                                                                     \
    "\n"                                                                                                 \
    "Java options are spelled as for java: -cp, -p, -D, -ea, --add-opens, @argfile, -Xmx, -Xmn, -Xss,\n" \
    "-javaagent, -Xlog:gc, -XX:SurvivorRatio=6 and so on. `man tenure` lists them.\n"

static const struct {
    const char *command, *text;
} pages[] = {
    {"run", "Usage: tenure run " PROGRAM "\n"
            "Runs a program without a trace, and exits with its status.\n"
            "\n" RUN_OPTIONS SCHEDULE_OPTION JAVA_OPTIONS "\n"
            "Example: tenure run --seed 7 -Xmx64m -Xlog:gc -jar app.jar input.txt\n"},
    {"record", "Usage: tenure record " PROGRAM "\n"
               "Runs a program and writes a trace of its objects, locks and collections, and of all that it read.\n"
               "\n"
               "  --light              log only the inputs, at almost no cost; `replay TRACE -o NEW` adds the "
               "rest\n" TRACE_OPTIONS RUN_OPTIONS SCHEDULE_OPTION JAVA_OPTIONS "\n"
               "Example: tenure record -o app.trace -Xmx64m -jar app.jar input.txt\n"},
    {"explore",
     "Usage: tenure explore " PROGRAM "   or: tenure explore [options] [java options] --test CLASS[#METHOD]\n"
     "\n"
     "Runs a program under one schedule after another, from --seed on, until it exits with an error, leaves\n"
     "an exception uncaught, deadlocks or hangs. Keeps the trace of that run, and then exits 1. A run hangs\n"
     "if it reaches --max-ticks (default: 100000000 or more) and is ten times as long as any that ended.\n"
     "\n"
     "  --test CLASS[#NAME]  run a JUnit 4 or 5 test; without -cp, Maven gives the class path of ./pom.xml\n"
     "  --runs N             how many schedules to try (default: 200)\n"
     "  --jobs N             how many to run at once (default: one for each core)\n" TRACE_OPTIONS RUN_OPTIONS
         JAVA_OPTIONS "\n"
     "Example: tenure explore --runs 500 -o race.trace -ea -cp classes CacheTest\n"},
    {"replay",
     "Usage: tenure replay TRACE [options]\n"
     "\n"
     "Runs a recorded program again. It reads only the trace, and writes only what you ask for.\n"
     "\n"
     "  -o, --output TRACE   write the full trace of that run, from a light or an older one\n"
     "  --force              replace that trace, or the snapshot, if it exists\n"
     "  --stop-at PLACE      stop at tick:N, gc:N, object:ID, method:Class.name or output:TEXT, and show the\n"
     "                       threads\n"
     "  --snapshot FILE      write the heap at the stop, for `tenure-analyze heap`; with no stop, at the first\n"
     "                       OutOfMemoryError, or else just before the program ends\n"
     "  --step N             then execute N bytecodes, showing the locals and operand stack after each\n"
     "  --heap-dump FILE     write an HPROF dump at the stop\n"
     "\n"
     "Example: tenure replay app.trace --stop-at method:com.shop.Cart.total --step 20\n"},
    {"debug",
     "Usage: tenure debug TRACE [options]\n"
     "\n"
     "Debugs a recorded run, forwards and backwards. It reads commands from stdin; `help` lists them.\n"
     "\n"
     "  --stop-at PLACE      begin at end, uncaught, tick:N, gc:N, object:ID, method:Class.name or output:TEXT\n"
     "  --jdwp PORT          let an IDE or jdb attach on loopback instead; 0 takes a free port\n"
     "  --source-path PATH   folders and jars of sources, separated by colons\n"
     "  --jdk DIR            the recorded JDK, if it has moved: for its sources, and the classes that a call needs\n"
     "  --snapshot-memory N  the most that snapshots may take, as 512m (default: a quarter of the RAM)\n"
     "\n"
     "Example: tenure debug race.trace --stop-at uncaught --source-path src\n"},
    {"races", "Usage: tenure races TRACE [options]\n"
              "\n"
              "Replays a recorded run, and reports each variable that two threads use with nothing to order them.\n"
              "Exits 1 if there is one.\n"
              "\n"
              "  --format FORMAT      table (default), csv or json\n"
              "  --suppress PATTERN   leave out the races on a variable, or in a method; * stands for any text\n"
              "  --suppressions FILE  a file of such patterns, one to a line\n"
              "\n"
              "Example: tenure races app.trace --suppress 'com.shop.Stats.*'\n"},
};

bool help_is_option(const char *argument) {
    static const char *const spellings[] = {"--help", "-help", "-h", "-?"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        if (strcmp(argument, spellings[i]) == 0) return true;
    return false;
}

bool help_requested(const CommandLine *line) {
    for (ptrdiff_t i = 0; i < arrlen(line->options); i++)
        if (help_is_option(line->options[i])) return true;
    return false;
}

void help_print(FILE *out, const char *command) {
    const char *text = overview;
    for (size_t i = 0; command && i < COUNT_OF(pages); i++)
        if (strcmp(command, pages[i].command) == 0) text = pages[i].text;
    fputs(text, out);
}

void help_print_version(void) {
    printf("tenure %s (trace format %d, execution version %d)\n", TENURE_VERSION, TRACE_FORMAT_VERSION,
           TRACE_EXECUTION_VERSION);
}
