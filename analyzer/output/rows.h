// Streams rows in any format, in constant memory.
#pragma once

#include "analyzer/output/table.h"
#include "analyzer/output/terminal.h"
#include "support/error.h"

typedef enum { FORMAT_TABLE, FORMAT_CSV, FORMAT_JSON } Format;

bool format_parse(const char *name, Format *format, Error *err);

typedef struct {
    Terminal terminal;
    Format format;
    Table page; // the columns, and for FORMAT_TABLE the rows not yet aligned and written
    int64_t count;
} RowWriter;

// Takes the columns from `shape`, and ignores its rows. JSON is an array of objects, with no newline after it.
RowWriter rows_begin(const Terminal *terminal, Format format, const Table *shape);
void rows_add(RowWriter *writer, const Datum *values);
// Writes what is left, and frees the writer.
void rows_end(RowWriter *writer);

void rows_write_table(const Terminal *terminal, Format format, const Table *table);
void rows_write_json_object(FILE *out, const Table *shape, const Datum *values);
