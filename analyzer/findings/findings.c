#include "analyzer/findings/findings.h"

#include "analyzer/findings/detector.h"
#include "support/fatal.h"
#include "support/memory.h"
#include "support/text_stream.h"

#include <inttypes.h>
#include <string.h>

static Detector *const detectors[] = {
    detect_out_of_memory,     detect_leaks,
    detect_metaspace_growth,  detect_direct_growth,
    detect_survivor_overflow, detect_premature_promotion,
    detect_dead_promotion,    detect_contention,
    detect_revocation_storm,  detect_churn,
    detect_never_escaping,
};

void findings_add(Analysis *analysis, Document *document) {
    Section *section = document_add(document, SECTION_FINDINGS, "findings", "Findings");
    section->empty = "Nothing stands out: no growth, early promotion, churn or lock contention.";
    section->table = table_of((const Column[]){PLAIN_COLUMN("kind"),
                                               PLAIN_COLUMN("title"),
                                               PLAIN_COLUMN("where"),
                                               PLAIN_COLUMN("evidence"),
                                               PLAIN_COLUMN("advice"),
                                               PLAIN_COLUMN("sql"),
                                               {0}});
    for (size_t i = 0; i < COUNT_OF(detectors); i++) detectors[i](analysis, &section->table);
}

// Returns the query as one line that can be copied: without its comment and semicolon, and with its parameter's value.
static char *spell_query(Query query) {
    const Parameter *parameter = &query.parameters[0];
    const char *sql = query.sql;
    while (strncmp(sql, "--", 2) == 0) sql = strchr(sql, '\n') + 1;
    TextStream text;
    FILE *out = text_stream_open(&text);
    for (; *sql != ';'; sql++) {
        if (parameter->name && strncmp(sql, parameter->name, strlen(parameter->name)) == 0) {
            OWNED_TEXT value = datum_display(&parameter->value, UNIT_PLAIN);
            fputs(value, out);
            sql += strlen(parameter->name) - 1;
        } else {
            fputc(*sql == '\n' ? ' ' : *sql, out);
        }
    }
    return text_stream_close(&text);
}

Query finding_about(const char *sql, const Table *places, size_t row) {
    return QUERY(sql, {":origin_ids", datum_text(table_text(places, row, "origin_ids"))});
}

void findings_put(Table *findings, Finding finding) {
    OWNED_TEXT sql = spell_query(finding.next);
    table_add_row(findings, (Datum[]){datum_text(finding.kind), datum_text(finding.title), datum_text(finding.where),
                                      datum_text(finding.evidence), datum_text(finding.advice), datum_text(sql)});
    free(finding.title);
    free(finding.where);
    free(finding.evidence);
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
