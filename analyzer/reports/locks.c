// Which locks made threads wait, and where.
#include "analyzer/reports/section.h"

EMBED(locks_by_site_sql, "analyzer/reports/queries/locks_by_site.sql");

static const SectionForm sites = {
    .name = "sites",
    .title = "Locks by site",
    .empty = "No lock event matches.",
    .note = "blocks counts the times that a thread found a monitor or a java.util.concurrent lock "
            "taken. enters counts monitors only, without re-entry and biased locking.",
    .is_ranked = true,
    .columns =
        COLUMNS(COLUMN("blocked_ticks", UNIT_COUNT), MACHINE_COLUMN("max_blocked_ticks", UNIT_COUNT),
                COLUMN("blocks", UNIT_COUNT), COLUMN("enters", UNIT_COUNT), OPTIONAL_COLUMN("waits", UNIT_COUNT),
                OPTIONAL_COLUMN("parks", UNIT_COUNT), MACHINE_COLUMN("idle_ticks", UNIT_COUNT),
                OPTIONAL_COLUMN("inflations", UNIT_COUNT), OPTIONAL_COLUMN("revocations", UNIT_COUNT), PLACE_COLUMNS),
};

void report_locks(const Report *report) { section_add(report, &sites, QUERY(locks_by_site_sql)); }
