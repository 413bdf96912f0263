// The findings that censuses give: what keeps growing, and what held a full heap.
#include "analyzer/findings/detector.h"

#include "support/memory.h"
#include "support/text_stream.h"

#include <inttypes.h>
#include <string.h>

EMBED(leak_sql, "analyzer/findings/queries/leak.sql");
EMBED(holder_moment_sql, "analyzer/findings/queries/holder_moment.sql");
EMBED(leak_next_sql, "analyzer/findings/queries/leak_next.sql");
EMBED(out_of_memory_sql, "analyzer/findings/queries/out_of_memory.sql");
EMBED(holders_at_failure_sql, "analyzer/findings/queries/holders_at_failure.sql");
EMBED(out_of_memory_next_sql, "analyzer/findings/queries/out_of_memory_next.sql");
EMBED(finalizer_backlog_sql, "analyzer/findings/queries/finalizer_backlog.sql");

// For a row of holder_facts, as all that follow.
static Query history_of(const Table *facts, size_t row) {
    return QUERY(leak_next_sql, {":holder_id", *table_value(facts, row, "holder_id")});
}

static Query moment_of(const Table *facts, size_t row) {
    return QUERY(holder_moment_sql, {":holder_id", *table_value(facts, row, "holder_id")},
                 {":loader_class", *table_value(facts, row, "loader_class")});
}

static void write_growth(FILE *out, const Table *facts, size_t row) {
    fprintf(out, "It grew from %s to %s in %.3g s, while the program allocated %s, and %s (%s).",
            BYTES_IN(facts, row, "first_bytes"), BYTES_IN(facts, row, "last_bytes"), table_real(facts, row, "seconds"),
            BYTES_IN(facts, row, "allocated_bytes"),
            table_integer(facts, row, "is_released") ? "was let go only near the end" : "had not stopped",
            table_text(facts, row, "trend"));
}

static void write_contents(FILE *out, const Table *facts, size_t row) {
    const char *loader = table_text(facts, row, "loader_class");
    if (*loader) {
        fprintf(out, " It keeps %s class loaders alive, the newest a %s, with %s of metaspace.",
                COUNT_IN(facts, row, "loaders"), loader, BYTES_IN(facts, row, "metaspace_bytes"));
    }
    fprintf(out, " It holds %s objects, mostly %s.", COUNT_IN(facts, row, "objects"),
            table_text(facts, row, "classes"));
    if (*table_text(facts, row, "stored_method")) {
        fprintf(out, " They are stored at %s", table_text(facts, row, "stored_method"));
        if (table_integer(facts, row, "stored_line") > 0)
            fprintf(out, ":%" PRId64, table_integer(facts, row, "stored_line"));
        fputc('.', out);
    }
}

static char *leak_evidence(const Table *facts, size_t row) {
    TextStream text;
    FILE *out = text_stream_open(&text);
    write_growth(out, facts, row);
    write_contents(out, facts, row);
    if (strcmp(table_text(facts, row, "path"), table_text(facts, row, "holder")) != 0)
        fprintf(out, " Held by: %s.", table_text(facts, row, "path"));
    if (*table_text(facts, row, "also_held_by"))
        fprintf(out, " Also held by: %s.", table_text(facts, row, "also_held_by"));
    return text_stream_close(&text);
}

static const char *leak_advice(const Table *facts, size_t row) {
    const char *target = table_text(facts, row, "target");
    if (*table_text(facts, row, "loader_class"))
        return "Remove a loader's objects from this holder when it is done with: any one of them keeps all its "
               "classes.";
    if (strcmp(target, "java.util.WeakHashMap") == 0)
        return "Its entries stay because their keys are strongly reachable, often from the values. Break that link.";
    if (strcmp(target, "java.lang.ThreadLocal$ThreadLocalMap") == 0)
        return "Call remove() on each ThreadLocal after use, or share one. A value that points back to its ThreadLocal "
               "stays as long as the thread.";
    return "Unless the program needs them all, remove them from this holder after use, or bound its size.";
}

void detect_leaks(Analysis *analysis, Table *findings) {
    Table leaks = db_table(&analysis->db, QUERY(leak_sql));
    for (size_t row = 0; row < table_row_count(&leaks); row++) {
        Finding finding = {.kind = "leak",
                           .title = text_format("Possible leak: %s keeps growing", table_text(&leaks, row, "holder")),
                           .where = finding_where(&leaks, row),
                           .evidence = leak_evidence(&leaks, row),
                           .advice = leak_advice(&leaks, row),
                           .next = history_of(&leaks, row),
                           .moment = moment_of(&leaks, row)};
        findings_put(analysis, findings, finding);
    }
    table_free(&leaks);
}

static char *failure_evidence(const Table *failure, const Table *holders) {
    TextStream text;
    FILE *out = text_stream_open(&text);
    fprintf(out, "OutOfMemoryError at tick %s, with %s of the heap's %s in use, and %s of metaspace.",
            COUNT_IN(failure, 0, "tick"), BYTES_IN(failure, 0, "heap"), BYTES_IN(failure, 0, "capacity"),
            BYTES_IN(failure, 0, "metaspace"));
    for (size_t row = 0; row < table_row_count(holders); row++) {
        fprintf(out, " %s, mostly %s, was held by %s.", BYTES_IN(holders, row, "held_bytes"),
                table_text(holders, row, "classes"), table_text(holders, row, "path"));
    }
    return text_stream_close(&text);
}

void detect_out_of_memory(Analysis *analysis, Table *findings) {
    Table failure = db_table(&analysis->db, QUERY(out_of_memory_sql));
    if (table_row_count(&failure)) {
        Table holders =
            db_table(&analysis->db, QUERY(holders_at_failure_sql, {":capacity", *table_value(&failure, 0, "capacity")},
                                          {":metaspace", *table_value(&failure, 0, "metaspace")}));
        Finding finding = {
            .kind = "out_of_memory",
            .title = text_copy("The program ran out of memory"),
            .where = finding_where(&holders, 0),
            .evidence = failure_evidence(&failure, &holders),
            .advice = table_row_count(&holders)
                          ? "Let go of what the program does not need, or raise the limit that the error names."
                          : "No holder explains it. Look at the request that failed, or raise the limit that the error "
                            "names.",
            .next = QUERY(out_of_memory_next_sql),
            .moment = finding_tick(&failure, 0)};
        findings_put(analysis, findings, finding);
        table_free(&holders);
    }
    table_free(&failure);
}

void detect_finalizer_backlog(Analysis *analysis, Table *findings) {
    Table backlog = db_table(&analysis->db, QUERY(finalizer_backlog_sql));
    if (table_row_count(&backlog)) {
        Finding finding = {
            .kind = "finalizer_backlog",
            .title = text_copy("Dead objects pile up, waiting for their finalizers"),
            .where = finding_where(&backlog, 0),
            .evidence = text_format("Up to %s %s objects waited in the finalizer's queue, with %s in all: mostly %s.",
                                    COUNT_IN(&backlog, 0, "instances"), table_text(&backlog, 0, "target"),
                                    BYTES_IN(&backlog, 0, "last_bytes"), table_text(&backlog, 0, "classes")),
            .advice = "One thread runs all finalizers, and it does not keep up. Close these objects explicitly, and "
                      "remove finalize().",
            .next = history_of(&backlog, 0),
            .moment = moment_of(&backlog, 0)};
        findings_put(analysis, findings, finding);
    }
    table_free(&backlog);
}
