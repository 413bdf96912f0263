// Metaspace that keeps growing.
#include "analyzer/findings/detector.h"

#include "support/memory.h"

EMBED(rising_floor_sql, "analyzer/findings/queries/rising_floor.sql");
EMBED(main_maker_sql, "analyzer/findings/queries/main_maker.sql");
EMBED(late_classes_sql, "analyzer/findings/queries/late_classes.sql");
EMBED(metaspace_growth_next_sql, "analyzer/findings/queries/metaspace_growth_next.sql");

enum { MIN_METASPACE_GROWTH = 32 << 10 };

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
            .next = QUERY(metaspace_growth_next_sql, middle),
            .moment = QUERY("SELECT 'tick:' || max(load_tick) FROM classes WHERE name = :name",
                            {":name", *table_value(&late, 0, "example")})};
        findings_put(analysis, findings, finding);
    }
    table_free(&maker);
    table_free(&late);
}

void detect_metaspace_growth(Analysis *analysis, Table *findings) {
    Table growth = rising_floor(analysis, "metaspace", MIN_METASPACE_GROWTH);
    if (table_row_count(&growth)) report_late_classes(analysis, &growth, findings);
    table_free(&growth);
}
