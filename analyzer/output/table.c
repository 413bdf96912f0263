#include "analyzer/output/table.h"

#include "analyzer/output/escape.h"
#include "support/containers.h"
#include "support/fatal.h"

#include <math.h>
#include <string.h>

void table_add_column(Table *table, const char *name, Unit unit) {
    Column column = {.name = text_copy(name), .unit = unit};
    arrput(table->columns, column);
}

static Unit unit_of_flags(const char *flags) {
    bool change = strchr(flags, '+');
    if (strchr(flags, 'n')) return change ? UNIT_COUNT_CHANGE : UNIT_COUNT;
    if (strchr(flags, 'b')) return change ? UNIT_BYTES_CHANGE : UNIT_BYTES;
    if (strchr(flags, 'p')) return change ? UNIT_PERCENT_CHANGE : UNIT_PERCENT;
    return UNIT_PLAIN;
}

static void add_described_column(Table *table, const char *description) {
    const char *flags = strchrnul(description, ':');
    Column column = {.name = text_format("%.*s", (int)(flags - description), description),
                     .unit = unit_of_flags(flags),
                     .machine_only = strchr(flags, 'm'),
                     .optional = strchr(flags, '?'),
                     .no_sum = strchr(flags, '!')};
    arrput(table->columns, column);
}

Table table_described(const char *columns) {
    Table table = {0};
    char *list = text_copy(columns);
    char *rest = NULL;
    for (char *word = strtok_r(list, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        add_described_column(&table, word);
    free(list);
    return table;
}

void table_add_row(Table *table, const Cell *cells) {
    for (size_t i = 0; i < table_column_count(table); i++) {
        Cell cell = cells[i];
        if (cell.kind == CELL_TEXT) cell.text = text_copy(cell.text);
        arrput(table->cells, cell);
    }
}

static double number_of(const Cell *cell) {
    if (cell->kind == CELL_INTEGER) return (double)cell->integer;
    return cell->kind == CELL_REAL ? cell->real : 0;
}

void table_accumulate(Table *table, const Cell *cells) {
    size_t last = table_row_count(table) - 1;
    for (size_t i = 0; i < table_column_count(table); i++) {
        if (table->columns[i].unit == UNIT_PLAIN || table->columns[i].no_sum || cells[i].kind == CELL_NULL) continue;
        table_set(table, last, i, cell_real(number_of(&table_row(table, last)[i]) + number_of(&cells[i])));
    }
}

void table_set(Table *table, size_t row, size_t column, Cell cell) {
    Cell *slot = (Cell *)&table_row(table, row)[column];
    if (cell.kind == CELL_TEXT) cell.text = text_copy(cell.text);
    if (slot->kind == CELL_TEXT) free((char *)slot->text);
    *slot = cell;
}

void table_clear_rows(Table *table) {
    for (size_t i = 0; i < arrlenu(table->cells); i++)
        if (table->cells[i].kind == CELL_TEXT) free((char *)table->cells[i].text);
    arrclear(table->cells);
}

void table_free(Table *table) {
    table_clear_rows(table);
    for (size_t i = 0; i < table_column_count(table); i++) free(table->columns[i].name);
    arrfree(table->columns);
    arrfree(table->cells);
}

size_t table_column_count(const Table *table) { return arrlenu(table->columns); }

size_t table_row_count(const Table *table) {
    size_t columns = table_column_count(table);
    return columns ? arrlenu(table->cells) / columns : 0;
}

const Cell *table_row(const Table *table, size_t row) {
    ASSERT(row < table_row_count(table), "row %zu of %zu", row, table_row_count(table));
    return &table->cells[row * table_column_count(table)];
}

const Cell *table_cell(const Table *table, size_t row, const char *column) {
    for (size_t i = 0; i < table_column_count(table); i++)
        if (strcmp(table->columns[i].name, column) == 0) return &table_row(table, row)[i];
    UNREACHABLE("no column %s", column);
}

int64_t table_integer(const Table *table, size_t row, const char *column) {
    const Cell *cell = table_cell(table, row, column);
    if (cell->kind == CELL_REAL) return llround(cell->real);
    return cell->kind == CELL_INTEGER ? cell->integer : 0;
}

double table_real(const Table *table, size_t row, const char *column) {
    return number_of(table_cell(table, row, column));
}

const char *table_text(const Table *table, size_t row, const char *column) {
    const Cell *cell = table_cell(table, row, column);
    return cell->kind == CELL_TEXT ? cell->text : "";
}

char *cell_display(const Cell *cell, Unit unit) {
    switch (cell->kind) {
    case CELL_NULL: return text_copy("");
    case CELL_INTEGER: return text_copy(format_integer(cell->integer, unit).text);
    case CELL_REAL: return text_copy(format_real(cell->real, unit).text);
    case CELL_TEXT: return escape_printable(cell->text);
    }
    UNREACHABLE("cell kind %d", cell->kind);
}
