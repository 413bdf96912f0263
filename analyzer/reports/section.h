// How a query's result becomes a section of a report.
#pragma once

#include "analyzer/reports/reports.h"

// The first five are those of a Section.
typedef struct {
    SectionKind kind;
    const char *name, *title, *empty, *note;
    bool is_main;   // CSV holds it, though it is not the first
    bool is_ranked; // the report's limit applies to it
    const Column *columns;
} SectionForm;

// For SectionForm.columns.
#define COLUMNS(...) ((const Column[]){__VA_ARGS__, {0}})

// The columns of `places` that end a table.
#define SOURCE_COLUMNS \
    MACHINE_COLUMN("method", UNIT_PLAIN), MACHINE_COLUMN("file", UNIT_PLAIN), MACHINE_COLUMN("line", UNIT_PLAIN)
#define PLACE_COLUMNS PLAIN_COLUMN("class"), PLAIN_COLUMN("site"), OPTIONAL_COLUMN("via", UNIT_PLAIN), SOURCE_COLUMNS

// Returns the section's table, which the document owns.
const Table *section_add(const Report *report, const SectionForm *form, Query query);
