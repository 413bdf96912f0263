#include "analyzer/findings/findings.h"

#include "analyzer/findings/detector.h"
#include "support/fatal.h"
#include "support/memory.h"
#include "support/string_list.h"
#include "support/text_stream.h"

#include <inttypes.h>
#include <string.h>

EMBED(own_callers_sql, "analyzer/findings/queries/own_callers.sql");
EMBED(stack_place_sql, "analyzer/findings/queries/stack_place.sql");

static Detector *const detectors[] = {
    detect_stalls,
    detect_out_of_memory,
    detect_leaks,
    detect_finalizer_backlog,
    detect_metaspace_growth,
    detect_resource_faults,
    detect_survivor_overflow,
    detect_premature_promotion,
    detect_dead_promotion,
    detect_contention,
    detect_pinning,
    detect_revocation_storm,
    detect_churn,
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
                                               PLAIN_COLUMN("debug"),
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

Query finding_first_object(const Table *places, size_t row) {
    return QUERY("SELECT 'object:' || id FROM objects WHERE context_id = :place LIMIT 1",
                 {":place", *table_value(places, row, "place")});
}

Query finding_tick(const Table *table, size_t row) {
    return QUERY("SELECT 'tick:' || :tick", {":tick", *table_value(table, row, "tick")});
}

// NULL for a trace that cannot be replayed. The caller frees it.
static char *debug_command(Analysis *analysis, Query moment) {
    if (analysis_meta(analysis, "stripped")) return NULL;
    Table found = db_table(&analysis->db, moment);
    const char *place = table_row_count(&found) ? table_text(&found, 0, found.columns[0].name) : "";
    OWNED_TEXT trace = shell_word(trace_path(analysis->trace));
    char *command = *place ? text_format("tenure debug %s --stop-at %s", trace, place) : NULL;
    table_free(&found);
    return command;
}

void findings_put(Analysis *analysis, Table *findings, Finding finding) {
    OWNED_TEXT sql = spell_query(finding.next);
    OWNED_TEXT debug = debug_command(analysis, finding.moment);
    table_add_row(findings, (Datum[]){datum_text(finding.kind), datum_text(finding.title), datum_text(finding.where),
                                      datum_text(finding.evidence), datum_text(finding.advice), datum_text(sql),
                                      datum_text(debug)});
    free(finding.title);
    free(finding.where);
    free(finding.evidence);
}

const char *finding_activity(const char *activity) {
    static const char *const verbs[][2] = {
        {"running", "ran"},
        {"sleeping", "slept"},
        {"io", "waited for input or output"},
        {"blocked", "waited for another lock"},
    };
    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        if (strcmp(activity, verbs[i][0]) == 0) return verbs[i][1];
    }
    return "waited";
}

char *finding_where_stack(Analysis *analysis, int64_t stack) {
    Table place = db_table(&analysis->db, QUERY(stack_place_sql, {":stack", datum_int(stack)}));
    char *where = finding_where(&place, 0);
    table_free(&place);
    return where;
}

void finding_write_callers(Analysis *analysis, int64_t stack, FILE *out) {
    Table callers = db_table(&analysis->db, QUERY(own_callers_sql, {":stack", datum_int(stack)}));
    for (size_t row = 0; row < table_row_count(&callers); row++)
        fprintf(out, "%s %s", row ? " from" : ", called from", table_text(&callers, row, "site"));
    table_free(&callers);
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
