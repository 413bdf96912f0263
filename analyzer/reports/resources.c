// What is not heap: native memory, descriptors and threads, by the line that acquired them.
#include "analyzer/reports/section.h"

EMBED(resources_by_site_sql, "analyzer/reports/queries/resources_by_site.sql");

#define RESOURCE_COLUMNS(amount)                                                                               \
    COLUMNS({.name = "peak", .unit = (amount), .no_sum = true}, COLUMN("at_end", amount),                      \
            COLUMN("acquired", UNIT_COUNT), OPTIONAL_COLUMN("abandoned", UNIT_COUNT), PLAIN_COLUMN("grows"),   \
            PLAIN_COLUMN("kind"), PLAIN_COLUMN("site"), OPTIONAL_COLUMN("held_by", UNIT_PLAIN),                \
            MACHINE_COLUMN("held", amount), MACHINE_COLUMN("waiting", amount), MACHINE_COLUMN("lost", amount), \
            SOURCE_COLUMNS)

static const SectionForm memory = {
    .name = "memory",
    .title = "Native memory by site",
    .empty = "No native memory matches.",
    .note = "abandoned counts those that the program dropped without releasing them.",
    .is_ranked = true,
    .columns = RESOURCE_COLUMNS(UNIT_BYTES),
};

static const SectionForm handles = {
    .name = "handles",
    .title = "Descriptors and threads by site",
    .empty = "No descriptor or thread matches.",
    .is_ranked = true,
    .columns = RESOURCE_COLUMNS(UNIT_COUNT),
};

void report_resources(const Report *report) {
    if (analysis_is_format_1(report->analysis))
        document_notice(report->document, "A trace of format 1 does not follow what is not heap; " UPGRADE_ADVICE ".");
    section_add(report, &memory, QUERY(resources_by_site_sql, {":counted", datum_int(0)}));
    section_add(report, &handles, QUERY(resources_by_site_sql, {":counted", datum_int(1)}));
}
