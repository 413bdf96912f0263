#include "analyzer/findings/findings.h"

#include "analyzer/findings/detector.h"
#include "support/fatal.h"
#include "support/memory.h"
#include "support/text_stream.h"

#include <inttypes.h>

static Detector *const detectors[] = {
    detect_out_of_memory,
    detect_leaks,
    detect_metaspace_growth,
    detect_direct_growth,
    detect_survivor_overflow,
    detect_premature_promotion,
    detect_contention,
    detect_revocation_storm,
    detect_churn,
    detect_never_escaping,
};

void findings_add(Analysis *analysis, Document *document) {
    Section *section = document_add(document, SECTION_FINDINGS, "findings", "Findings");
    section->empty = "Nothing stands out: no growth, early promotion, churn or lock contention.";
    section->table = table_described(FINDING_COLUMNS);
    for (size_t i = 0; i < COUNT_OF(detectors); i++) detectors[i](analysis, &section->table);
}

void findings_put(Table *findings, Finding finding) {
    table_add_row(findings,
                  (Datum[]){datum_text(finding.kind), datum_text(finding.title), datum_text(finding.where),
                            datum_text(finding.evidence), datum_text(finding.advice), datum_text(finding.sql)});
    free(finding.title);
    free(finding.where);
    free(finding.evidence);
    free(finding.sql);
}

char *finding_where(const Table *places, size_t row) {
    if (row >= table_row_count(places)) return NULL;
    const char *file = table_text(places, row, "file");
    const char *via = table_text(places, row, "via");
    int64_t line = table_integer(places, row, "line");
    TextStream text;
    FILE *out = text_stream_open(&text);
    fprintf(out, "%s(%s", table_text(places, row, "method"), *file ? file : "Unknown Source");
    if (line > 0) fprintf(out, ":%" PRId64, line);
    fputc(')', out);
    if (*via) fprintf(out, ", via %s", via);
    return text_stream_close(&text);
}
