// What reaches the old generation, why, and whether it belonged there.
#include "analyzer/reports/reports.h"

#include "support/memory.h"

static void add_sites(const Report *report) {
    Section *section = document_add(report->document, SECTION_TABLE, "sites", "Promotions by site");
    section->empty = "No object was promoted.";
    section->note = text_copy("Bytes promoted by age, by survivor overflow and by a full collection. died_soon: "
                              "unreachable within two collections of their promotion.");
    section->table = db_top(
        &report->analysis->db, report->limit,
        "promoted_bytes:b promoted:n? by_age:b overflow:b full_gc:b? died_soon:b" PLACE_COLUMNS,
        "WITH sums AS (SELECT place, sum(bytes) promoted_bytes, sum(objects) promoted, "
        "  sum(bytes * (reason = 'age')) by_age, sum(bytes * (reason = 'overflow')) overflow, "
        "  sum(bytes * (reason = 'full_gc')) full_gc FROM my_promotions GROUP BY place), "
        "early AS (SELECT place, sum(bytes) early_bytes FROM my_old_lifetimes WHERE collections < %d GROUP BY place) "
        "SELECT *, coalesce(early_bytes, 0) died_soon FROM sums JOIN places USING (place) LEFT JOIN early USING "
        "(place) "
        "ORDER BY promoted_bytes DESC, place",
        DIED_SOON_COLLECTIONS);
}

static void add_ages(const Report *report) {
    int64_t bytes = totals_sum(report->analysis, "bytes");
    Section *section = document_add(report->document, SECTION_TABLE, "ages", "Survival by age");
    section->note = text_copy("What reached each age in a survivor space, and its share of the bytes allocated.");
    section->table = db_table(&report->analysis->db, "age objects:n bytes:b percent:p",
                              "SELECT *, 100.0 * bytes / %lld percent FROM survival ORDER BY age", bytes);
}

void report_promotions(const Report *report) {
    totals_make(report->analysis, TOTALS_PROMOTIONS);
    totals_make(report->analysis, TOTALS_OLD_LIFETIMES);
    totals_make_survival(report->analysis);
    add_sites(report);
    add_ages(report);
}
