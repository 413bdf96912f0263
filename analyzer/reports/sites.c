// What fills the heap: by site, and by class.
#include "analyzer/reports/reports.h"

#include "support/fatal.h"

#include <string.h>

#define SUMS                                                                                              \
    "sum(bytes) bytes, 100.0 * sum(bytes) / %lld percent, sum(objects) objects, sum(promoted) promoted, " \
    "sum(promoted_bytes) promoted_bytes, sum(live_at_exit) live_at_exit, sum(live_bytes) live_bytes "
#define SUM_COLUMNS "bytes:b percent:p? objects:n promoted:nm promoted_bytes:b? live_at_exit:nm live_bytes:b?"

static const char *sort_column(const Report *report) {
    static const char *const columns[] = {"bytes",          "objects",      "promoted",
                                          "promoted_bytes", "live_at_exit", "live_bytes"};
    if (!report->sort) return columns[0];
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        if (strcmp(report->sort, columns[i]) == 0) return columns[i];
    db_fail(&report->analysis->db,
            "cannot sort by '%s'; use bytes, objects, promoted, promoted_bytes, live_at_exit or live_bytes",
            report->sort);
    return columns[0];
}

void report_sites(const Report *report) {
    int64_t bytes = totals_sum(report->analysis, "bytes");
    Section *section = document_add(report->document, SECTION_TABLE, "sites", "Allocation by site");
    section->empty = "No object matches.";
    section->table = db_top(&report->analysis->db, report->limit, SUM_COLUMNS PLACE_COLUMNS,
                            "SELECT * FROM (SELECT place, " SUMS "FROM my_allocations GROUP BY place) "
                            "JOIN places USING (place) ORDER BY %s DESC, place",
                            bytes, sort_column(report));
}

void report_classes(const Report *report) {
    int64_t bytes = totals_sum(report->analysis, "bytes");
    Section *section = document_add(report->document, SECTION_TABLE, "classes", "Allocation by class");
    section->table = db_top(&report->analysis->db, report->limit, SUM_COLUMNS " class",
                            "SELECT iif(folded, site, class) class, " SUMS "FROM my_allocations JOIN places "
                            "USING (place) GROUP BY 1 ORDER BY bytes DESC, 1",
                            bytes);
}
