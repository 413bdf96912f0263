// Where a class's header, fields and padding lie in its instances.
#include "analyzer/reports/section.h"

#include <string.h>

EMBED(classes_named_sql, "analyzer/reports/queries/classes_named.sql");
EMBED(class_layout_sql, "analyzer/reports/queries/class_layout.sql");
EMBED(class_facts_sql, "analyzer/reports/queries/class_facts.sql");

static const SectionForm facts = {
    .kind = SECTION_RECORD,
    .name = "class",
    .title = "Class",
    .columns = COLUMNS(PLAIN_COLUMN("name"), PLAIN_COLUMN("loader"), COLUMN("instance_size", UNIT_BYTES),
                       COLUMN("element_size", UNIT_BYTES), COLUMN("padding", UNIT_BYTES), COLUMN("objects", UNIT_COUNT),
                       COLUMN("bytes", UNIT_BYTES)),
};

static const SectionForm layout = {
    .name = "layout",
    .title = "Layout",
    .is_main = true,
    .is_ranked = true,
    .columns = COLUMNS(PLAIN_COLUMN("offset"), COLUMN("size", UNIT_COUNT), PLAIN_COLUMN("kind"), PLAIN_COLUMN("type"),
                       PLAIN_COLUMN("name"), OPTIONAL_COLUMN("declared_in", UNIT_PLAIN)),
};

static int64_t find_class(Database *db, const char *pattern) {
    Table matches = db_table(db, QUERY(classes_named_sql, {":name", datum_text(pattern)}));
    size_t count = table_row_count(&matches);
    if (count == 0) db_fail(db, "the run loaded no class '%s'; list them with: SELECT name FROM classes", pattern);
    if (count > 1)
        db_fail(db, "'%s' matches %zu classes, such as %s and %s; give the full name", pattern, count,
                table_text(&matches, 0, "name"), table_text(&matches, 1, "name"));
    int64_t id = count ? table_integer(&matches, 0, "id") : 0;
    table_free(&matches);
    return id;
}

static int64_t padding_in(Database *db, Query layout_query) {
    Table parts = db_table(db, layout_query);
    int64_t padding = 0;
    for (size_t row = 0; row < table_row_count(&parts); row++)
        if (strcmp(table_text(&parts, row, "kind"), "padding") == 0) padding += table_integer(&parts, row, "size");
    table_free(&parts);
    return padding;
}

void report_layout(const Report *report) {
    Database *db = &report->analysis->db;
    Parameter id = {":class_id", datum_int(find_class(db, report->subject))};
    Query parts = QUERY(class_layout_sql, id);
    section_add(report, &facts, QUERY(class_facts_sql, id, {":padding", datum_int(padding_in(db, parts))}));
    section_add(report, &layout, parts);
}
