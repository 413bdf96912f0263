#include "analyzer/output/rows.h"

#include "analyzer/output/text_table.h"
#include "support/containers.h"
#include "support/fatal.h"
#include "support/quote.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { ROWS_PER_PAGE = 1000 };

static void write_csv_value(const Terminal *terminal, Datum value) {
    if (value.kind == DATUM_INTEGER) {
        fprintf(terminal->out, "%" PRId64, value.integer);
    } else if (value.kind == DATUM_REAL) {
        fputs(format_real(value.real, UNIT_PLAIN).text, terminal->out);
    } else if (value.kind == DATUM_TEXT && terminal->interactive) {
        char *printable = quote_printable(value.text);
        quote_csv(terminal->out, printable);
        free(printable);
    } else if (value.kind == DATUM_TEXT) {
        quote_csv(terminal->out, value.text);
    }
}

static void write_csv_header(const RowWriter *writer) {
    for (size_t i = 0; i < arrlenu(writer->page.columns); i++) {
        if (i > 0) fputc(',', writer->terminal.out);
        write_csv_value(&writer->terminal, datum_text(writer->page.columns[i].name));
    }
    fputc('\n', writer->terminal.out);
}

// With these characters, a spreadsheet can be made to do nothing.
static bool are_plain_flags(const char *text) {
    while (isalnum((unsigned char)*text) || (*text && strchr("-+:=. ", *text))) text++;
    return !*text;
}

static void write_csv_line(const RowWriter *writer, const Datum *values) {
    for (size_t i = 0; i < arrlenu(writer->page.columns); i++) {
        if (i > 0) fputc(',', writer->terminal.out);
        bool is_text = values[i].kind == DATUM_TEXT;
        if (writer->page.columns[i].is_flags && is_text && are_plain_flags(values[i].text))
            fputs(values[i].text, writer->terminal.out);
        else
            write_csv_value(&writer->terminal, values[i]);
    }
    fputc('\n', writer->terminal.out);
}

static void write_json_value(FILE *out, Datum value) {
    if (value.kind == DATUM_INTEGER)
        fprintf(out, "%" PRId64, value.integer);
    else if (value.kind == DATUM_REAL && isfinite(value.real))
        fputs(format_real(value.real, UNIT_PLAIN).text, out);
    else if (value.kind == DATUM_TEXT)
        quote_json(out, value.text);
    else
        fputs("null", out);
}

void rows_write_json_object(FILE *out, const Table *shape, const Datum *values) {
    fputc('{', out);
    for (size_t i = 0; i < arrlenu(shape->columns); i++) {
        if (i > 0) fputs(", ", out);
        quote_json(out, shape->columns[i].name);
        fputs(": ", out);
        write_json_value(out, values[i]);
    }
    fputc('}', out);
}

RowWriter rows_begin(const Terminal *terminal, Format format, const Table *shape) {
    RowWriter writer = {.terminal = *terminal, .format = format};
    for (size_t i = 0; i < arrlenu(shape->columns); i++) table_add_column(&writer.page, shape->columns[i]);
    if (format == FORMAT_CSV) write_csv_header(&writer);
    if (format == FORMAT_JSON) fputc('[', terminal->out);
    return writer;
}

static void add_to_page(RowWriter *writer, const Datum *values) {
    if (table_row_count(&writer->page) == ROWS_PER_PAGE) {
        text_table_write(&writer->terminal, &writer->page);
        fputc('\n', writer->terminal.out);
        table_clear_rows(&writer->page);
    }
    table_add_row(&writer->page, values);
}

void rows_add(RowWriter *writer, const Datum *values) {
    switch (writer->format) {
    case FORMAT_TABLE: add_to_page(writer, values); break;
    case FORMAT_CSV: write_csv_line(writer, values); break;
    case FORMAT_JSON:
        fputs(writer->count ? ",\n  " : "\n  ", writer->terminal.out);
        rows_write_json_object(writer->terminal.out, &writer->page, values);
        break;
    }
    writer->count++;
}

void rows_end(RowWriter *writer) {
    if (writer->format == FORMAT_TABLE) text_table_write(&writer->terminal, &writer->page);
    if (writer->format == FORMAT_JSON) fputs(writer->count ? "\n]" : "]", writer->terminal.out);
    table_free(&writer->page);
}

void rows_write_table(const Terminal *terminal, Format format, const Table *table) {
    RowWriter writer = rows_begin(terminal, format, table);
    for (size_t row = 0; row < table_row_count(table); row++) rows_add(&writer, table_row(table, row));
    rows_end(&writer);
}

bool format_parse(const char *name, Format *format, Error *err) {
    static const char *const names[] = {[FORMAT_TABLE] = "table", [FORMAT_CSV] = "csv", [FORMAT_JSON] = "json"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(name, names[i]) != 0) continue;
        *format = (Format)i;
        return true;
    }
    return error_set(err, "unknown format '%s'; use table, csv or json", name);
}
