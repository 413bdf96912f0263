// What fills the heap: by site, and by class.
#include "analyzer/reports/section.h"

#include "support/fatal.h"

#include <string.h>

EMBED(allocation_by_site_sql, "analyzer/reports/queries/allocation_by_site.sql");
EMBED(allocation_by_class_sql, "analyzer/reports/queries/allocation_by_class.sql");

#define SUM_COLUMNS                                                                                       \
    COLUMN("bytes", UNIT_BYTES), OPTIONAL_COLUMN("percent", UNIT_PERCENT), COLUMN("objects", UNIT_COUNT), \
        MACHINE_COLUMN("promoted", UNIT_COUNT), OPTIONAL_COLUMN("promoted_bytes", UNIT_BYTES),            \
        MACHINE_COLUMN("live_at_exit", UNIT_COUNT), OPTIONAL_COLUMN("live_bytes", UNIT_BYTES)

static const SectionForm sites = {
    .name = "sites",
    .title = "Allocation by site",
    .empty = "No object matches.",
    .is_ranked = true,
    .columns = COLUMNS(SUM_COLUMNS, PLACE_COLUMNS),
};

static const SectionForm classes = {
    .name = "classes",
    .title = "Allocation by class",
    .is_ranked = true,
    .columns = COLUMNS(SUM_COLUMNS, PLAIN_COLUMN("class")),
};

static bool can_sort_by(const char *column) {
    static const char *const columns[] = {"bytes",          "objects",      "promoted",
                                          "promoted_bytes", "live_at_exit", "live_bytes"};
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        if (strcmp(column, columns[i]) == 0) return true;
    return false;
}

void report_sites(const Report *report) {
    if (report->sort && !can_sort_by(report->sort))
        db_fail(&report->analysis->db,
                "cannot sort by '%s'; use bytes, objects, promoted, promoted_bytes, live_at_exit or live_bytes",
                report->sort);
    section_add(report, &sites, QUERY(allocation_by_site_sql, {":sort", datum_text(report->sort)}));
}

void report_classes(const Report *report) { section_add(report, &classes, QUERY(allocation_by_class_sql)); }
