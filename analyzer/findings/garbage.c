// Allocation that the program could do without.
#include "analyzer/findings/detector.h"

#include "support/memory.h"
#include "support/text_stream.h"

EMBED(churn_sql, "analyzer/findings/queries/churn.sql");
EMBED(churn_next_sql, "analyzer/findings/queries/churn_next.sql");
EMBED(never_escapes_sql, "analyzer/findings/queries/never_escapes.sql");
EMBED(never_escapes_next_sql, "analyzer/findings/queries/never_escapes_next.sql");

static char *churn_evidence(const Table *worst) {
    TextStream text;
    FILE *out = text_stream_open(&text);
    fprintf(out, "%s of them, %s in all, were garbage before another 64.0 KiB had been allocated.",
            COUNT_IN(worst, 0, "objects"), BYTES_IN(worst, 0, "bytes"));
    if (table_integer(worst, 0, "sites") > 1)
        fprintf(out, " This site made %s, the most of %s sites.", BYTES_IN(worst, 0, "most"),
                COUNT_IN(worst, 0, "sites"));
    return text_stream_close(&text);
}

void detect_churn(Analysis *analysis, Table *findings) {
    Table worst = db_table(&analysis->db, QUERY(churn_sql));
    if (table_row_count(&worst)) {
        Finding finding = {
            .kind = "churn",
            .title = text_format("Churn: short-lived %s objects are %s of all allocation",
                                 table_text(&worst, 0, "class"), PERCENT_IN(&worst, 0, "share")),
            .where = finding_where(&worst, 0),
            .evidence = churn_evidence(&worst),
            .advice = "Reuse one object, move the allocation out of the loop, or use primitives. Minor collections "
                      "then get rarer by that share.",
            .next = finding_about(churn_next_sql, &worst, 0)};
        findings_put(findings, finding);
    }
    table_free(&worst);
}

void detect_never_escaping(Analysis *analysis, Table *findings) {
    Table worst = db_table(&analysis->db, QUERY(never_escapes_sql));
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
            .next = finding_about(never_escapes_next_sql, &worst, 0)};
        findings_put(findings, finding);
    }
    table_free(&worst);
}
