// The first thing to read: findings, the run in figures, and what allocated most.
#include "analyzer/findings/findings.h"
#include "analyzer/reports/reports.h"

void report_overview(const Report *report) {
    Analysis *analysis = report->analysis;
    findings_add(analysis, report->document);
    totals_make(analysis, TOTALS_ALLOCATIONS);
    totals_make(analysis, TOTALS_GCS);
    totals_make(analysis, TOTALS_LIFETIMES);
    bool whole = !filter_has_patterns(&analysis->filter) && !filter_has_ticks(&analysis->filter);
    Section *section = document_add(report->document, SECTION_RECORD, "run", "The run");
    report->document->main = section;
    section->table = db_table(
        &analysis->db,
        "program complete:m exit_status seed:m digest:m ticks:nm time_ms:n objects:n bytes:b short_lived_percent:p "
        "peak_live_bytes:b live_bytes:b promoted_bytes:b minor_gcs:n full_gcs:n threads:nm classes:nm",
        "SELECT (SELECT value FROM meta WHERE key = 'main') program, %d complete, "
        "(SELECT value FROM meta WHERE key = 'exit_status') exit_status, "
        "(SELECT value FROM meta WHERE key = 'seed') seed, (SELECT value FROM meta WHERE key = 'digest') digest, "
        "%lld ticks, (SELECT max(time_ms) FROM occupancy) time_ms, "
        "coalesce(sum(objects), 0) objects, coalesce(sum(bytes), 0) bytes, nullif(%lld, 0) peak_live_bytes, "
        "iif(%d, coalesce(sum(live_bytes), 0), NULL) live_bytes, coalesce(sum(promoted_bytes), 0) promoted_bytes, "
        "(SELECT 100.0 * sum(bytes * (bucket <= %d)) / %lld FROM my_lifetimes) short_lived_percent, "
        "(SELECT count(*) FROM my_gcs WHERE kind = 'minor') minor_gcs, "
        "(SELECT count(*) FROM my_gcs WHERE kind = 'full') full_gcs, "
        "(SELECT count(*) FROM threads) threads, (SELECT count(*) FROM classes) classes FROM my_allocations",
        trace_is_complete(analysis->trace), analysis_meta(analysis, "ticks"),
        whole ? totals_peak_live_bytes(analysis) : 0, trace_is_complete(analysis->trace), SHORT_LIFETIME_BUCKET,
        totals_sum(analysis, "bytes"));
}

void report_summary(const Report *report) {
    report_overview(report);
    report_sites(report);
    report_classes(report);
}
