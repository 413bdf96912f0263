// Memory that keeps growing: in the heap, in metaspace, and in direct buffers.
#include "analyzer/analysis/growth.h"
#include "analyzer/findings/detector.h"

#include "support/memory.h"
#include "support/text_stream.h"

#include <inttypes.h>

enum { MAX_LEAKS = 2, MIN_LEAK_BYTES = 256 * KIB, MIN_LEAK_PERCENT_OF_HEAP = 5 };
enum { MIN_METASPACE_GROWTH = 32 * KIB, MIN_LATE_CLASSES = 50, MIN_DIRECT_GROWTH = MIB };

static char *leak_evidence(const Table *leaks, size_t row) {
    TextStream text;
    FILE *out = text_stream_open(&text);
    fprintf(out, "The site's reachable bytes rose to %s and were still rising at the end (%s).",
            BYTES_IN(leaks, row, "kept_bytes"), table_text(leaks, row, "trend"));
    if (table_integer(leaks, row, "others") > 0)
        fprintf(out, " Other sites grow under the same root, for %s in all.", BYTES_IN(leaks, row, "total"));
    if (*table_text(leaks, row, "root"))
        fprintf(out, " Held by: %s -> %s", table_text(leaks, row, "root"), table_text(leaks, row, "path"));
    return text_stream_close(&text);
}

// The sites that grow under one root are one leak, named for the largest of them.
void detect_leaks(Analysis *analysis, Table *findings) {
    growth_make(analysis);
    Table leaks =
        db_table(&analysis->db, "kept_bytes trend root path others total" FINDING_PLACE,
                 "SELECT *, max(growth_bytes), count(*) - 1 others, sum(kept_bytes) total "
                 "FROM growth JOIN places USING (place) WHERE growing "
                 "GROUP BY coalesce(root, site) HAVING sum(growth_bytes) >= max(%d, %lld) "
                 "ORDER BY total DESC LIMIT %d",
                 MIN_LEAK_BYTES, totals_peak_live_bytes(analysis) / 100 * MIN_LEAK_PERCENT_OF_HEAP, MAX_LEAKS);
    for (size_t row = 0; row < table_row_count(&leaks); row++) {
        Finding finding = {
            .kind = "leak",
            .title = text_format("Possible leak: %s objects pile up", table_text(&leaks, row, "class")),
            .where = finding_where(&leaks, row),
            .evidence = leak_evidence(&leaks, row),
            .advice = "Unless the program needs them all, remove them from their holder after use, or bound its size.",
            .sql = text_format("SELECT clock, sum(live_bytes) FROM timeline JOIN origins USING (context_id) "
                               "WHERE origin_id IN (%s) GROUP BY 1",
                               table_text(&leaks, row, "origin_ids"))};
        findings_put(findings, finding);
    }
    table_free(&leaks);
}

// One row if the least that a column of `occupancy` held rose from each quarter of the run to the next, from the
// second quarter on, and by `min_growth` in all.
static Table rising_floor(Analysis *analysis, const char *column, int64_t min_growth) {
    totals_make(analysis, TOTALS_OCCUPANCY);
    return db_table(&analysis->db, "early peak middle_tick",
                    "WITH span AS (SELECT min(tick) first, max(tick) - min(tick) + 1 length FROM my_occupancy), "
                    "samples AS (SELECT 1 + (tick - first) * 4 / length quarter, %s used FROM span, my_occupancy) "
                    "SELECT min(used) FILTER (WHERE quarter = 2) early, min(used) FILTER (WHERE quarter = 3) middle, "
                    "min(used) FILTER (WHERE quarter = 4) late, max(used) peak, "
                    "(SELECT first + length / 2 FROM span) middle_tick FROM samples "
                    "HAVING early < middle AND middle < late AND late - early >= %lld",
                    column, min_growth);
}

// The place that made most objects of a class.
static Table main_maker(Analysis *analysis, const char *class_name) {
    totals_make(analysis, TOTALS_ALLOCATIONS);
    return db_table(&analysis->db, "objects" FINDING_PLACE,
                    "SELECT * FROM (SELECT place, sum(objects) objects "
                    "FROM my_allocations GROUP BY place) JOIN places USING (place) WHERE class = %Q "
                    "ORDER BY objects DESC LIMIT 1",
                    class_name);
}

