#include "analyzer/cli/commands.h"

#include "analyzer/cli/actions.h"
#include "support/fatal.h"

#include <string.h>

#define FILTERS                                                                                           \
    (OPTION_BIT(CLASS) | OPTION_BIT(METHOD) | OPTION_BIT(THREAD) | OPTION_BIT(TICKS) | OPTION_BIT(FROM) | \
     OPTION_BIT(TO) | OPTION_BIT(UNDER) | OPTION_BIT(MINE) | OPTION_BIT(ALL))
#define TABULAR (FILTERS | OPTION_BIT(FORMAT) | OPTION_BIT(TOP) | OPTION_BIT(SECTION))
#define TO_FILE (OPTION_BIT(OUTPUT) | OPTION_BIT(FORCE))
#define REPORT(writer, operands, top) operands, operands, TABULAR, 0, run_report, writer, top

// clang-format off
const Command commands[] = {
    {"summary", "TRACE", "findings, the run in figures, and what allocated most",
     "run.trace", REPORT(report_summary, 1, 5)},
    {"sites", "TRACE", "what fills the heap, by line of the program",
     "run.trace --thread 'worker-*' --sort objects", 1, 1, TABULAR | OPTION_BIT(SORT), 0, run_report, report_sites, 20},
    {"lifetimes", "TRACE", "how long objects stay reachable",
     "run.trace --class String", REPORT(report_lifetimes, 1, 20)},
    {"escape", "TRACE", "which objects leave the call that made them, and where",
     "run.trace --method 'Parser.*'", REPORT(report_escape, 1, 20)},
    {"promotions", "TRACE", "what reaches the old generation, and why",
     "run.trace --top 5", REPORT(report_promotions, 1, 20)},
    {"leaks", "TRACE", "which holder keeps growing, with what, and from which line",
     "run.trace", REPORT(report_leaks, 1, 10)},
    {"gc", "TRACE", "each collection, and what it freed and promoted",
     "run.trace --format csv", REPORT(report_gc, 1, 30)},
    {"sizing", "TRACE [--flags 'JAVA FLAGS']...", "the smallest heap that fits, and what other heaps would have done",
     "run.trace --flags '-Xmx64m -Xmn16m'", 1, 1, OPTION_BIT(FLAGS) | OPTION_BIT(FORMAT) | OPTION_BIT(SECTION), 0,
     run_report, report_sizing, 0},
    {"locks", "TRACE", "how long threads waited for each lock, and what its holder did meanwhile",
     "run.trace --ticks 1000000..", REPORT(report_locks, 1, 20)},
    {"resources", "TRACE", "native memory, descriptors and threads, by line, and what holds them",
     "run.trace --section handles", REPORT(report_resources, 1, 20)},
    {"object", "TRACE ID", "one object's life: its stack, moves, locking and fate",
     "run.trace 20000", REPORT(report_object, 2, 30)},
    {"heap", "SNAPSHOT [--path ID | --referrers ID]", "what holds the heap in a snapshot from 'tenure replay --snapshot'",
     "run.snapshot --top 5", 1, 1,
     OPTION_BIT(PATH) | OPTION_BIT(REFERRERS) | OPTION_BIT(FORMAT) | OPTION_BIT(TOP) | OPTION_BIT(SECTION), 0, run_heap, NULL, 15},
    {"layout", "TRACE [CLASS]", "a class's header, fields and padding; or what compact headers would save",
     "run.trace java.util.HashMap", 1, 2, TABULAR, 0, run_report, report_layout, 20},
    {"sql", "TRACE [QUERY]", "query a trace or a snapshot; with no query, read stdin, or open a shell on a terminal",
     "run.trace 'SELECT * FROM class_stats ORDER BY bytes DESC LIMIT 5'", 1, 2, OPTION_BIT(FORMAT), 0, run_sql, NULL, 0},
    {"plot", "TRACE [occupancy|lifetimes|ages|allocation|locks] [-o FILE.{svg,png,pdf,gp}]",
     "draw with gnuplot, into a file or on the terminal",
     "run.trace occupancy -o heap.svg", 1, 2, FILTERS | TO_FILE, 0, run_plot, NULL, 0},
    {"report", "TRACE -o FILE.html", "one HTML page with findings, plots, tables and a flame graph",
     "run.trace -o run.html", 1, 1, FILTERS | TO_FILE | OPTION_BIT(TOP), OPTION_BIT(OUTPUT), run_html, NULL, 0},
    {"diff", "OLD NEW [-o FILE.html]", "what changed between two runs, by site; with -o, as a page",
     "old.trace run.trace --fail-over 1", 2, 2, TABULAR | TO_FILE | OPTION_BIT(FAIL_OVER) | OPTION_BIT(GATE), 0, run_diff, NULL, 20},
    {"export", "TRACE --format sqlite|csv|parquet|folded -o PATH", "plain SQLite tables, CSV or Parquet files, or folded stacks",
     "run.trace --format csv -o tables", 1, 1, FILTERS | TO_FILE | OPTION_BIT(FORMAT),
     OPTION_BIT(OUTPUT) | OPTION_BIT(FORMAT), run_export, NULL, 0},
    {"strip", "TRACE -o TRACE", "a copy without the program's inputs, arguments and thread names, for sharing",
     "run.trace -o shared.trace", 1, 1, TO_FILE | OPTION_BIT(KEEP_THREAD_NAMES), OPTION_BIT(OUTPUT), run_strip, NULL, 0},
};
// clang-format on
const size_t command_count = COUNT_OF(commands);

const Command *command_find(const char *name, Error *err) {
    for (size_t i = 0; i < command_count; i++)
        if (strcmp(commands[i].name, name) == 0) return &commands[i];
    if (strpbrk(name, "./"))
        error_set(err, "a command comes before the trace; try: tenure-analyze summary %s", name);
    else
        error_set(err, "unknown command '%s'; 'tenure-analyze --help' lists the commands", name);
    return NULL;
}

bool command_accepts(const Command *command, const Arguments *arguments, Error *err) {
    const char *name = command->name;
    if (arguments->operand_count < command->min_operands)
        return error_set(err, "an argument is missing; use: tenure-analyze %s %s", name, command->usage);
    if (arguments->operand_count > command->max_operands)
        return error_set(err, "unexpected argument '%s'; use: tenure-analyze %s %s",
                         arguments->operands[command->max_operands], name, command->usage);
    for (int id = 0; id < OPTION_COUNT; id++) {
        OptionSet bit = (OptionSet)1 << id;
        if (arguments->options[id] && !(command->options & bit))
            return error_set(err, "%s does not take --%s; see 'tenure-analyze %s --help'", name, option_info[id].name,
                             name);
        if (!arguments->options[id] && (command->required & bit))
            return error_set(err, "--%s is missing; use: tenure-analyze %s %s", option_info[id].name, name,
                             command->usage);
    }
    return true;
}
