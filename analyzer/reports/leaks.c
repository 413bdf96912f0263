// What stays reachable, whether it keeps growing, and what holds it.
#include "analyzer/reports/section.h"

EMBED(holders_sql, "analyzer/reports/queries/holders.sql");
EMBED(reachable_by_site_sql, "analyzer/reports/queries/reachable_by_site.sql");
EMBED(holding_chains_sql, "analyzer/reports/queries/holding_chains.sql");

static const SectionForm holders = {
    .name = "holders",
    .title = "Holders",
    .empty = "No census found a matching holder of 16 KiB.",
    .note =
        "Leaks come first. held_bytes is what a holder held when it was last near its largest; trend spans the run.",
    .is_ranked = true,
    .columns = COLUMNS({.name = "held_bytes", .unit = UNIT_BYTES, .no_sum = true},
                       MACHINE_COLUMN("growth_bytes", UNIT_BYTES), MACHINE_COLUMN("bytes_per_second", UNIT_PLAIN),
                       MACHINE_COLUMN("objects", UNIT_PLAIN), PLAIN_COLUMN("leak"), PLAIN_COLUMN("trend"),
                       PLAIN_COLUMN("holder"), OPTIONAL_COLUMN("classes", UNIT_PLAIN), PLAIN_COLUMN("allocated_at"),
                       OPTIONAL_COLUMN("stored_at", UNIT_PLAIN), MACHINE_COLUMN("path", UNIT_PLAIN),
                       MACHINE_COLUMN("also_held_by", UNIT_PLAIN), MACHINE_COLUMN("holder_id", UNIT_PLAIN)),
};

static const SectionForm sites = {
    .name = "sites",
    .is_main = true,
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
    section_add(report, &holders, QUERY(holders_sql));
    section_add(report, &sites, QUERY(reachable_by_site_sql));
    section_add(report, &chains, QUERY(holding_chains_sql));
}
