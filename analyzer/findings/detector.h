// What the detectors share. Each looks for one kind of fault, and adds at most a few findings.
#pragma once

#include "analyzer/analysis/analysis.h"

typedef struct {
    const char *kind;
    const char *advice;
    Query next; // to go on from; a text parameter stands in it as it is, and so must be SQL
    // findings_put frees these.
    char *title;
    char *where; // may be NULL
    char *evidence;
} Finding;

typedef void Detector(Analysis *analysis, Table *findings);

Detector detect_out_of_memory, detect_leaks, detect_metaspace_growth, detect_direct_growth;
Detector detect_premature_promotion, detect_dead_promotion, detect_survivor_overflow;
Detector detect_churn, detect_never_escaping;
Detector detect_contention, detect_revocation_storm;

void findings_put(Table *findings, Finding finding);
// For Finding.next: a query about the sites of a row that has the columns of `places`.
Query finding_about(const char *sql, const Table *places, size_t row);
// Spells such a row as a stack trace does. Returns NULL if there is no such row. The caller frees it.
char *finding_where(const Table *places, size_t row);

// A value of a row, formatted, for use as an argument of printf.
#define BYTES_IN(table, row, column) format_bytes(table_integer(table, row, column)).text
#define COUNT_IN(table, row, column) format_count(table_integer(table, row, column)).text
#define PERCENT_IN(table, row, column) format_percent(table_real(table, row, column)).text
