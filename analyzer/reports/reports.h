// The reports. Each adds its sections to a document; a failure is left in the analysis's database.
#pragma once

#include "analyzer/analysis/analysis.h"

typedef struct {
    Analysis *analysis;
    Document *document;
    Limit limit;              // for each ranked table
    const char *sort;         // for `sites`: a column, or NULL for bytes
    const char *subject;      // for `object`, `heap` and `layout`: the id or the class
    const char *section;      // the only one that will be shown, or NULL
    const char *const *flags; // for `sizing`: a growable array, or NULL
} Report;

typedef void ReportWriter(const Report *report);

ReportWriter report_summary, report_sites, report_lifetimes, report_escape, report_promotions, report_leaks, report_gc,
    report_locks, report_resources, report_object, report_layout, report_sizing;

// Of a snapshot.
ReportWriter report_heap, report_heap_path, report_heap_referrers;

// The parts of `summary`, for the HTML report.
ReportWriter report_overview, report_classes, report_removable;
