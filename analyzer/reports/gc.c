// The collections: their causes, and what each freed and promoted.
#include "analyzer/reports/section.h"

EMBED(collection_causes_sql, "analyzer/reports/queries/collection_causes.sql");
EMBED(each_collection_sql, "analyzer/reports/queries/each_collection.sql");

static const SectionForm causes = {
    .name = "causes",
    .title = "Collections by cause",
    .columns = COLUMNS(PLAIN_COLUMN("kind"), PLAIN_COLUMN("cause"), COLUMN("collections", UNIT_COUNT),
                       COLUMN("collected_bytes", UNIT_BYTES), COLUMN("promoted_bytes", UNIT_BYTES),
                       OPTIONAL_COLUMN("overflow_bytes", UNIT_BYTES)),
};

static const SectionForm collections = {
    .name = "collections",
    .title = "Collections",
    .empty = "There was no collection.",
    .is_main = true,
    .is_ranked = true,
    .columns = COLUMNS(PLAIN_COLUMN("id"), {.name = "time_ms", .unit = UNIT_COUNT, .no_sum = true},
                       MACHINE_COLUMN("tick", UNIT_PLAIN), PLAIN_COLUMN("kind"), COLUMN("collected_bytes", UNIT_BYTES),
                       COLUMN("promoted_bytes", UNIT_BYTES), OPTIONAL_COLUMN("survived_bytes", UNIT_BYTES),
                       MACHINE_COLUMN("overflow_bytes", UNIT_BYTES), MACHINE_COLUMN("young_before", UNIT_BYTES),
                       MACHINE_COLUMN("young_after", UNIT_BYTES), MACHINE_COLUMN("old_before", UNIT_BYTES),
                       {.name = "old_after", .unit = UNIT_BYTES, .no_sum = true},
                       MACHINE_COLUMN("allocated_bytes", UNIT_BYTES), OPTIONAL_COLUMN("tenuring_threshold", UNIT_PLAIN),
                       OPTIONAL_COLUMN("cause", UNIT_PLAIN)),
};

void report_gc(const Report *report) {
    section_add(report, &causes, QUERY(collection_causes_sql));
    section_add(report, &collections, QUERY(each_collection_sql));
}
