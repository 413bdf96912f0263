// Whether objects left the call that made them, through which instruction, and what static analysis proves.
#include "analyzer/reports/section.h"

EMBED(escape_states_sql, "analyzer/reports/queries/escape_states.sql");
EMBED(escapes_by_site_sql, "analyzer/reports/queries/escapes_by_site.sql");
EMBED(unproven_sites_sql, "analyzer/reports/queries/unproven_sites.sql");
EMBED(removable_sites_sql, "analyzer/reports/queries/removable_sites.sql");
EMBED(eliminated_sites_sql, "analyzer/reports/queries/eliminated_sites.sql");

static const SectionForm states = {
    .name = "states",
    .title = "All escapes",
    .note = "none: stayed in its call. arg: was only passed to other methods. global: outlived "
            "its call, or was shared (reachable from a static field or a thread).",
    .columns = COLUMNS(PLAIN_COLUMN("state"), PLAIN_COLUMN("reason"), COLUMN("objects", UNIT_COUNT),
                       COLUMN("percent", UNIT_PERCENT), COLUMN("bytes", UNIT_BYTES), COLUMN("shared", UNIT_COUNT)),
};

static const SectionForm sites = {
    .name = "sites",
    .title = "Escapes by site",
    .empty = "No object matches.",
    .note = "static is the verdict of static analysis. reason and escapes_at name the instruction "
            "that let most of the site's objects out.",
    .is_main = true,
    .is_ranked = true,
    .columns = COLUMNS(COLUMN("objects", UNIT_COUNT), MACHINE_COLUMN("bytes", UNIT_BYTES), COLUMN("none", UNIT_COUNT),
                       COLUMN("arg", UNIT_COUNT), COLUMN("global", UNIT_COUNT), MACHINE_COLUMN("shared", UNIT_COUNT),
                       OPTIONAL_COLUMN("static", UNIT_PLAIN), OPTIONAL_COLUMN("reason", UNIT_PLAIN),
                       PLAIN_COLUMN("class"), PLAIN_COLUMN("site"), OPTIONAL_COLUMN("escapes_at", UNIT_PLAIN),
                       OPTIONAL_COLUMN("via", UNIT_PLAIN), SOURCE_COLUMNS),
};

static const SectionForm unproven = {
    .name = "unproven",
    .title = "Never outlived their call, though static analysis cannot prove it",
    .is_ranked = true,
    .columns = COLUMNS(COLUMN("objects", UNIT_COUNT), COLUMN("bytes", UNIT_BYTES), PLACE_COLUMNS),
};

static const SectionForm removable = {
    .name = "removable",
    .title = "Removed by HotSpot's compiler",
    .note = "Inlining and escape analysis are expected to remove these once their code is hot, so changing them gains "
            "nothing in production.",
    .is_ranked = true,
    .columns = COLUMNS(COLUMN("bytes", UNIT_BYTES), OPTIONAL_COLUMN("percent", UNIT_PERCENT),
                       COLUMN("objects", UNIT_COUNT), PLACE_COLUMNS),
};

static const SectionForm eliminated = {
    .name = "eliminated",
    .title = "Optimised away",
    .is_ranked = true,
    .columns = COLUMNS(COLUMN("eliminated", UNIT_COUNT), PLAIN_COLUMN("what"), PLAIN_COLUMN("class"),
                       PLAIN_COLUMN("site"), SOURCE_COLUMNS),
};

void report_removable(const Report *report) { section_add(report, &removable, QUERY(removable_sites_sql)); }

void report_escape(const Report *report) {
    section_add(report, &states, QUERY(escape_states_sql));
    section_add(report, &sites, QUERY(escapes_by_site_sql));
    section_add(report, &unproven, QUERY(unproven_sites_sql));
    report_removable(report);
    section_add(report, &eliminated, QUERY(eliminated_sites_sql));
}