// Loading the classes of a large program as it goes is no fault. Defining more and more at run time is.
static void report_late_classes(Analysis *analysis, const Table *growth, Table *findings) {
    int64_t middle_tick = table_integer(growth, 0, "middle_tick");
    Table late = db_table(&analysis->db, "loader classes example",
                          "SELECT loader, count(*) classes, max(name) example FROM classes "
                          "WHERE load_tick BETWEEN %lld AND %lld AND unload_gc IS NULL AND instance_size IS NOT NULL "
                          "AND (loader NOT IN ('boot', 'platform', 'app') OR name GLOB '*/0x*' AND program) "
                          "AND name NOT GLOB '*$$Lambda*' GROUP BY loader HAVING classes >= %d ORDER BY 2 DESC LIMIT 1",
                          middle_tick, analysis->filter.last_tick, MIN_LATE_CLASSES);
    Table maker = main_maker(analysis, table_row_count(&late) ? table_text(&late, 0, "loader") : NULL);
    if (table_row_count(&late) && (table_row_count(&maker) || !filter_has_patterns(&analysis->filter))) {
        Finding finding = {
            .kind = "metaspace_growth",
            .title = text_copy("Metaspace keeps growing"),
            .where = finding_where(&maker, 0),
            .evidence =
                text_format("It rose from %s to %s. In the second half of the run, %s defined %s classes that "
                            "were never unloaded, such as %s.",
                            BYTES_IN(growth, 0, "early"), BYTES_IN(growth, 0, "peak"), table_text(&late, 0, "loader"),
                            COUNT_IN(&late, 0, "classes"), table_text(&late, 0, "example")),
            .advice = "Reuse the classes, or let go of their loaders: only a full collection unloads a class, and only "
                      "once its loader is unreachable.",
            .sql = text_format("SELECT loader, count(*), count(unload_gc) FROM classes WHERE load_tick >= %" PRId64
                               " GROUP BY 1",
                               middle_tick)};
        findings_put(findings, finding);
    }
    table_free(&maker);
    table_free(&late);
}

void detect_metaspace_growth(Analysis *analysis, Table *findings) {
    Table growth = rising_floor(analysis, "metaspace", MIN_METASPACE_GROWTH);
    if (table_row_count(&growth)) report_late_classes(analysis, &growth, findings);
    table_free(&growth);
}

void detect_direct_growth(Analysis *analysis, Table *findings) {
    Table growth = rising_floor(analysis, "direct", MIN_DIRECT_GROWTH);
    Table maker = main_maker(analysis, "java.nio.DirectByteBuffer");
    if (table_row_count(&growth) && (table_row_count(&maker) || !filter_has_patterns(&analysis->filter))) {
        Finding finding = {.kind = "direct_growth",
                           .title = text_copy("Direct memory keeps growing"),
                           .where = finding_where(&maker, 0),
                           .evidence = text_format("It rose from %s to %s, and never fell back.",
                                                   BYTES_IN(&growth, 0, "early"), BYTES_IN(&growth, 0, "peak")),
                           .advice =
                               "Reuse direct buffers. Their memory returns only after a collection finds the buffer "
                               "unreachable, and it does not count against -Xmx.",
                           .sql = text_copy("SELECT tick, direct FROM occupancy")};
        findings_put(findings, finding);
    }
    table_free(&maker);
    table_free(&growth);
}

void detect_out_of_memory(Analysis *analysis, Table *findings) {
    totals_make(analysis, TOTALS_OCCUPANCY);
    growth_make(analysis);
    Table failure =
        db_table(&analysis->db, "tick heap capacity metaspace",
                 "SELECT tick, eden + s0 + s1 + old heap, eden_capacity + s0_capacity + old_capacity capacity, "
                 "metaspace FROM my_occupancy WHERE moment = 'out_of_memory' LIMIT 1");
    // A site is named only if it can be the cause: metaspace may have run out, or one request been too large.
    Table holder = db_table(&analysis->db, "peak_bytes" FINDING_PLACE,
                            "SELECT * FROM growth JOIN places USING (place) WHERE peak_bytes >= %lld "
                            "ORDER BY peak_bytes DESC LIMIT 1",
                            table_row_count(&failure) ? table_integer(&failure, 0, "capacity") / 10 : INT64_MAX);
    if (table_row_count(&failure)) {
        char *share = table_row_count(&holder)
                          ? text_format(" This site held most: %s of %s.", BYTES_IN(&holder, 0, "peak_bytes"),
                                        table_text(&holder, 0, "class"))
                          : text_copy("");
        Finding finding = {.kind = "out_of_memory",
                           .title = text_copy("The program ran out of memory"),
                           .where = finding_where(&holder, 0),
                           .evidence = text_format(
                               "OutOfMemoryError at tick %s, with %s of the heap's %s in use, and %s of metaspace.%s",
                               COUNT_IN(&failure, 0, "tick"), BYTES_IN(&failure, 0, "heap"),
                               BYTES_IN(&failure, 0, "capacity"), BYTES_IN(&failure, 0, "metaspace"), share),
                           .advice = "See what holds the memory with 'leaks', or raise the limit that the error names.",
                           .sql = text_copy("SELECT * FROM occupancy WHERE moment = 'out_of_memory'")};
        findings_put(findings, finding);
        free(share);
    }
    table_free(&holder);
    table_free(&failure);
}
