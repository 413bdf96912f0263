// Allocation that the program could do without, and that a compiler would not remove for it.
#include "analyzer/findings/detector.h"

#include "support/memory.h"
#include "support/text_stream.h"

EMBED(churn_sql, "analyzer/findings/queries/churn.sql");
EMBED(churn_next_sql, "analyzer/findings/queries/churn_next.sql");
EMBED(never_escapes_sql, "analyzer/findings/queries/never_escapes.sql");
EMBED(never_escapes_next_sql, "analyzer/findings/queries/never_escapes_next.sql");

// What to add to the evidence.
static const char *doubt_about_compiler(Analysis *analysis) {
    if (analysis_is_format_1(analysis))
        return " A trace of format 1 does not say whether HotSpot's compiler removes them; " UPGRADE_ADVICE ".";
    return trace_is_complete(analysis->trace) ? ""
                                              : " Only a complete trace says whether HotSpot's compiler removes them.";
}

static bool is_mostly_one_class(const Table *churn, size_t row) {
    return !table_integer(churn, row, "is_line") ||
           2 * table_integer(churn, row, "most") >= table_integer(churn, row, "bytes");
}

static char *churn_evidence(Analysis *analysis, const Table *churn, size_t row) {
    TextStream text;
    FILE *out = text_stream_open(&text);
    fprintf(out, "%s objects, %s in all, were garbage before another %s had been allocated.",
            COUNT_IN(churn, row, "objects"), BYTES_IN(churn, row, "bytes"), BYTES_IN(churn, row, "short_limit"));
    int64_t fills = table_integer(churn, row, "bytes") / table_integer(churn, row, "eden_bytes");
    if (fills > 1) fprintf(out, " They alone fill eden %s times.", format_count(fills).text);
    bool has_parts = table_integer(churn, row, "places") > 1;
    if (has_parts && !table_integer(churn, row, "is_line"))
        fprintf(out, " This line asked for %s, the most of %s lines.", BYTES_IN(churn, row, "most"),
                COUNT_IN(churn, row, "places"));
    else if (has_parts)
        fprintf(out, " The largest part is %s of %s.", BYTES_IN(churn, row, "most"), table_text(churn, row, "class"));
    fputs(doubt_about_compiler(analysis), out);
    return text_stream_close(&text);
}

void detect_churn(Analysis *analysis, Table *findings) {
    Table churn = db_table(&analysis->db, QUERY(churn_sql));
    for (size_t row = 0; row < table_row_count(&churn); row++) {
        Finding finding = {
            .kind = "churn",
            .title = text_format("Churn: short-lived %s%s are %s of the program's allocation",
                                 is_mostly_one_class(&churn, row) ? table_text(&churn, row, "class") : "objects",
                                 is_mostly_one_class(&churn, row) ? " objects" : " from one line",
                                 PERCENT_IN(&churn, row, "share")),
            .where = finding_where(&churn, row),
            .evidence = churn_evidence(analysis, &churn, row),
            .advice = *table_text(&churn, row, "via")
                          ? "What this line calls makes them. Call it less often, give it the final size, or keep what "
                            "it builds each time. Minor collections get rarer by the share that you save."
                          : "Reuse one object, move the allocation out of the loop, or use primitives. Minor "
                            "collections then get rarer by that share.",
            .next = finding_about(churn_next_sql, &churn, row),
            .moment = finding_first_object(&churn, row)};
        findings_put(analysis, findings, finding);
    }
    table_free(&churn);
}

void detect_never_escaping(Analysis *analysis, Table *findings) {
    Table worst = db_table(&analysis->db, QUERY(never_escapes_sql));
    if (table_row_count(&worst)) {
        const char *doubt = doubt_about_compiler(analysis);
        Finding finding = {.kind = "never_escapes",
                           .title = text_format("%s objects never escape", table_text(&worst, 0, "class")),
                           .where = finding_where(&worst, 0),
                           .evidence =
                               text_format("None of the %s (%s) outlived the call that made it.%s",
                                           COUNT_IN(&worst, 0, "objects"), BYTES_IN(&worst, 0, "bytes"),
                                           *doubt ? doubt : " Yet HotSpot's compiler is not expected to remove them."),
                           .advice = "Keep their contents in local variables, or reuse one object.",
                           .next = finding_about(never_escapes_next_sql, &worst, 0),
                           .moment = finding_first_object(&worst, 0)};
        findings_put(analysis, findings, finding);
    }
    table_free(&worst);
}
