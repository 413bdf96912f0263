// Where a class's header, fields and padding lie in its instances.
#include "analyzer/reports/reports.h"

#include "support/memory.h"

enum { MARK_WORD_SIZE = 8, LENGTH_SIZE = 4 };

// Returns its id. Of several classes with one name, takes the first that was loaded.
static int64_t find_class(Database *db, const char *pattern) {
    int64_t exact = db_integer(db, "SELECT min(id) FROM classes WHERE name = %Q", pattern);
    if (exact) return exact;
    char *condition = scope_name_condition("name", pattern);
    Table matches = db_table(db, "id name", "SELECT min(id) id, name FROM classes WHERE %s GROUP BY name", condition);
    size_t count = table_row_count(&matches);
    if (count == 0) db_fail(db, "the run loaded no class '%s'; list them with: SELECT name FROM classes", pattern);
    if (count > 1)
        db_fail(db, "'%s' matches %zu classes, such as %s and %s; give the full name", pattern, count,
                table_text(&matches, 0, "name"), table_text(&matches, 1, "name"));
    int64_t id = count ? table_integer(&matches, 0, "id") : 0;
    table_free(&matches);
    free(condition);
    return id;
}

// Makes `parts`: the header's words, the fields of the class and its superclasses, and the gaps that they leave.
static void make_parts(Database *db, int64_t id) {
    db_run(db,
           "CREATE TEMP TABLE parts AS "
           "WITH RECURSIVE this AS (SELECT * FROM classes WHERE id = %lld), "
           "line(id) AS (SELECT id FROM this UNION SELECT super_id FROM classes JOIN line USING (id)), "
           "header(end) AS (SELECT min(header_size) FROM classes WHERE name = 'java.lang.Object'), "
           "used(offset, size, kind, type, name, declared_in) AS ("
           "  SELECT 0, %d, 'header', NULL, 'mark word', NULL "
           "  UNION ALL SELECT %d, end - %d, 'header', NULL, 'class pointer', NULL FROM header "
           "  UNION ALL SELECT end, %d, 'header', 'int', 'length', NULL FROM header, this WHERE element_size "
           "  UNION ALL SELECT header_size, element_size, 'element', substr(name, 1, length(name) - 2), "
           "    '[0], then the others', NULL FROM this WHERE element_size "
           "  UNION ALL SELECT offset, size, 'field', type, f.name, c.name "
           "    FROM line JOIN fields f ON f.class_id = line.id JOIN classes c ON c.id = line.id), "
           "gaps AS (SELECT offset + size start, "
           "  lead(offset, 1, (SELECT instance_size FROM this)) OVER (ORDER BY offset) end FROM used) "
           "SELECT * FROM used UNION ALL SELECT start, end - start, 'padding', NULL, NULL, NULL FROM gaps "
           "WHERE end > start",
           id, MARK_WORD_SIZE, MARK_WORD_SIZE, MARK_WORD_SIZE, LENGTH_SIZE);
}

void report_layout(const Report *report) {
    Database *db = &report->analysis->db;
    int64_t id = find_class(db, report->subject);
    make_parts(db, id);
    totals_make(report->analysis, TOTALS_ALLOCATIONS);
    Section *facts = document_add(report->document, SECTION_RECORD, "class", "Class");
    facts->table = db_table(db, "name loader instance_size:b element_size:b padding:b objects:n bytes:b",
                            "SELECT *, (SELECT coalesce(sum(size), 0) FROM parts WHERE kind = 'padding') padding "
                            "FROM classes, (SELECT coalesce(sum(objects), 0) objects, coalesce(sum(bytes), 0) bytes "
                            "  FROM my_allocations JOIN contexts c ON c.id = context_id WHERE class_id = %lld) "
                            "WHERE id = %lld",
                            id, id);
    Section *parts = document_add(report->document, SECTION_TABLE, "layout", "Layout");
    report->document->main = parts;
    parts->table =
        db_top(db, report->limit, "offset size:n kind type name declared_in:?", "SELECT * FROM parts ORDER BY offset");
}
