// Objects that reach the old generation when they should not.
#include "analyzer/findings/detector.h"

#include "support/memory.h"

enum { MIN_PROMOTED_BYTES = MIB, MIN_DIED_SOON_PERCENT = 50, MIN_OVERFLOWS = 3, MIN_OVERFLOW_PERCENT_OF_GCS = 25 };

void detect_premature_promotion(Analysis *analysis, Table *findings) {
    totals_make(analysis, TOTALS_PROMOTIONS);
    totals_make(analysis, TOTALS_OLD_LIFETIMES);
    Table worst =
        db_table(&analysis->db, "promoted early share" FINDING_PLACE,
                 "SELECT *, 100.0 * early / promoted share "
                 "FROM (SELECT place, sum(bytes) early FROM my_old_lifetimes WHERE collections < %d GROUP BY 1) "
                 "JOIN (SELECT place, sum(bytes) promoted FROM my_promotions GROUP BY 1) USING (place) "
                 "JOIN places USING (place) WHERE NOT folded AND early >= %d AND share >= %d "
                 "ORDER BY early DESC LIMIT 1",
                 DIED_SOON_COLLECTIONS, MIN_PROMOTED_BYTES, MIN_DIED_SOON_PERCENT);
    if (table_row_count(&worst)) {
        Finding finding = {
            .kind = "premature_promotion",
            .title = text_format("%s objects are promoted only to die soon after", table_text(&worst, 0, "class")),
            .where = finding_where(&worst, 0),
            .evidence = text_format("Of %s promoted, %s (%s) was garbage within %d more collections. Only a full "
                                    "collection frees it there.",
                                    BYTES_IN(&worst, 0, "promoted"), BYTES_IN(&worst, 0, "early"),
                                    PERCENT_IN(&worst, 0, "share"), DIED_SOON_COLLECTIONS),
            .advice = "Hold them for less time, as with smaller batches, or let them die young with a larger -Xmn.",
            .sql =
                text_format("SELECT collections, sum(bytes) FROM old_lifetime_totals JOIN origins USING (context_id) "
                            "WHERE origin_id IN (%s) GROUP BY 1",
                            table_text(&worst, 0, "origin_ids"))};
        findings_put(findings, finding);
    }
    table_free(&worst);
}

void detect_survivor_overflow(Analysis *analysis, Table *findings) {
    totals_make(analysis, TOTALS_GCS);
    totals_make(analysis, TOTALS_PROMOTIONS);
    Table gcs =
        db_table(&analysis->db, "minor overflows overflow_bytes capacity",
                 "SELECT count(*) minor, sum(overflow_bytes > 0) overflows, sum(overflow_bytes) overflow_bytes, "
                 "(SELECT max(s0_capacity) FROM occupancy) capacity FROM my_gcs WHERE kind = 'minor' "
                 "HAVING overflows >= %d AND 100 * overflows >= %d * minor AND sum(overflow_bytes) >= %d",
                 MIN_OVERFLOWS, MIN_OVERFLOW_PERCENT_OF_GCS, MIN_PROMOTED_BYTES);
    Table worst = db_table(&analysis->db, "bytes" FINDING_PLACE,
                           "SELECT * FROM (SELECT place, sum(bytes) bytes FROM my_promotions WHERE reason = 'overflow' "
                           "GROUP BY 1) JOIN places USING (place) WHERE NOT folded ORDER BY bytes DESC LIMIT 1");
    if (table_row_count(&gcs) && table_row_count(&worst)) {
        Finding finding = {
            .kind = "survivor_overflow",
            .title = text_copy("The survivor space overflows"),
            .where = finding_where(&worst, 0),
            .evidence = text_format("In %s of %s minor collections the survivors did not fit into %s, and %s went to "
                                    "the old generation early. %s of that was %s from this site.",
                                    COUNT_IN(&gcs, 0, "overflows"), COUNT_IN(&gcs, 0, "minor"),
                                    BYTES_IN(&gcs, 0, "capacity"), BYTES_IN(&gcs, 0, "overflow_bytes"),
                                    BYTES_IN(&worst, 0, "bytes"), table_text(&worst, 0, "class")),
            .advice = "Keep less alive at once, or enlarge the survivor spaces: a larger -Xmn, a smaller "
                      "-XX:SurvivorRatio.",
            .sql = text_copy("SELECT id, survived_bytes, overflow_bytes FROM gcs WHERE overflow_bytes > 0")};
        findings_put(findings, finding);
    }
    table_free(&worst);
    table_free(&gcs);
}
