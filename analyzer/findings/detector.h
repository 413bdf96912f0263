// What the detectors share. Each looks for one kind of fault, and adds at most a few findings.
#pragma once

#include "analyzer/analysis/totals.h"

#define KIB INT64_C(1024)
#define MIB (1024 * KIB)

// What a detector selects from `places`, for finding_where and its SQL.
#define FINDING_PLACE " class via method file line origin_ids"

typedef struct {
    const char *kind;
    const char *advice;
    // findings_put frees these.
    char *title;
    char *where; // may be NULL
    char *evidence;
    char *sql;
} Finding;

typedef void Detector(Analysis *analysis, Table *findings);

Detector detect_out_of_memory, detect_leaks, detect_metaspace_growth, detect_direct_growth;
Detector detect_premature_promotion, detect_survivor_overflow;
Detector detect_churn, detect_never_escaping;
Detector detect_contention, detect_revocation_storm;

void findings_put(Table *findings, Finding finding);
// Spells a row with FINDING_PLACE as a stack trace does. Returns NULL if there is no such row. The caller frees it.
char *finding_where(const Table *places, size_t row);

// A value of a row, formatted, for use as an argument of printf.
#define BYTES_IN(table, row, column) format_bytes(table_integer(table, row, column)).text
#define COUNT_IN(table, row, column) format_count(table_integer(table, row, column)).text
#define PERCENT_IN(table, row, column) format_percent(table_real(table, row, column)).text
