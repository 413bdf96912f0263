// What stays reachable, whether it keeps growing, and what holds it.
#include "analyzer/reports/section.h"

EMBED(reachable_by_site_sql, "analyzer/reports/queries/reachable_by_site.sql");
EMBED(holding_chains_sql, "analyzer/reports/queries/holding_chains.sql");

static const SectionForm sites = {
    .name = "sites",
    .title = "Reachable bytes by site",
    .empty = "No matching object stayed reachable.",
    .note = "Growing sites come first. kept_bytes were reachable near the end of the run, and "
            "live_bytes at exit; trend spans the run.",
    .is_ranked = true,
    .columns = COLUMNS(COLUMN("kept_bytes", UNIT_BYTES), MACHINE_COLUMN("peak_bytes", UNIT_BYTES),
                       MACHINE_COLUMN("growth_bytes", UNIT_BYTES), OPTIONAL_COLUMN("live_bytes", UNIT_BYTES),
                       MACHINE_COLUMN("live_at_exit", UNIT_COUNT), PLAIN_COLUMN("growing"), PLAIN_COLUMN("trend"),
                       PLACE_COLUMNS, MACHINE_COLUMN("root", UNIT_PLAIN), MACHINE_COLUMN("path", UNIT_PLAIN)),
};

static const SectionForm chains = {
    .kind = SECTION_LIST,
    .name = "chains",
    .title = "What holds them",
    .is_ranked = true,
    .columns = COLUMNS(PLAIN_COLUMN("site"), PLAIN_COLUMN("held_by"), MACHINE_COLUMN("class", UNIT_PLAIN)),
};

void report_leaks(const Report *report) {
    section_add(report, &sites, QUERY(reachable_by_site_sql));
    section_add(report, &chains, QUERY(holding_chains_sql));
}
