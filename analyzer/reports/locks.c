// How long threads waited, for what and where, and what the holders of locks did meanwhile.
#include "analyzer/reports/section.h"

EMBED(locks_by_site_sql, "analyzer/reports/queries/locks_by_site.sql");
EMBED(lock_waits_sql, "analyzer/reports/queries/lock_waits.sql");
EMBED(lock_holders_sql, "analyzer/reports/queries/lock_holders.sql");

#define WAIT_COLUMNS                                                                                            \
    COLUMN("wait_time", UNIT_NANOS), {.name = "max_time", .unit = UNIT_NANOS, .no_sum = true},                  \
        COLUMN("waits", UNIT_COUNT), {.name = "threads", .unit = UNIT_COUNT, .optional = true, .no_sum = true}, \
        MACHINE_COLUMN("kind", UNIT_PLAIN), PLAIN_COLUMN("object"), PLAIN_COLUMN("site"),                       \
        OPTIONAL_COLUMN("made_at", UNIT_PLAIN), SOURCE_COLUMNS

static const SectionForm waits = {
    .name = "waits",
    .title = "Time spent waiting for locks",
    .empty = "No wait for a lock matches.",
    .note = "Times add up over threads. The held time is the part in which a holder ran, slept or waited itself; the "
            "rest would not pass with more cores.",
    .is_ranked = true,
    .columns = COLUMNS(COLUMN("held_time", UNIT_NANOS), WAIT_COLUMNS),
};

static const SectionForm holders = {
    .name = "holders",
    .title = "What their holders did meanwhile",
    .empty = "No holder kept a thread waiting.",
    .is_ranked = true,
    .columns = COLUMNS(COLUMN("held_time", UNIT_NANOS), {.name = "share", .unit = UNIT_PERCENT, .no_sum = true},
                       PLAIN_COLUMN("activity"), PLAIN_COLUMN("object"), PLAIN_COLUMN("site"),
                       OPTIONAL_COLUMN("thread", UNIT_PLAIN),
                       {.name = "threads", .unit = UNIT_COUNT, .machine_only = true, .no_sum = true},
                       OPTIONAL_COLUMN("made_at", UNIT_PLAIN)),
};

static const SectionForm idle = {
    .name = "idle",
    .title = "Time spent waiting for work or for an event",
    .empty = "No such wait matches.",
    .is_ranked = true,
    .columns = COLUMNS(WAIT_COLUMNS),
};

static const SectionForm sites = {
    .name = "sites",
    .is_main = true,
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

void report_locks(const Report *report) {
    if (analysis_is_format_1(report->analysis))
        document_notice(report->document, "A trace of format 1 has no waits in time; " UPGRADE_ADVICE ".");
    section_add(report, &waits, QUERY(lock_waits_sql, {":idle", datum_int(0)}));
    section_add(report, &holders, QUERY(lock_holders_sql));
    section_add(report, &idle, QUERY(lock_waits_sql, {":idle", datum_int(1)}));
    section_add(report, &sites, QUERY(locks_by_site_sql));
}
