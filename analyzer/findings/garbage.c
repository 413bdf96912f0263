// Allocation that the program could do without.
#include "analyzer/findings/detector.h"

#include "support/memory.h"
#include "support/text_stream.h"

enum {
    MIN_SHORT_LIVED_PERCENT = 90,
    MIN_CHURN_BYTES = 2 * MIB,
    MIN_PERCENT_OF_RUN = 5,
    MIN_NEVER_ESCAPING_OBJECTS = 50000,
};

static char *churn_evidence(const Table *worst) {
    TextStream text;
    FILE *out = text_stream_open(&text);
    fprintf(out, "%s of them, %s in all, were garbage before another %s had been allocated.",
            COUNT_IN(worst, 0, "objects"), BYTES_IN(worst, 0, "bytes"), format_bytes(1 << SHORT_LIFETIME_BUCKET).text);
    if (table_integer(worst, 0, "sites") > 1)
        fprintf(out, " This site made %s, the most of %s sites.", BYTES_IN(worst, 0, "most"),
                COUNT_IN(worst, 0, "sites"));
    return text_stream_close(&text);
}

// A large program spreads its garbage over many sites, so those of one class count together.
void detect_churn(Analysis *analysis, Table *findings) {
    totals_make(analysis, TOTALS_ALLOCATIONS);
    totals_make(analysis, TOTALS_LIFETIMES);
    Table worst = db_table(
        &analysis->db, "objects bytes share sites most" FINDING_PLACE,
        "WITH brief AS (SELECT place, sum(objects) count, sum(bytes) short FROM my_lifetimes WHERE bucket <= %d GROUP "
        "BY 1), "
        "whole AS (SELECT place, sum(bytes) made FROM my_allocations GROUP BY 1) "
        "SELECT *, max(short) most, count(*) sites, sum(count) objects, sum(short) bytes, 100.0 * sum(short) / %lld "
        "share "
        "FROM brief JOIN whole USING (place) JOIN places USING (place) WHERE NOT folded AND 100.0 * short >= %d * made "
        "GROUP BY class HAVING bytes >= %d AND share >= %d ORDER BY bytes DESC LIMIT 1",
        SHORT_LIFETIME_BUCKET, analysis_meta(analysis, "bytes"), MIN_SHORT_LIVED_PERCENT, MIN_CHURN_BYTES,
        MIN_PERCENT_OF_RUN);
    if (table_row_count(&worst)) {
        Finding finding = {
            .kind = "churn",
            .title = text_format("Churn: short-lived %s objects are %s of all allocation",
                                 table_text(&worst, 0, "class"), PERCENT_IN(&worst, 0, "share")),
            .where = finding_where(&worst, 0),
            .evidence = churn_evidence(&worst),
            .advice = "Reuse one object, move the allocation out of the loop, or use primitives. Minor collections "
                      "then get rarer by that share.",
            .sql = text_format("SELECT max_lifetime, sum(bytes) FROM lifetime_totals JOIN origins USING (context_id) "
                               "WHERE origin_id IN (%s) GROUP BY 1",
                               table_text(&worst, 0, "origin_ids"))};
        findings_put(findings, finding);
    }
    table_free(&worst);
}

void detect_never_escaping(Analysis *analysis, Table *findings) {
    totals_make(analysis, TOTALS_ALLOCATIONS);
    Table worst = db_table(&analysis->db, "objects bytes proven" FINDING_PLACE,
                           "SELECT * FROM (SELECT place, sum(objects) objects, sum(bytes) bytes, "
                           "  sum(escape_global) escaped, sum(escape_none + escape_arg) stayed, "
                           "  min(static_escape IS 'none' OR static_escape IS 'arg') proven FROM my_allocations "
                           "  JOIN contexts c ON c.id = context_id JOIN sites p ON p.id = c.site_id GROUP BY place) "
                           "JOIN places USING (place) WHERE NOT folded AND escaped = 0 AND stayed >= %d "
                           "AND 100.0 * bytes >= %d * %lld ORDER BY bytes DESC LIMIT 1",
                           MIN_NEVER_ESCAPING_OBJECTS, MIN_PERCENT_OF_RUN, analysis_meta(analysis, "bytes"));
    if (table_row_count(&worst)) {
        bool proven = table_integer(&worst, 0, "proven");
        Finding finding = {
            .kind = "never_escapes",
            .title = text_format("%s objects never escape", table_text(&worst, 0, "class")),
            .where = finding_where(&worst, 0),
            .evidence = text_format("None of the %s (%s) outlived the call that made it, %s.",
                                    COUNT_IN(&worst, 0, "objects"), BYTES_IN(&worst, 0, "bytes"),
                                    proven ? "as static analysis proves" : "though static analysis cannot prove it"),
            .advice = proven ? "A JIT compiler may remove them: record with -XX:+DoEscapeAnalysis to see. Otherwise "
                               "keep their fields in local variables."
                             : "Do not count on a JIT compiler to remove them. Keep their fields in local variables, "
                               "or reuse one object.",
            .sql = text_format("SELECT class, objects, escape_none, escape_arg, escape_global FROM allocations "
                               "WHERE origin_id IN (%s)",
                               table_text(&worst, 0, "origin_ids"))};
        findings_put(findings, finding);
    }
    table_free(&worst);
}
