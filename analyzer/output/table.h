// A table of results in memory, which any of the output formats can write.
#pragma once

#include "analyzer/output/units.h"

#include <stdbool.h>
#include <stddef.h>

typedef enum { CELL_NULL, CELL_INTEGER, CELL_REAL, CELL_TEXT } CellKind;

typedef struct {
    CellKind kind;
    union {
        int64_t integer;
        double real;
        const char *text; // owned by the table that holds the cell, else borrowed
    };
} Cell;

static inline Cell cell_integer(int64_t value) { return (Cell){CELL_INTEGER, .integer = value}; }
static inline Cell cell_real(double value) { return (Cell){CELL_REAL, .real = value}; }
static inline Cell cell_text(const char *text) { return (Cell){text ? CELL_TEXT : CELL_NULL, .text = text}; }

typedef struct {
    char *name;
    Unit unit;
    bool machine_only; // in CSV and JSON, but not in tables for people
    bool optional;     // left out of a text table if it is all NULL or 0, or the terminal is too narrow
    bool no_sum;       // a mean or a maximum, which rows do not add up to
} Column;

typedef struct {
    Column *columns;   // growable array
    Cell *cells;       // growable array, row by row
    bool has_rest_row; // the last row adds up those that were left out
} Table;

// A zeroed Table is empty. It keeps copies of the names and text given to it.
void table_add_column(Table *table, const char *name, Unit unit);
// Returns an empty table with these columns: "name" or "name:flags", with spaces between. The flags are a unit, `n`
// (count), `b` (bytes) or `p` (percent), with `+` for a change; `?` for optional; `m` for machine_only; `!` for no_sum.
Table table_described(const char *columns);
// Takes one cell for each column.
void table_add_row(Table *table, const Cell *cells);
// Adds the counts, bytes and percentages among `cells` to those of the last row.
void table_accumulate(Table *table, const Cell *cells);
// Replaces a cell.
void table_set(Table *table, size_t row, size_t column, Cell cell);
void table_clear_rows(Table *table);
void table_free(Table *table);

size_t table_column_count(const Table *table);
size_t table_row_count(const Table *table);
const Cell *table_row(const Table *table, size_t row);

// These take the name of a column that exists. A NULL cell reads as 0 or "".
const Cell *table_cell(const Table *table, size_t row, const char *column);
int64_t table_integer(const Table *table, size_t row, const char *column);
double table_real(const Table *table, size_t row, const char *column);
const char *table_text(const Table *table, size_t row, const char *column);

// Returns the cell as people read it, safe for a terminal. The caller frees it.
char *cell_display(const Cell *cell, Unit unit);
