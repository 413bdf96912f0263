// Locks that cost the program time.
#include "analyzer/findings/detector.h"

#include "support/memory.h"

EMBED(contention_sql, "analyzer/findings/queries/contention.sql");
EMBED(contention_next_sql, "analyzer/findings/queries/contention_next.sql");
EMBED(bias_revocation_sql, "analyzer/findings/queries/bias_revocation.sql");
EMBED(bias_revocation_next_sql, "analyzer/findings/queries/bias_revocation_next.sql");

void detect_contention(Analysis *analysis, Table *findings) {
    Table worst = db_table(&analysis->db, QUERY(contention_sql));
    if (table_row_count(&worst)) {
        Finding finding = {
            .kind = "contention",
            .title = text_format("Threads contend for a lock on %s", table_text(&worst, 0, "class")),
            .where = finding_where(&worst, 0),
            .evidence = text_format("They found it taken %s times and waited %s ticks between them, which is %s of the "
                                    "run's length. The longest wait was %s ticks.",
                                    COUNT_IN(&worst, 0, "blocks"), COUNT_IN(&worst, 0, "blocked_ticks"),
                                    PERCENT_IN(&worst, 0, "share"), COUNT_IN(&worst, 0, "max_blocked_ticks")),
            .advice =
                "Do less while holding the lock, split it, or give each thread its own data and merge at the end.",
            .next = finding_about(contention_next_sql, &worst, 0)};
        findings_put(findings, finding);
    }
    table_free(&worst);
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
            .next = QUERY(bias_revocation_next_sql)};
        findings_put(findings, finding);
    }
    table_free(&worst);
}
