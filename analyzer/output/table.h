// A table of results in memory, which any of the output formats can write.
#pragma once

#include "analyzer/output/units.h"
#include "schemas/datum.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *name;
    Unit unit;
    bool machine_only; // in CSV and JSON, but not in tables for people
    bool optional;     // left out of a text table if it is all NULL or 0, or the terminal is too narrow
    bool no_sum;       // a mean or a maximum, which rows do not add up to
    bool is_flags;     // for `java`: they start with '-', and yet get no apostrophe in CSV
} Column;

#define COLUMN(label, of_unit) \
    { .name = (label), .unit = (of_unit) }
#define PLAIN_COLUMN(label) COLUMN(label, UNIT_PLAIN)
#define OPTIONAL_COLUMN(label, of_unit) \
    { .name = (label), .unit = (of_unit), .optional = true }
#define MACHINE_COLUMN(label, of_unit) \
    { .name = (label), .unit = (of_unit), .machine_only = true }

typedef struct {
    Column *columns;   // growable array
    Datum *values;     // growable array, row by row
    bool has_rest_row; // the last row adds up those that were left out
} Table;

// A zeroed Table is empty. It keeps copies of the names and text given to it.
void table_add_column(Table *table, Column column);
// Returns an empty table with these columns, which end at one with no name.
Table table_of(const Column *columns);
// Takes one value for each column.
void table_add_row(Table *table, const Datum *values);
// Adds the counts, bytes and percentages among `values` to those of the last row.
void table_accumulate(Table *table, const Datum *values);
// Replaces a value.
void table_set(Table *table, size_t row, size_t column, Datum value);
void table_clear_rows(Table *table);
void table_free(Table *table);

size_t table_column_count(const Table *table);
size_t table_row_count(const Table *table);
const Datum *table_row(const Table *table, size_t row);

// These take the name of a column that exists. A NULL value reads as 0 or "".
const Datum *table_value(const Table *table, size_t row, const char *column);
int64_t table_integer(const Table *table, size_t row, const char *column);
double table_real(const Table *table, size_t row, const char *column);
const char *table_text(const Table *table, size_t row, const char *column);

// Returns the value as people read it, safe for a terminal. The caller frees it.
char *datum_display(const Datum *value, Unit unit);
