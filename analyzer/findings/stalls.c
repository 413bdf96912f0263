// Runs that deadlocked or hung: which threads, what each waited for, and who had that.
#include "analyzer/findings/detector.h"

#include "support/fatal.h"
#include "support/memory.h"
#include "support/text_stream.h"

#include <string.h>

EMBED(stalls_sql, "analyzer/findings/queries/stalls.sql");
EMBED(stuck_groups_sql, "analyzer/findings/queries/stuck_groups.sql");
EMBED(stall_next_sql, "analyzer/findings/queries/stall_next.sql");

enum { MAX_GROUPS = 8 };

typedef struct {
    const char *kind, *title, *advice;
} Diagnosis;

#define CIRCLE_ADVICE "Take these locks in one order everywhere, or let go of one before waiting for the next."

static Diagnosis diagnose(const Table *stalls, size_t row) {
    const char *stall = table_text(stalls, row, "stall");
    if (strcmp(stall, "circle") == 0)
        return (Diagnosis){"deadlock", "Threads waited for each other in a circle, while the run went on",
                           CIRCLE_ADVICE};
    if (strcmp(stall, "hang") == 0)
        return (Diagnosis){"hang", "The program had not ended at its limit of ticks",
                           "See what should end these loops and waits. If the run is only long, raise --max-ticks."};
    if (strcmp(stall, "signal") == 0)
        return (Diagnosis){"hang", "The program was getting nowhere when a signal ended it",
                           "Unless it is meant to run until it is stopped, see what should end these loops and waits."};
    if (table_integer(stalls, row, "in_circle") > 0)
        return (Diagnosis){"deadlock", "Threads waited for each other in a circle", CIRCLE_ADVICE};
    if (table_integer(stalls, row, "in_program") == 0)
        return (Diagnosis){"deadlock", "Idle threads kept the program from ending",
                           "Shut down their executor or timer, or make them daemons."};
    const char *advice =
        "Find what should have woken them: a task that is queued behind its own waiters, a notification "
        "that came too early, or a thread that ended first.";
    if (strcmp(stall, "blocked") == 0) return (Diagnosis){"hang", "Only a signal could have woken any thread", advice};
    return (Diagnosis){"deadlock", "No thread could ever run again", advice};
}

static void write_obstacle(const Table *groups, size_t row, FILE *out) {
    static const struct {
        const char *awaited, *verb, *relation;
    } phrases[] = {
        {"lock", "waited to lock", ", held by"},
        {"abandoned_lock", "waited to lock", ", held by a thread that had ended"},
        {"reader", "waited to lock", ", held for reading by"},
        {"turn", "waited to lock", ", behind"},
        {"class", "waited for the initialization of", ", begun by"},
        {"notification", "waited to be notified on", ""},
        {"unpark", "waited for", ""},
    };
    const char *awaited = table_text(groups, row, "awaited"), *owner = table_text(groups, row, "owner");
    const char *object = table_text(groups, row, "object"), *made_at = table_text(groups, row, "made_at");
    if (strcmp(awaited, "join") == 0) {
        fprintf(out, "waited for \"%s\" to end", owner);
        return;
    }
    for (size_t i = 0; *object && i < COUNT_OF(phrases); i++) {
        if (strcmp(awaited, phrases[i].awaited) != 0) continue;
        fprintf(out, "%s %s", phrases[i].verb, object);
        if (*made_at) fprintf(out, " (made at %s)", made_at);
        if (*owner || strcmp(awaited, "abandoned_lock") == 0) fputs(phrases[i].relation, out);
        if (*owner) fprintf(out, " \"%s\"", owner);
        return;
    }
    fputs(finding_activity(table_text(groups, row, "activity")), out);
}

// The line that says most: where a thread is, or for one that is in the JDK alone, where it was started.
static char *place_of_group(Analysis *analysis, const Table *groups, size_t row, bool *is_start) {
    *is_start = !table_integer(groups, row, "in_program") && table_integer(groups, row, "start_stack_id");
    return finding_where_stack(analysis, table_integer(groups, row, *is_start ? "start_stack_id" : "stack_id"));
}

static void write_group(Analysis *analysis, const Table *groups, size_t row, FILE *out) {
    const int64_t others = table_integer(groups, row, "threads") - 1;
    fprintf(out, " \"%s\" ", table_text(groups, row, "thread"));
    if (others > 0) fprintf(out, "and %s more ", format_count(others).text);
    write_obstacle(groups, row, out);
    bool is_start;
    OWNED_TEXT place = place_of_group(analysis, groups, row, &is_start);
    if (place) fprintf(out, ", %s %s", is_start ? "with nothing to do; started at" : "at", place);
    finding_write_callers(analysis, table_integer(groups, row, "stack_id"), out);
    fputc('.', out);
}

static char *evidence_of(Analysis *analysis, const Table *stalls, size_t row, const Table *groups) {
    TextStream text;
    FILE *out = text_stream_open(&text);
    int64_t left = table_integer(stalls, row, "threads");
    fprintf(out, "After %s, at tick %s:", TIME_IN(stalls, row, "nanos"), COUNT_IN(stalls, row, "tick"));
    for (size_t group = 0; group < table_row_count(groups) && group < MAX_GROUPS; group++) {
        write_group(analysis, groups, group, out);
        left -= table_integer(groups, group, "threads");
    }
    if (left > 0) fprintf(out, " The query lists %s more.", format_count(left).text);
    return text_stream_close(&text);
}

void detect_stalls(Analysis *analysis, Table *findings) {
    Table stalls = db_table(&analysis->db, QUERY(stalls_sql));
    for (size_t row = 0; row < table_row_count(&stalls); row++) {
        const Parameter tick = {":tick", *table_value(&stalls, row, "tick")};
        Table groups =
            db_table(&analysis->db, QUERY(stuck_groups_sql, tick, {":stall", *table_value(&stalls, row, "stall")}));
        const Diagnosis diagnosis = diagnose(&stalls, row);
        Finding finding = {.kind = diagnosis.kind,
                           .title = text_copy(diagnosis.title),
                           .where = table_row_count(&groups) ? place_of_group(analysis, &groups, 0, &(bool){0}) : NULL,
                           .evidence = evidence_of(analysis, &stalls, row, &groups),
                           .advice = diagnosis.advice,
                           .next = QUERY(stall_next_sql, tick),
                           .moment = QUERY("SELECT iif(:stall IN ('deadlock', 'hang'), 'end', 'tick:' || :tick)", tick,
                                           {":stall", *table_value(&stalls, row, "stall")})};
        findings_put(analysis, findings, finding);
        table_free(&groups);
    }
    table_free(&stalls);
}
