// Objects that reach the old generation when they should not.
#include "analyzer/findings/detector.h"

#include "support/memory.h"

EMBED(premature_promotion_sql, "analyzer/findings/queries/premature_promotion.sql");
EMBED(premature_promotion_next_sql, "analyzer/findings/queries/premature_promotion_next.sql");
EMBED(dead_promotion_next_sql, "analyzer/findings/queries/dead_promotion_next.sql");
EMBED(survivor_overflow_sql, "analyzer/findings/queries/survivor_overflow.sql");
EMBED(survivor_overflow_next_sql, "analyzer/findings/queries/survivor_overflow_next.sql");

static Table worst_promoter(Analysis *analysis, bool of_dead_objects) {
    return db_table(&analysis->db, QUERY(premature_promotion_sql, {":dead", datum_int(of_dead_objects)}));
}

void detect_premature_promotion(Analysis *analysis, Table *findings) {
    Table worst = worst_promoter(analysis, false);
    if (table_row_count(&worst)) {
        Finding finding = {
            .kind = "premature_promotion",
            .title = text_format("%s objects are promoted only to die soon after", table_text(&worst, 0, "class")),
            .where = finding_where(&worst, 0),
            .evidence = text_format("Of the %s that this line had promoted, %s (%s) was garbage within 2 more "
                                    "collections. Only a full collection frees it there.%s",
                                    BYTES_IN(&worst, 0, "promoted"), BYTES_IN(&worst, 0, "wasted"),
                                    PERCENT_IN(&worst, 0, "share"),
                                    analysis_is_format_1(analysis) ? " A trace of format 1 does not say how much of it "
                                                                     "was dead already; " UPGRADE_ADVICE "."
                                                                   : ""),
            .advice = "Hold them for less time, as with smaller batches, or let them die young with a larger -Xmn: "
                      "'sizing' says which.",
            .next = finding_about(premature_promotion_next_sql, &worst, 0),
            .moment = finding_first_object(&worst, 0)};
        findings_put(analysis, findings, finding);
    }
    table_free(&worst);
}

void detect_dead_promotion(Analysis *analysis, Table *findings) {
    Table worst = worst_promoter(analysis, true);
    if (table_row_count(&worst)) {
        Finding finding = {
            .kind = "dead_promotion",
            .title = text_format("%s objects are promoted though nothing needs them", table_text(&worst, 0, "class")),
            .where = finding_where(&worst, 0),
            .evidence = text_format(
                "Of the %s that this line had promoted, %s (%s) was no longer strongly reachable. A "
                "minor collection keeps all that hangs from a dead object in the old generation, "
                "a class, a soft reference or an object to be finalized.",
                BYTES_IN(&worst, 0, "promoted"), BYTES_IN(&worst, 0, "wasted"), PERCENT_IN(&worst, 0, "share")),
            .advice =
                "Clear the field that leads to them when you are done: the link of a node that leaves a queue, or "
                "the statics of a class that you drop. Otherwise they wait for a full collection.",
            .next = QUERY(dead_promotion_next_sql),
            .moment = finding_first_object(&worst, 0)};
        findings_put(analysis, findings, finding);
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
                                    "the old generation early. This line made %s of that, with most in %s objects.",
                                    COUNT_IN(&worst, 0, "overflows"), COUNT_IN(&worst, 0, "minor"),
                                    BYTES_IN(&worst, 0, "capacity"), BYTES_IN(&worst, 0, "overflow_bytes"),
                                    BYTES_IN(&worst, 0, "bytes"), table_text(&worst, 0, "class")),
            .advice = "Keep less alive at once, or enlarge the survivor spaces: a larger -Xmn, a smaller "
                      "-XX:SurvivorRatio. 'sizing' says what each would do.",
            .next = QUERY(survivor_overflow_next_sql),
            .moment = QUERY("SELECT 'gc:' || min(id) FROM my_gcs WHERE overflow_bytes > 0")};
        findings_put(analysis, findings, finding);
    }
    table_free(&worst);
}
