// Objects that reach the old generation when they should not.
#include "analyzer/findings/detector.h"

#include "support/memory.h"

EMBED(premature_promotion_sql, "analyzer/findings/queries/premature_promotion.sql");
EMBED(premature_promotion_next_sql, "analyzer/findings/queries/premature_promotion_next.sql");
EMBED(survivor_overflow_sql, "analyzer/findings/queries/survivor_overflow.sql");
EMBED(survivor_overflow_next_sql, "analyzer/findings/queries/survivor_overflow_next.sql");

void detect_premature_promotion(Analysis *analysis, Table *findings) {
    Table worst = db_table(&analysis->db, QUERY(premature_promotion_sql));
    if (table_row_count(&worst)) {
        Finding finding = {
            .kind = "premature_promotion",
            .title = text_format("%s objects are promoted only to die soon after", table_text(&worst, 0, "class")),
            .where = finding_where(&worst, 0),
            .evidence = text_format("Of %s promoted, %s (%s) was garbage within 2 more collections. Only a full "
                                    "collection frees it there.",
                                    BYTES_IN(&worst, 0, "promoted"), BYTES_IN(&worst, 0, "early_bytes"),
                                    PERCENT_IN(&worst, 0, "share")),
            .advice = "Hold them for less time, as with smaller batches, or let them die young with a larger -Xmn.",
            .next = finding_about(premature_promotion_next_sql, &worst, 0)};
        findings_put(findings, finding);
    }
    table_free(&worst);
}

void detect_survivor_overflow(Analysis *analysis, Table *findings) {
    Table worst = db_table(&analysis->db, QUERY(survivor_overflow_sql));
    if (table_row_count(&worst)) {
        Finding finding = {
            .kind = "survivor_overflow",
            .title = text_copy("The survivor space overflows"),
            .where = finding_where(&worst, 0),
            .evidence = text_format("In %s of %s minor collections the survivors did not fit into %s, and %s went to "
                                    "the old generation early. %s of that was %s from this site.",
                                    COUNT_IN(&worst, 0, "overflows"), COUNT_IN(&worst, 0, "minor"),
                                    BYTES_IN(&worst, 0, "capacity"), BYTES_IN(&worst, 0, "overflow_bytes"),
                                    BYTES_IN(&worst, 0, "bytes"), table_text(&worst, 0, "class")),
            .advice = "Keep less alive at once, or enlarge the survivor spaces: a larger -Xmn, a smaller "
                      "-XX:SurvivorRatio.",
            .next = QUERY(survivor_overflow_next_sql)};
        findings_put(findings, finding);
    }
    table_free(&worst);
}
