// What reaches the old generation, why, and whether it belonged there.
#include "analyzer/reports/section.h"

EMBED(promotions_by_site_sql, "analyzer/reports/queries/promotions_by_site.sql");
EMBED(survival_by_age_sql, "analyzer/reports/queries/survival_by_age.sql");

static const SectionForm sites = {
    .name = "sites",
    .title = "Promotions by site",
    .empty = "No object was promoted.",
    .note = "Bytes promoted by age, by survivor overflow and by a full collection. died_soon: "
            "unreachable within two collections of their promotion. already_dead: even before it.",
    .is_ranked = true,
    .columns =
        COLUMNS(COLUMN("promoted_bytes", UNIT_BYTES), OPTIONAL_COLUMN("promoted", UNIT_COUNT),
                COLUMN("by_age", UNIT_BYTES), COLUMN("overflow", UNIT_BYTES), OPTIONAL_COLUMN("full_gc", UNIT_BYTES),
                COLUMN("died_soon", UNIT_BYTES), PLACE_COLUMNS, OPTIONAL_COLUMN("already_dead", UNIT_BYTES)),
};

static const SectionForm ages = {
    .name = "ages",
    .title = "Survival by age",
    .note = "What reached each age in a survivor space, and its share of the bytes allocated.",
    .columns = COLUMNS(PLAIN_COLUMN("age"), COLUMN("objects", UNIT_COUNT), COLUMN("bytes", UNIT_BYTES),
                       COLUMN("percent", UNIT_PERCENT)),
};

void report_promotions(const Report *report) {
    section_add(report, &sites, QUERY(promotions_by_site_sql));
    section_add(report, &ages, QUERY(survival_by_age_sql));
}
