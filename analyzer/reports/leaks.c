// What stays reachable, whether it keeps growing, and what holds it.
#include "analyzer/analysis/growth.h"
#include "analyzer/reports/reports.h"

#include "support/memory.h"

static void add_sites(const Report *report) {
    Section *section = document_add(report->document, SECTION_TABLE, "sites", "Reachable bytes by site");
    section->empty = "No matching object stayed reachable.";
    section->note = text_copy("Growing sites come first. kept_bytes were reachable near the end of the run, and "
                              "live_bytes at exit; trend spans the run.");
    section->table =
        db_top(&report->analysis->db, report->limit,
               "kept_bytes:b peak_bytes:bm growth_bytes:bm live_bytes:b? live_at_exit:nm growing trend" PLACE_COLUMNS
               " root:m path:m",
               "SELECT iif(growing, 'yes', iif(growing = 0, 'no', NULL)) growing, * "
               "FROM (SELECT place, sum(live_bytes) live_bytes, sum(live_at_exit) live_at_exit FROM my_allocations "
               "GROUP BY 1) "
               "JOIN places USING (place) LEFT JOIN growth g USING (place) WHERE live_bytes > 0 OR kept_bytes > 0 "
               "ORDER BY g.growing IS 1 DESC, max(coalesce(kept_bytes, 0), live_bytes) DESC, place");
}

static void add_chains(const Report *report) {
    Section *section = document_add(report->document, SECTION_LIST, "chains", "What holds them");
    section->table = db_top(&report->analysis->db, (Limit){.rows = report->limit.rows}, "site held_by class:m",
                            "SELECT site, class, root || ' -> ' || path held_by FROM growth JOIN places USING (place) "
                            "WHERE root IS NOT NULL AND kept_bytes > 0 ORDER BY growing DESC, kept_bytes DESC, place");
}

void report_leaks(const Report *report) {
    totals_make(report->analysis, TOTALS_ALLOCATIONS);
    growth_make(report->analysis);
    add_sites(report);
    add_chains(report);
}
