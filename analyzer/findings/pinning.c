// Virtual threads that kept their carriers while they waited.
#include "analyzer/findings/detector.h"

#include "schemas/words.h"
#include "support/memory.h"
#include "support/text_stream.h"

#include <string.h>

EMBED(pinned_sql, "analyzer/findings/queries/pinned.sql");
EMBED(pinned_next_sql, "analyzer/findings/queries/pinned_next.sql");

typedef struct {
    const char *circumstance, *advice;
} Cause;

static const Cause causes[] = {
    [PIN_MONITOR] = {"it held or awaited a monitor",
                     "Use a ReentrantLock there, block outside the synchronized code, or move to Java 25, where a "
                     "monitor does not pin."},
    [PIN_NATIVE] = {"a class was being initialized, or a native method had called back",
                    "Do not block there, or do it on a platform thread before the virtual ones start."},
    [PIN_CRITICAL] = {"the class library had pinned it", "Do that work on a platform thread."},
};

static const Cause *cause_of(const char *reason) {
    for (PinReason known = PIN_MONITOR; known < PIN_CRITICAL; known++)
        if (strcmp(reason, pin_reason_word(known)) == 0) return &causes[known];
    return &causes[PIN_CRITICAL];
}

static char *evidence(Analysis *analysis, const Table *pins, size_t row) {
    TextStream text;
    FILE *out = text_stream_open(&text);
    fprintf(out,
            "A virtual thread blocked here %s time%s, for %s in all, and kept its carrier because %s. The longest took "
            "%s, on \"%s\"",
            COUNT_IN(pins, row, "pins"), table_integer(pins, row, "pins") == 1 ? "" : "s", TIME_IN(pins, row, "nanos"),
            cause_of(table_text(pins, row, "reason"))->circumstance, TIME_IN(pins, row, "max_nanos"),
            table_text(pins, row, "thread"));
    finding_write_callers(analysis, table_integer(pins, row, "stack_id"), out);
    fputc('.', out);
    return text_stream_close(&text);
}

void detect_pinning(Analysis *analysis, Table *findings) {
    Table pins = db_table(&analysis->db, QUERY(pinned_sql));
    for (size_t row = 0; row < table_row_count(&pins); row++) {
        Finding finding = {.kind = "pinned",
                           .title = text_copy("Virtual threads block their carriers"),
                           .where = finding_where_stack(analysis, table_integer(&pins, row, "stack_id")),
                           .evidence = evidence(analysis, &pins, row),
                           .advice = cause_of(table_text(&pins, row, "reason"))->advice,
                           .next = QUERY(pinned_next_sql),
                           .moment = QUERY("SELECT 'tick:' || min(tick) FROM pins WHERE stack_id = :stack",
                                           {":stack", *table_value(&pins, row, "stack_id")})};
        findings_put(analysis, findings, finding);
    }
    table_free(&pins);
}
