// How each virtual table of schemas/tables.c is laid over its stream: where each column's value comes from, how it is
// shown, and which part of a ScanFilter a constraint on it can set.
#pragma once

#include "analyzer/trace/scan.h"
#include "schemas/tables.h"

// As a column's origin: the row's number in its stream.
enum { ROW_NUMBER = -1 };

typedef enum {
    NARROWS_NOTHING,
    NARROWS_KEY,
    NARROWS_TIME,
    NARROWS_CLOCK,
    NARROWS_OBJECT,
    // The rest narrow the set of contexts, and only by equality.
    NARROWS_CONTEXT,
    NARROWS_SITE,
    NARROWS_THREAD,
    NARROWS_CLASS,
} Narrows;

typedef struct {
    int origin; // a stored or derived column, or ROW_NUMBER
    void (*show)(sqlite3_context *result, const Scan *scan, uint64_t value);
    Narrows narrows;
} ColumnLayout;

typedef struct {
    StreamId stream;
    bool only_promotions;
    const ColumnLayout *columns;
} TableLayout;

extern const TableLayout table_layouts[VIRTUAL_COUNT];
