#include "analyzer/html/json.h"

#include "support/containers.h"
#include "support/quote.h"

#include <inttypes.h>
#include <math.h>

void json_text(FILE *out, const char *text) {
    OWNED_TEXT printable = text ? quote_printable(text) : NULL;
    if (printable) {
        quote_json(out, printable);
    } else {
        fputs("null", out);
    }
}

static void write_value(FILE *out, const Datum *value) {
    if (value->kind == DATUM_INTEGER) {
        fprintf(out, "%" PRId64, (int64_t)value->integer);
    } else if (value->kind == DATUM_REAL && isfinite(value->real)) {
        fprintf(out, "%.12g", value->real);
    } else {
        json_text(out, value->kind == DATUM_TEXT ? value->text : NULL);
    }
}

void json_table(FILE *out, const Table *table) {
    static const char *const units[] = {
        [UNIT_PLAIN] = "plain",
        [UNIT_COUNT] = "count",
        [UNIT_BYTES] = "bytes",
        [UNIT_PERCENT] = "percent",
        [UNIT_NANOS] = "nanos",
        [UNIT_COUNT_CHANGE] = "countChange",
        [UNIT_BYTES_CHANGE] = "bytesChange",
        [UNIT_PERCENT_CHANGE] = "percentChange",
    };
    fprintf(out, "{\"hasRest\":%s,\"columns\":[", table->has_rest_row ? "true" : "false");
    for (size_t i = 0; i < table_column_count(table); i++) {
        const Column *column = &table->columns[i];
        json_comma(out, i);
        fprintf(out, "{\"unit\":\"%s\",\"isHidden\":%d,\"name\":", units[column->unit], column->machine_only);
        json_text(out, column->name);
        fputc('}', out);
    }
    fputs("],\"rows\":[", out);
    for (size_t row = 0; row < table_row_count(table); row++) {
        fputs(row > 0 ? ",\n[" : "[", out);
        for (size_t i = 0; i < table_column_count(table); i++) {
            json_comma(out, i);
            write_value(out, &table_row(table, row)[i]);
        }
        fputc(']', out);
    }
    fputs("]}", out);
}

static void write_section(FILE *out, const Section *section) {
    static const char *const kinds[] = {[SECTION_TABLE] = "table",
                                        [SECTION_RECORD] = "record",
                                        [SECTION_LIST] = "table",
                                        [SECTION_FINDINGS] = "findings"};
    fprintf(out, "{\"kind\":\"%s\",\"title\":", kinds[section->kind]);
    json_text(out, section->title);
    fputs(",\"empty\":", out);
    json_text(out, section->empty);
    fputs(",\"note\":", out);
    json_text(out, section->note);
    fputs(",\"table\":", out);
    json_table(out, &section->table);
    fputc('}', out);
}

void json_chapter(FILE *out, const char *title, const Document *document) {
    fprintf(out, "{\"title\":\"%s\",\"notices\":[", title);
    for (size_t i = 0; i < arrlenu(document->notices); i++) {
        json_comma(out, i);
        json_text(out, document->notices[i]);
    }
    fputs("],\"sections\":[", out);
    for (size_t i = 0; i < arrlenu(document->sections); i++) {
        json_comma(out, i);
        write_section(out, document->sections[i]);
    }
    fputs("]}", out);
}
