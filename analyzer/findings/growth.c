// Memory that keeps growing: in the heap and in metaspace.
#include "analyzer/findings/detector.h"

#include "support/memory.h"
#include "support/text_stream.h"

EMBED(leak_sql, "analyzer/findings/queries/leak.sql");
EMBED(leak_next_sql, "analyzer/findings/queries/leak_next.sql");
EMBED(rising_floor_sql, "analyzer/findings/queries/rising_floor.sql");
EMBED(main_maker_sql, "analyzer/findings/queries/main_maker.sql");
EMBED(late_classes_sql, "analyzer/findings/queries/late_classes.sql");
EMBED(metaspace_growth_next_sql, "analyzer/findings/queries/metaspace_growth_next.sql");
EMBED(out_of_memory_sql, "analyzer/findings/queries/out_of_memory.sql");
EMBED(largest_holder_sql, "analyzer/findings/queries/largest_holder.sql");
EMBED(out_of_memory_next_sql, "analyzer/findings/queries/out_of_memory_next.sql");

enum { MIN_METASPACE_GROWTH = 32 << 10 };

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

void detect_leaks(Analysis *analysis, Table *findings) {
    Table leaks = db_table(&analysis->db, QUERY(leak_sql));
    for (size_t row = 0; row < table_row_count(&leaks); row++) {
        Finding finding = {
            .kind = "leak",
            .title = text_format("Possible leak: %s objects pile up", table_text(&leaks, row, "class")),
            .where = finding_where(&leaks, row),
            .evidence = leak_evidence(&leaks, row),
            .advice = "Unless the program needs them all, remove them from their holder after use, or bound its size.",
            .next = finding_about(leak_next_sql, &leaks, row)};
        findings_put(findings, finding);
    }
    table_free(&leaks);
}

static Table rising_floor(Analysis *analysis, const char *space, int64_t min_growth) {
    return db_table(&analysis->db,
                    QUERY(rising_floor_sql, {":space", datum_text(space)}, {":min_growth", datum_int(min_growth)}));
}

static Table main_maker(Analysis *analysis, const char *class_name) {
    return db_table(&analysis->db, QUERY(main_maker_sql, {":class", datum_text(class_name)}));
}

static void report_late_classes(Analysis *analysis, const Table *growth, Table *findings) {
    Parameter middle = {":tick", *table_value(growth, 0, "middle_tick")};
    Table late = db_table(&analysis->db, QUERY(late_classes_sql, middle));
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
            .next = QUERY(metaspace_growth_next_sql, middle)};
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

void detect_out_of_memory(Analysis *analysis, Table *findings) {
    Table failure = db_table(&analysis->db, QUERY(out_of_memory_sql));
    if (table_row_count(&failure)) {
        Table holder =
            db_table(&analysis->db, QUERY(largest_holder_sql, {":capacity", *table_value(&failure, 0, "capacity")}));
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
                           .next = QUERY(out_of_memory_next_sql)};
        findings_put(findings, finding);
        free(share);
        table_free(&holder);
    }
    table_free(&failure);
}
