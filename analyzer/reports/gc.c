// The collections: their causes, and what each freed and promoted.
#include "analyzer/reports/reports.h"

// With a pattern, the bytes that each collection took or promoted are counted again, from the matching objects.
static void make_collections(Analysis *analysis) {
    totals_make(analysis, TOTALS_GCS);
    if (!filter_has_patterns(&analysis->filter)) {
        db_run(&analysis->db, "CREATE TEMP VIEW collections AS SELECT * FROM my_gcs");
        return;
    }
    db_run(&analysis->db,
           "CREATE TEMP TABLE collections AS "
           "WITH ends AS MATERIALIZED (SELECT collected_gc, promoted_gc, sum(size) bytes FROM objects "
           "  WHERE +context_id IN (SELECT context_id FROM scope) GROUP BY 1, 2), "
           "collected AS (SELECT collected_gc id, sum(bytes) bytes FROM ends GROUP BY 1), "
           "promoted AS (SELECT promoted_gc id, sum(bytes) bytes FROM ends GROUP BY 1) "
           "SELECT id, kind, cause, tick, time_ms, tenuring_threshold, allocated_bytes, "
           "coalesce(c.bytes, 0) collected_bytes, coalesce(p.bytes, 0) promoted_bytes, NULL survived_bytes, "
           "NULL overflow_bytes FROM my_gcs LEFT JOIN collected c USING (id) LEFT JOIN promoted p USING (id)");
}

static void add_causes(const Report *report) {
    Section *section = document_add(report->document, SECTION_TABLE, "causes", "Collections by cause");
    section->table =
        db_table(&report->analysis->db, "kind cause collections:n collected_bytes:b promoted_bytes:b overflow_bytes:b?",
                 "SELECT kind, cause, count(*) collections, sum(collected_bytes) collected_bytes, "
                 "sum(promoted_bytes) promoted_bytes, sum(overflow_bytes) overflow_bytes "
                 "FROM collections GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2");
}

static void add_collections(const Report *report) {
    Section *section = document_add(report->document, SECTION_TABLE, "collections", "Collections");
    report->document->main = section;
    section->empty = "There was no collection.";
    section->table = db_top(
        &report->analysis->db, report->limit,
        "id time_ms:n! tick:m kind collected_bytes:b promoted_bytes:b survived_bytes:b? overflow_bytes:bm "
        "young_before:bm young_after:bm old_before:bm old_after:b! allocated_bytes:bm tenuring_threshold:? cause:?",
        "WITH around AS (SELECT gc_id id, "
        "  max(eden + s0 + s1) FILTER (WHERE moment = 'before_gc') young_before, "
        "  max(eden + s0 + s1) FILTER (WHERE moment = 'after_gc') young_after, "
        "  max(old) FILTER (WHERE moment = 'before_gc') old_before, "
        "  max(old) FILTER (WHERE moment = 'after_gc') old_after FROM occupancy WHERE gc_id IS NOT NULL GROUP BY "
        "gc_id) "
        "SELECT * FROM collections LEFT JOIN around USING (id) ORDER BY id");
}

void report_gc(const Report *report) {
    make_collections(report->analysis);
    add_causes(report);
    add_collections(report);
}
