// One question put to a trace: the open trace, and the part of it that the user asked about.
//
// Reports read the tables of working_tables.h, and so need not know how the filter is applied.
#pragma once

#include "analyzer/output/document.h"
#include "analyzer/sql/db.h"
#include "analyzer/trace/trace.h"

// What places.sql calls start-up, class loading and linking.
#define FOLDED_LABEL "(VM start-up and loading)"

// Patterns are NULL when not given. A range of ticks selects the objects born in it, and the collections, samples
// and lock events that happened in it.
typedef struct {
    const char *class_pattern;
    const char *method_pattern;
    const char *thread_pattern;
    int64_t first_tick;
    int64_t last_tick;
    bool unfolded;         // start-up, class loading and linking are listed like any other site
    const char *from, *to; // as in moments.h; opening the analysis narrows the ticks to them
    const char *under_pattern;
    const char *const *mine_patterns; // growable array
} Filter;

typedef struct {
    Trace *trace;
    Database db;
    Filter filter;
    struct Blame *blame;
    // Ascending growable array: the threads that the filter names, if totals cannot tell them from pooled ones; else
    // NULL.
    int64_t *threads_to_count;
    bool is_recounted;
} Analysis;

typedef enum {
    THREADS_MERGED, // as trace/packed.h says: a context's thread then tells only whether the filter keeps it
    THREADS_APART,
} ThreadDetail;

// The analysis must not move until it is closed.
bool analysis_open(Analysis *analysis, const char *path, Filter filter, ThreadDetail detail, Error *err);
// Returns false, with `err` filled, if any query failed.
bool analysis_close(Analysis *analysis, Error *err);

bool filter_has_ticks(const Filter *filter);
// Whether it selects by class, method, stack or thread.
bool filter_has_patterns(const Filter *filter);

// It then lacks the later tables. A message that says so ends with this.
bool analysis_is_format_1(Analysis *analysis);
#define UPGRADE_ADVICE "'tenure replay OLD -o NEW' records the same run with that"

// A number from `meta`; 0 if it is missing.
int64_t analysis_meta(Analysis *analysis, const char *key);
// A text from `meta`, which the caller frees; "" if it is missing.
char *analysis_meta_text(Analysis *analysis, const char *key);
// Adds what the reader must know: that the trace is not complete, or that a filter applies.
void analysis_add_notices(Analysis *analysis, Document *document);
