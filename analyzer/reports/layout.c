// Where a class's header, fields and padding lie in its instances, and what compact headers would save.
#include "analyzer/reports/section.h"

#include "analyzer/sizing/compact_headers.h"

#include <string.h>

EMBED(classes_named_sql, "analyzer/reports/queries/classes_named.sql");
EMBED(class_layout_sql, "analyzer/reports/queries/class_layout.sql");
EMBED(class_facts_sql, "analyzer/reports/queries/class_facts.sql");

static const SectionForm facts = {
    .kind = SECTION_RECORD,
    .name = "class",
    .title = "Class",
    .columns =
        COLUMNS(PLAIN_COLUMN("name"), PLAIN_COLUMN("loader"), COLUMN("instance_size", UNIT_BYTES),
                COLUMN("element_size", UNIT_BYTES), COLUMN("padding", UNIT_BYTES), COLUMN("objects", UNIT_COUNT),
                COLUMN("bytes", UNIT_BYTES), COLUMN("compact_size", UNIT_BYTES), COLUMN("compact_saving", UNIT_BYTES)),
};

static const SectionForm savings = {
    .name = "savings",
    .title = "What -XX:+UseCompactObjectHeaders, of Java 25, would save",
    .empty = "No object was allocated.",
    .is_ranked = true,
    .columns =
        COLUMNS(PLAIN_COLUMN("class"), COLUMN("objects", UNIT_COUNT), COLUMN("bytes", UNIT_BYTES),
                {.name = "instance_size", .unit = UNIT_BYTES, .no_sum = true},
                {.name = "compact_size", .unit = UNIT_BYTES, .no_sum = true}, COLUMN("compact_saving", UNIT_BYTES)),
};

static const SectionForm total = {
    .kind = SECTION_RECORD,
    .name = "total",
    .title = "All classes",
    .columns =
        COLUMNS(COLUMN("bytes", UNIT_BYTES), COLUMN("compact_saving", UNIT_BYTES), COLUMN("percent", UNIT_PERCENT)),
};

static const SectionForm layout = {
    .name = "layout",
    .title = "Layout",
    .is_main = true,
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

static void add_class(const Report *report, int64_t class_id) {
    Database *db = &report->analysis->db;
    Table saving = db_table(db, QUERY("SELECT * FROM compact_savings"));
    if (table_row_count(&saving) > 0) {
        Parameter id = {":class_id", datum_int(class_id)};
        Query parts = QUERY(class_layout_sql, id);
        section_add(report, &facts,
                    QUERY(class_facts_sql, id, {":padding", datum_int(padding_in(db, parts))},
                          {":compact_size", *table_value(&saving, 0, "compact_size")},
                          {":saved_bytes", *table_value(&saving, 0, "saved_bytes")}));
        section_add(report, &layout, parts);
    }
    table_free(&saving);
}

static void add_savings(const Report *report) {
    Table doubts =
        db_table(&report->analysis->db,
                 QUERY("SELECT EXISTS (SELECT * FROM compact_savings WHERE saved_bytes IS NULL) AS lacks_arrays, "
                       "EXISTS (SELECT * FROM classes WHERE header_size = 8) AS is_compact"));
    if (table_row_count(&doubts) > 0 && table_integer(&doubts, 0, "is_compact"))
        document_notice(report->document, "The run had compact headers already.");
    if (table_row_count(&doubts) > 0 && table_integer(&doubts, 0, "lacks_arrays"))
        document_notice(report->document,
                        "Arrays are left out of the saving where --under keeps only some of a line's.");
    table_free(&doubts);
    section_add(
        report, &savings,
        QUERY("SELECT name AS class, objects, bytes, instance_size, compact_size, saved_bytes AS compact_saving "
              "FROM compact_savings JOIN classes ON id = class_id ORDER BY saved_bytes DESC, bytes DESC, id"));
    section_add(report, &total,
                QUERY("SELECT sum(bytes) AS bytes, sum(saved_bytes) AS compact_saving, "
                      "100.0 * sum(saved_bytes) / sum(bytes) AS percent FROM compact_savings"));
}

void report_layout(const Report *report) {
    int64_t class_id = report->subject ? find_class(&report->analysis->db, report->subject) : 0;
    compact_savings_make(report->analysis, class_id);
    if (report->subject)
        add_class(report, class_id);
    else
        add_savings(report);
}
