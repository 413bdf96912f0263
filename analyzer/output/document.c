#include "analyzer/output/document.h"

#include "analyzer/output/text_table.h"
#include "support/containers.h"
#include "support/quote.h"

#include <string.h>

Section *document_add(Document *document, SectionKind kind, const char *name, const char *title) {
    Section *section = NEW(Section);
    *section = (Section){.kind = kind, .name = name, .title = title};
    arrput(document->sections, section);
    if (!document->main) document->main = section;
    return section;
}

void document_notice(Document *document, const char *format, ...) {
    va_list args;
    va_start(args, format);
    char *notice = text_format_list(format, args);
    va_end(args);
    for (size_t i = 0; i < arrlenu(document->notices); i++) {
        if (strcmp(document->notices[i], notice) != 0) continue;
        free(notice);
        return;
    }
    arrput(document->notices, notice);
}

void document_free(Document *document) {
    for (size_t i = 0; i < arrlenu(document->notices); i++) free(document->notices[i]);
    for (size_t i = 0; i < arrlenu(document->sections); i++) {
        table_free(&document->sections[i]->table);
        free(document->sections[i]);
    }
    arrfree(document->notices);
    arrfree(document->sections);
}

static void write_styled(const Terminal *terminal, Style style, const char *lead, const char *text) {
    terminal_style(terminal, style);
    terminal_paragraph(terminal, lead, text);
    terminal_style(terminal, STYLE_PLAIN);
}

static void write_findings(const Terminal *terminal, const Table *findings) {
    for (size_t row = 0; row < table_row_count(findings); row++) {
        char number[32];
        snprintf(number, sizeof number, "%zu. ", row + 1);
        if (row > 0) fputc('\n', terminal->out);
        write_styled(terminal, STYLE_ALERT, number, table_text(findings, row, "title"));
        const char *where = table_text(findings, row, "where");
        if (*where) terminal_paragraph(terminal, "   At:  ", where);
        terminal_paragraph(terminal, "   Why: ", table_text(findings, row, "evidence"));
        terminal_paragraph(terminal, "   Try: ", table_text(findings, row, "advice"));
        terminal_style(terminal, STYLE_DIM);
        fputs("   SQL: ", terminal->out); // on one line, so that it can be copied
        quote_terminal(terminal->out, table_text(findings, row, "sql"));
        if (*table_text(findings, row, "debug")) fputs("\n   Run: ", terminal->out);
        quote_terminal(terminal->out, table_text(findings, row, "debug"));
        terminal_style(terminal, STYLE_PLAIN);
        fputc('\n', terminal->out);
    }
}

static void write_list(const Terminal *terminal, const Table *list) {
    for (size_t row = 0; row < table_row_count(list); row++) {
        terminal_paragraph(terminal, "", table_text(list, row, list->columns[0].name));
        terminal_paragraph(terminal, "    ", table_text(list, row, list->columns[1].name));
    }
}

static void write_section_text(const Terminal *terminal, const Section *section) {
    write_styled(terminal, STYLE_BOLD, "", section->title);
    if (table_row_count(&section->table) == 0) {
        terminal_paragraph(terminal, "", section->empty);
        return;
    }
    switch (section->kind) {
    case SECTION_TABLE: text_table_write(terminal, &section->table); break;
    case SECTION_RECORD: text_record_write(terminal, &section->table); break;
    case SECTION_LIST: write_list(terminal, &section->table); break;
    case SECTION_FINDINGS: write_findings(terminal, &section->table); break;
    }
    if (section->note) write_styled(terminal, STYLE_DIM, "", section->note);
}

void document_write_notices(const Document *document, FILE *out) {
    Terminal terminal = terminal_of(out);
    for (size_t i = 0; i < arrlenu(document->notices); i++)
        write_styled(&terminal, STYLE_ALERT, "Note: ", document->notices[i]);
}

static void write_text(const Terminal *terminal, const Document *document, const Section *only) {
    document_write_notices(document, terminal->out);
    bool first = arrlenu(document->notices) == 0;
    for (size_t i = 0; i < arrlenu(document->sections); i++) {
        const Section *section = document->sections[i];
        if ((only && section != only) || (table_row_count(&section->table) == 0 && !section->empty)) continue;
        if (!first) fputc('\n', terminal->out);
        first = false;
        write_section_text(terminal, section);
    }
}

static void write_json(const Terminal *terminal, const Document *document, const Section *only) {
    FILE *out = terminal->out;
    fputs("{\"notices\": [", out);
    for (size_t i = 0; i < arrlenu(document->notices); i++) {
        if (i > 0) fputs(", ", out);
        quote_json(out, document->notices[i]);
    }
    fputc(']', out);
    for (size_t i = 0; i < arrlenu(document->sections); i++) {
        const Section *section = document->sections[i];
        if (only && section != only) continue;
        fprintf(out, ",\n\"%s\": ", section->name);
        if (section->kind != SECTION_RECORD)
            rows_write_table(terminal, FORMAT_JSON, &section->table);
        else if (table_row_count(&section->table) > 0)
            rows_write_json_object(out, &section->table, table_row(&section->table, 0));
        else
            fputs("null", out);
    }
    fputs("}\n", out);
}

static const Section *find_section(const Document *document, const char *name, Error *err) {
    char names[256] = "";
    for (size_t i = 0; i < arrlenu(document->sections); i++) {
        if (strcmp(document->sections[i]->name, name) == 0) return document->sections[i];
        size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s", i ? ", " : "", document->sections[i]->name);
    }
    error_set(err, "this report has no section '%s'; it has %s", name, names);
    return NULL;
}

bool document_write(const Document *document, const Terminal *terminal, Format format, const char *only, Error *err) {
    const Section *chosen = only ? find_section(document, only, err) : NULL;
    if (only && !chosen) return false;
    if (format == FORMAT_TABLE) {
        write_text(terminal, document, chosen);
    } else if (format == FORMAT_JSON) {
        write_json(terminal, document, chosen);
    } else {
        document_write_notices(document, stderr);
        rows_write_table(terminal, FORMAT_CSV, chosen ? &chosen->table : &document->main->table);
    }
    return true;
}
