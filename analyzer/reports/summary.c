// The first thing to read: findings, the run in figures, and what allocated most.
#include "analyzer/findings/findings.h"
#include "analyzer/reports/section.h"

EMBED(run_figures_sql, "analyzer/reports/queries/run_figures.sql");
EMBED(own_holders_sql, "analyzer/reports/queries/own_holders.sql");

static const SectionForm kept = {
    .name = "holders",
    .title = "What your own fields and variables keep",
    .note = "None grew steadily to the end, but one that the program no longer needs is a leak all the same.",
    .is_ranked = true,
    .columns = COLUMNS({.name = "held_bytes", .unit = UNIT_BYTES, .no_sum = true}, PLAIN_COLUMN("trend"),
                       PLAIN_COLUMN("holder"), PLAIN_COLUMN("allocated_at"), OPTIONAL_COLUMN("stored_at", UNIT_PLAIN),
                       MACHINE_COLUMN("classes", UNIT_PLAIN), MACHINE_COLUMN("path", UNIT_PLAIN)),
};

static const SectionForm run = {
    .kind = SECTION_RECORD,
    .name = "run",
    .title = "The run",
    .is_main = true,
    .columns = COLUMNS(
        PLAIN_COLUMN("program"), MACHINE_COLUMN("complete", UNIT_PLAIN), PLAIN_COLUMN("exit_status"),
        MACHINE_COLUMN("seed", UNIT_PLAIN), MACHINE_COLUMN("digest", UNIT_PLAIN), MACHINE_COLUMN("ticks", UNIT_COUNT),
        COLUMN("time_ms", UNIT_COUNT), COLUMN("objects", UNIT_COUNT), COLUMN("bytes", UNIT_BYTES),
        COLUMN("short_lived_percent", UNIT_PERCENT), COLUMN("peak_live_bytes", UNIT_BYTES),
        COLUMN("live_bytes", UNIT_BYTES), COLUMN("promoted_bytes", UNIT_BYTES), COLUMN("minor_gcs", UNIT_COUNT),
        COLUMN("full_gcs", UNIT_COUNT), MACHINE_COLUMN("threads", UNIT_COUNT), MACHINE_COLUMN("classes", UNIT_COUNT),
        OPTIONAL_COLUMN("native_libraries", UNIT_PLAIN)),
};

void report_overview(const Report *report) {
    findings_add(report->analysis, report->document);
    section_add(report, &run, QUERY(run_figures_sql));
}

void report_summary(const Report *report) {
    report_overview(report);
    section_add(report, &kept, QUERY(own_holders_sql));
    report_sites(report);
    report_classes(report);
    report_removable(report);
}
