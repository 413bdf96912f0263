// How long objects stay reachable, measured in the bytes allocated meanwhile.
#include "analyzer/reports/section.h"

EMBED(lifetime_histogram_sql, "analyzer/reports/queries/lifetime_histogram.sql");
EMBED(lifetimes_by_site_sql, "analyzer/reports/queries/lifetimes_by_site.sql");

static const SectionForm histogram = {
    .name = "histogram",
    .title = "All lifetimes",
    .note = "A lifetime is the bytes that the program allocated while the object was reachable.",
    .columns = COLUMNS(PLAIN_COLUMN("fate"), COLUMN("min_lifetime", UNIT_BYTES), COLUMN("max_lifetime", UNIT_BYTES),
                       COLUMN("objects", UNIT_COUNT), COLUMN("bytes", UNIT_BYTES), COLUMN("percent", UNIT_PERCENT),
                       OPTIONAL_COLUMN("bar", UNIT_PLAIN)),
};

static const SectionForm sites = {
    .name = "sites",
    .title = "Lifetimes by site",
    .empty = "No object matches.",
    .note = "Lifetimes are those of the dead. Half of them lived less than median_under.",
    .is_main = true,
    .is_ranked = true,
    .columns = COLUMNS(COLUMN("bytes", UNIT_BYTES), COLUMN("objects", UNIT_COUNT), MACHINE_COLUMN("dead", UNIT_COUNT),
                       OPTIONAL_COLUMN("live_at_exit", UNIT_COUNT),
                       {.name = "median_under", .unit = UNIT_BYTES, .no_sum = true},
                       {.name = "mean_lifetime", .unit = UNIT_BYTES, .optional = true, .no_sum = true},
                       {.name = "max_lifetime", .unit = UNIT_BYTES, .no_sum = true}, PLACE_COLUMNS),
};

void report_lifetimes(const Report *report) {
    section_add(report, &histogram, QUERY(lifetime_histogram_sql));
    section_add(report, &sites, QUERY(lifetimes_by_site_sql));
}
