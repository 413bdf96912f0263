// Locks that cost the program time.
#include "analyzer/findings/detector.h"

#include "support/memory.h"
#include "support/text_stream.h"

EMBED(contention_sql, "analyzer/findings/queries/contention.sql");
EMBED(main_holders_sql, "analyzer/findings/queries/main_holders.sql");
EMBED(contention_next_sql, "analyzer/findings/queries/contention_next.sql");
EMBED(bias_revocation_sql, "analyzer/findings/queries/bias_revocation.sql");
EMBED(bias_revocation_next_sql, "analyzer/findings/queries/bias_revocation_next.sql");

enum { LEAST_SHARE_TO_NAME = 20 }; // of the waiting, for a second thing that holders did

static void write_holder(Analysis *analysis, const Table *holds, size_t row, FILE *out) {
    OWNED_TEXT place = finding_where_stack(analysis, table_integer(holds, row, "stack_id"));
    fprintf(out, " For %s of the waiting, ", PERCENT_IN(holds, row, "share"));
    if (!place) {
        fputs("the lock did not say who held it.", out);
        return;
    }
    fprintf(out, "its holder (%s\"%s\") %s at %s", table_integer(holds, row, "threads") > 1 ? "such as " : "",
            table_text(holds, row, "thread"), finding_activity(table_text(holds, row, "activity")), place);
    finding_write_callers(analysis, table_integer(holds, row, "stack_id"), out);
    fputc('.', out);
}

static char *contention_evidence(Analysis *analysis, const Table *locks, size_t row) {
    TextStream text;
    FILE *out = text_stream_open(&text);
    fprintf(out,
            "In a run of %s, it held up %s thread%s for %s in all, or %s of the time not spent idle. The longest wait "
            "took %s.",
            TIME_IN(locks, row, "run_nanos"), COUNT_IN(locks, row, "threads"),
            table_integer(locks, row, "threads") == 1 ? "" : "s", TIME_IN(locks, row, "held_nanos"),
            PERCENT_IN(locks, row, "share"), TIME_IN(locks, row, "max_nanos"));
    Table holds = db_table(&analysis->db, QUERY(main_holders_sql, {":class_id", *table_value(locks, row, "class_id")},
                                                {":context_id", *table_value(locks, row, "context_id")}));
    for (size_t i = 0; i < table_row_count(&holds); i++) {
        if (i == 0 || table_real(&holds, i, "share") >= LEAST_SHARE_TO_NAME) write_holder(analysis, &holds, i, out);
    }
    table_free(&holds);
    if (*table_text(locks, row, "made_at"))
        fprintf(out, " The lock was made at %s.", table_text(locks, row, "made_at"));
    return text_stream_close(&text);
}

void detect_contention(Analysis *analysis, Table *findings) {
    Table locks = db_table(&analysis->db, QUERY(contention_sql));
    for (size_t row = 0; row < table_row_count(&locks); row++) {
        Finding finding = {
            .kind = "contention",
            .title = text_format("Threads contend for a lock on %s", table_text(&locks, row, "object")),
            .where = finding_where_stack(analysis, table_integer(&locks, row, "stack_id")),
            .evidence = contention_evidence(analysis, &locks, row),
            .advice =
                "Move what the holder does there out of the lock, split the lock, or give each thread its own data "
                "and merge at the end.",
            .next = QUERY(contention_next_sql, {":context", *table_value(&locks, row, "context_id")}),
            .moment = QUERY("SELECT 'tick:' || tick FROM waits WHERE stack_id = :stack ORDER BY max_nanos DESC LIMIT 1",
                            {":stack", *table_value(&locks, row, "stack_id")})};
        findings_put(analysis, findings, finding);
    }
    table_free(&locks);
}

void detect_revocation_storm(Analysis *analysis, Table *findings) {
    Table worst = db_table(&analysis->db, QUERY(bias_revocation_sql));
    if (table_row_count(&worst)) {
        Finding finding = {
            .kind = "bias_revocation",
            .title = text_format("Biased locks on %s keep being revoked", table_text(&worst, 0, "class")),
            .where = finding_where(&worst, 0),
            .evidence = text_format("%s of them lost their bias, as happens when another thread locks the object. On "
                                    "HotSpot each revocation stops the thread that held the bias.",
                                    COUNT_IN(&worst, 0, "total")),
            .advice = "Lock each object from one thread only, or run without -XX:+UseBiasedLocking.",
            .next = QUERY(bias_revocation_next_sql),
            .moment =
                QUERY("SELECT 'tick:' || tick FROM lock_events WHERE context_id = :place AND event = 'revoke' LIMIT 1",
                      {":place", *table_value(&worst, 0, "place")})};
        findings_put(analysis, findings, finding);
    }
    table_free(&worst);
}
