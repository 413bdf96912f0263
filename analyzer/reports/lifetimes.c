// How long objects stay reachable, measured in the bytes allocated meanwhile.
#include "analyzer/reports/reports.h"

#include "support/memory.h"

static void add_histogram(const Report *report) {
    Section *section = document_add(report->document, SECTION_TABLE, "histogram", "All lifetimes");
    section->note = text_copy("A lifetime is the bytes that the program allocated while the object was reachable.");
    // Four buckets make a row, so that each row spans a factor of 16.
    section->table = db_table(
        &report->analysis->db, "fate min_lifetime:b max_lifetime:b objects:n bytes:b percent:p bar:?",
        "WITH classes AS (SELECT 'dead' fate, (bucket + 3) / 4 * 4 top, sum(objects) objects, sum(bytes) bytes "
        "  FROM my_lifetimes GROUP BY top "
        "  UNION ALL SELECT 'live', NULL, sum(live_at_exit), sum(live_bytes) FROM my_allocations "
        "  UNION ALL SELECT 'unknown', NULL, sum(objects - dead - live_at_exit), sum(bytes - dead_bytes - live_bytes) "
        "  FROM my_allocations), "
        "shares AS (SELECT *, 100.0 * bytes / sum(bytes) OVER () share FROM classes WHERE objects > 0) "
        "SELECT *, (1 << top) >> 4 min_lifetime, (1 << top) - 1 max_lifetime, share percent, "
        "substr('████████████████████', 1, round(share / 5)) bar FROM shares ORDER BY fate, top");
}

static void add_sites(const Report *report) {
    Section *section = document_add(report->document, SECTION_TABLE, "sites", "Lifetimes by site");
    report->document->main = section;
    section->empty = "No object matches.";
    section->note = text_copy("Lifetimes are those of the dead. Half of them lived less than median_under.");
    section->table = db_top(
        &report->analysis->db, report->limit,
        "bytes:b objects:n dead:nm live_at_exit:n? median_under:b! mean_lifetime:b!? max_lifetime:b!" PLACE_COLUMNS,
        "WITH running AS (SELECT place, bucket, sum(sum(objects)) OVER (PARTITION BY place ORDER BY bucket) so_far, "
        "  sum(sum(objects)) OVER (PARTITION BY place) dead FROM my_lifetimes GROUP BY place, bucket), "
        "medians AS (SELECT place, 1 << min(bucket) median_under FROM running WHERE 2 * so_far >= dead GROUP BY "
        "place), "
        "sums AS (SELECT place, sum(bytes) bytes, sum(objects) objects, sum(dead) dead, sum(live_at_exit) "
        "live_at_exit, "
        "  round(sum(lifetime_sum) / sum(dead), 1) mean_lifetime, iif(sum(dead), max(lifetime_max), NULL) max_lifetime "
        "  FROM my_allocations GROUP BY place) "
        "SELECT * FROM sums JOIN places USING (place) LEFT JOIN medians USING (place) ORDER BY bytes DESC, place");
}

void report_lifetimes(const Report *report) {
    totals_make(report->analysis, TOTALS_ALLOCATIONS);
    totals_make(report->analysis, TOTALS_LIFETIMES);
    add_histogram(report);
    add_sites(report);
}
