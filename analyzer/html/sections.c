#include "analyzer/html/sections.h"

#include "support/containers.h"
#include "support/quote.h"

static void write_element(FILE *out, const char *tag, const char *attributes, const char *text) {
    fprintf(out, "<%s%s>", tag, attributes);
    quote_html(out, text);
    fprintf(out, "</%s>", tag);
}

// A number carries its exact value, to sort by. A name shows its package only when pointed at.
static void write_value(FILE *out, const Table *table, size_t row, const Column *column) {
    const Datum *value = table_value(table, row, column->name);
    char attributes[64] = "";
    if (value->kind == DATUM_INTEGER || value->kind == DATUM_REAL)
        snprintf(attributes, sizeof attributes, " data-value=%.17g", table_real(table, row, column->name));
    char *text = datum_display(value, column->unit);
    const char *brief = text_without_package(text);
    fprintf(out, "<td%s", attributes);
    if (brief != text) {
        fputs(" title=\"", out);
        quote_html(out, text);
        fputc('"', out);
    }
    fputc('>', out);
    quote_html(out, brief);
    free(text);
}

static bool is_text_column(const Table *table, size_t column) {
    for (size_t row = 0; row < table_row_count(table); row++)
        if (table_row(table, row)[column].kind == DATUM_TEXT) return true;
    return false;
}

static void write_table(FILE *out, const Table *table) {
    fputs("<div class=scroll><table class=sortable><thead><tr>", out);
    for (size_t i = 0; i < table_column_count(table); i++) {
        if (table->columns[i].machine_only) continue;
        fputs(is_text_column(table, i) ? "<th>" : "<th class=number>", out);
        write_element(out, "button", "", table->columns[i].name);
    }
    fputs("<tbody>\n", out);
    for (size_t row = 0; row < table_row_count(table); row++) {
        fputs(table->has_rest_row && row + 1 == table_row_count(table) ? "<tfoot><tr>" : "<tr>", out);
        for (size_t i = 0; i < table_column_count(table); i++)
            if (!table->columns[i].machine_only) write_value(out, table, row, &table->columns[i]);
        fputc('\n', out);
    }
    fputs("</table></div>\n", out);
}

static void write_record(FILE *out, const Table *table) {
    fputs("<dl class=record>", out);
    for (size_t i = 0; i < table_column_count(table); i++) {
        const Datum *value = &table_row(table, 0)[i];
        if (table->columns[i].machine_only || value->kind == DATUM_NULL) continue;
        char *text = datum_display(value, table->columns[i].unit);
        fputs("<div>", out);
        write_element(out, "dt", "", table->columns[i].name);
        write_element(out, "dd", "", text);
        fputs("</div>\n", out);
        free(text);
    }
    fputs("</dl>\n", out);
}

static void write_term(FILE *out, const char *term, const char *attributes, const char *text) {
    if (!*text) return;
    write_element(out, "dt", "", term);
    write_element(out, "dd", attributes, text);
    fputc('\n', out);
}

static void write_list(FILE *out, const Table *table) {
    fputs("<dl>", out);
    for (size_t row = 0; row < table_row_count(table); row++)
        write_term(out, table_text(table, row, table->columns[0].name), " class=code",
                   table_text(table, row, table->columns[1].name));
    fputs("</dl>\n", out);
}

static void write_findings(FILE *out, const Table *findings) {
    for (size_t row = 0; row < table_row_count(findings); row++) {
        fputs("<article class=finding>", out);
        write_element(out, "h4", "", table_text(findings, row, "title"));
        fputs("<dl>", out);
        write_term(out, "At", " class=code", table_text(findings, row, "where"));
        write_term(out, "Why", "", table_text(findings, row, "evidence"));
        write_term(out, "Try", "", table_text(findings, row, "advice"));
        write_term(out, "SQL", " class=code", table_text(findings, row, "sql"));
        write_term(out, "Run", " class=code", table_text(findings, row, "debug"));
        fputs("</dl></article>\n", out);
    }
}

static void write_section(FILE *out, const Section *section) {
    bool empty = table_row_count(&section->table) == 0;
    if (empty && !section->empty) return;
    write_element(out, "h3", "", section->title);
    if (empty) {
        write_element(out, "p", "", section->empty);
        return;
    }
    switch (section->kind) {
    case SECTION_TABLE: write_table(out, &section->table); break;
    case SECTION_RECORD: write_record(out, &section->table); break;
    case SECTION_LIST: write_list(out, &section->table); break;
    case SECTION_FINDINGS: write_findings(out, &section->table); break;
    }
    if (section->note) write_element(out, "p", " class=note", section->note);
}

void sections_write(FILE *out, const Document *document) {
    for (size_t i = 0; i < arrlenu(document->notices); i++)
        write_element(out, "p", " class=notice", document->notices[i]);
    for (size_t i = 0; i < arrlenu(document->sections); i++) write_section(out, document->sections[i]);
}
