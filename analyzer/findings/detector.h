// What the detectors share. Each looks for one kind of fault, and adds at most a few findings.
#pragma once

#include "analyzer/analysis/analysis.h"

typedef struct {
    const char *kind;
    const char *advice;
    Query next;   // to go on from; a text parameter stands in it as it is, and so must be SQL
    Query moment; // gives a place for `tenure debug --stop-at`, or nothing
    // findings_put frees these.
    char *title;
    char *where; // may be NULL
    char *evidence;
} Finding;

typedef void Detector(Analysis *analysis, Table *findings);

Detector detect_out_of_memory, detect_leaks, detect_finalizer_backlog, detect_metaspace_growth;
Detector detect_premature_promotion, detect_dead_promotion, detect_survivor_overflow;
Detector detect_churn, detect_never_escaping;
Detector detect_resource_faults;
Detector detect_stalls, detect_contention, detect_pinning, detect_revocation_storm;

void findings_put(Analysis *analysis, Table *findings, Finding finding);
// For Finding.moment: the first allocation of a row that has the columns of `places`; and a tick.
Query finding_first_object(const Table *places, size_t row);
Query finding_tick(const Table *table, size_t row);
// For Finding.next: a query about the sites of a row that has the columns of `places`.
Query finding_about(const char *sql, const Table *places, size_t row);
// Spells such a row as a stack trace does. Returns NULL if there is no such row. The caller frees it.
char *finding_where(const Table *places, size_t row);
// The same for the line that a stack is charged to. Returns NULL for stack 0.
char *finding_where_stack(Analysis *analysis, int64_t stack);
// Continues a sentence about that line with the user's own lines that led to it, if any.
void finding_write_callers(Analysis *analysis, int64_t stack, FILE *out);
// What a thread did, such as "slept", for a word of the column `activity`.
const char *finding_activity(const char *activity);

// A value of a row, formatted, for use as an argument of printf.
#define BYTES_IN(table, row, column) format_bytes(table_integer(table, row, column)).text
#define COUNT_IN(table, row, column) format_count(table_integer(table, row, column)).text
#define TIME_IN(table, row, column) format_nanos(table_integer(table, row, column)).text
#define PERCENT_IN(table, row, column) format_percent(table_real(table, row, column)).text
