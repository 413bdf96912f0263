#include "analyzer/output/table.h"

#include "support/containers.h"
#include "support/fatal.h"
#include "support/quote.h"

#include <math.h>
#include <string.h>

void table_add_column(Table *table, Column column) {
    column.name = text_copy(column.name);
    arrput(table->columns, column);
}

Table table_of(const Column *columns) {
    Table table = {0};
    for (; columns->name; columns++) table_add_column(&table, *columns);
    return table;
}

void table_add_row(Table *table, const Datum *values) {
    for (size_t i = 0; i < table_column_count(table); i++) {
        Datum value = values[i];
        if (value.kind == DATUM_TEXT) value.text = text_copy(value.text);
        arrput(table->values, value);
    }
}

static double number_of(const Datum *value) {
    if (value->kind == DATUM_INTEGER) return (double)value->integer;
    return value->kind == DATUM_REAL ? value->real : 0;
}

void table_accumulate(Table *table, const Datum *values) {
    size_t last = table_row_count(table) - 1;
    for (size_t i = 0; i < table_column_count(table); i++) {
        if (table->columns[i].unit == UNIT_PLAIN || table->columns[i].no_sum || values[i].kind == DATUM_NULL) continue;
        table_set(table, last, i, datum_real(number_of(&table_row(table, last)[i]) + number_of(&values[i])));
    }
}

void table_set(Table *table, size_t row, size_t column, Datum value) {
    Datum *slot = (Datum *)&table_row(table, row)[column];
    if (value.kind == DATUM_TEXT) value.text = text_copy(value.text);
    if (slot->kind == DATUM_TEXT) free((char *)slot->text);
    *slot = value;
}

void table_clear_rows(Table *table) {
    for (size_t i = 0; i < arrlenu(table->values); i++)
        if (table->values[i].kind == DATUM_TEXT) free((char *)table->values[i].text);
    arrclear(table->values);
}

void table_free(Table *table) {
    table_clear_rows(table);
    for (size_t i = 0; i < table_column_count(table); i++) free((char *)table->columns[i].name);
    arrfree(table->columns);
    arrfree(table->values);
}

size_t table_column_count(const Table *table) { return arrlenu(table->columns); }

size_t table_row_count(const Table *table) {
    size_t columns = table_column_count(table);
    return columns ? arrlenu(table->values) / columns : 0;
}

const Datum *table_row(const Table *table, size_t row) {
    ASSERT(row < table_row_count(table), "row %zu of %zu", row, table_row_count(table));
    return &table->values[row * table_column_count(table)];
}

const Datum *table_value(const Table *table, size_t row, const char *column) {
    for (size_t i = 0; i < table_column_count(table); i++)
        if (strcmp(table->columns[i].name, column) == 0) return &table_row(table, row)[i];
    UNREACHABLE("no column %s", column);
}

int64_t table_integer(const Table *table, size_t row, const char *column) {
    const Datum *value = table_value(table, row, column);
    if (value->kind == DATUM_REAL) return llround(value->real);
    return value->kind == DATUM_INTEGER ? value->integer : 0;
}

double table_real(const Table *table, size_t row, const char *column) {
    return number_of(table_value(table, row, column));
}

const char *table_text(const Table *table, size_t row, const char *column) {
    const Datum *value = table_value(table, row, column);
    return value->kind == DATUM_TEXT ? value->text : "";
}

char *datum_display(const Datum *value, Unit unit) {
    switch (value->kind) {
    case DATUM_NULL: return text_copy("");
    case DATUM_INTEGER: return text_copy(format_integer(value->integer, unit).text);
    case DATUM_REAL: return text_copy(format_real(value->real, unit).text);
    case DATUM_TEXT: return quote_printable(value->text);
    }
    UNREACHABLE("value kind %d", value->kind);
}
