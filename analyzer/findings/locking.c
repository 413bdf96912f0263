// Locks that cost the program time.
#include "analyzer/findings/detector.h"

#include "support/memory.h"

enum {
    MIN_BLOCKS = 10,
    MIN_BLOCKED_PERCENT_OF_RUN = 10,
    // No tick passes while the holder of a lock sleeps, so frequent blocking counts too, however short it looks.
    MANY_BLOCKS = 100,
    MIN_BLOCKS_PERCENT_OF_ENTERS = 5,
    MIN_REVOCATIONS = 20, // where HotSpot gives up on single objects, and rebiases their whole class
};

void detect_contention(Analysis *analysis, Table *findings) {
    totals_make_lock_places(analysis);
    Table worst =
        db_table(&analysis->db, "blocks blocked_ticks max_blocked_ticks share" FINDING_PLACE,
                 "SELECT *, 100.0 * blocked_ticks / %lld share FROM lock_places JOIN places USING (place) "
                 "WHERE NOT folded AND blocks >= %d AND (share >= %d OR blocks >= %d AND 100 * blocks >= %d * enters) "
                 "ORDER BY blocked_ticks DESC, blocks DESC LIMIT 1",
                 analysis_meta(analysis, "ticks"), MIN_BLOCKS, MIN_BLOCKED_PERCENT_OF_RUN, MANY_BLOCKS,
                 MIN_BLOCKS_PERCENT_OF_ENTERS);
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
            .sql = text_format("SELECT thread, event, events, wait_ticks FROM locks WHERE origin_id IN (%s)",
                               table_text(&worst, 0, "origin_ids"))};
        findings_put(findings, finding);
    }
    table_free(&worst);
}

void detect_revocation_storm(Analysis *analysis, Table *findings) {
    totals_make_lock_places(analysis);
    Table worst =
        db_table(&analysis->db, "total" FINDING_PLACE,
                 "SELECT *, max(revocations), sum(revocations) total FROM lock_places JOIN places USING (place) "
                 "WHERE NOT folded GROUP BY class HAVING total >= %d ORDER BY total DESC LIMIT 1",
                 MIN_REVOCATIONS);
    if (table_row_count(&worst)) {
        Finding finding = {
            .kind = "bias_revocation",
            .title = text_format("Biased locks on %s keep being revoked", table_text(&worst, 0, "class")),
            .where = finding_where(&worst, 0),
            .evidence = text_format("%s of them lost their bias, as happens when another thread locks the object. On "
                                    "HotSpot each revocation stops the thread that held the bias.",
                                    COUNT_IN(&worst, 0, "total")),
            .advice = "Lock each object from one thread only, or run without -XX:+UseBiasedLocking.",
            .sql = text_copy("SELECT class, site, sum(events) FROM locks WHERE event = 'revoke' GROUP BY 1, 2")};
        findings_put(findings, finding);
    }
    table_free(&worst);
}
