// One object's life.
#include "analyzer/reports/reports.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#define SITE_NAME(id) "(SELECT method || coalesce(':' || line, '') FROM sites WHERE id = " id ")"

// Makes `subject`, a table of that one row of `objects`.
static void find_object(Analysis *analysis, const char *text) {
    char *end = NULL;
    errno = 0;
    int64_t id = strtoll(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end || errno)
        db_fail(&analysis->db, "'%s' is not an object id; find one with: SELECT id FROM objects WHERE class = ...",
                text);
    db_run(&analysis->db, "CREATE TEMP TABLE subject AS SELECT * FROM objects WHERE id = %lld", id);
    if (!db_integer(&analysis->db, "SELECT count(*) FROM subject"))
        db_fail(&analysis->db, "there is no object %" PRId64 "; this trace has 1 to %" PRId64, id,
                analysis_meta(analysis, "objects"));
}

static void add_facts(const Report *report) {
    Section *section = document_add(report->document, SECTION_RECORD, "object", "Object");
    section->table = db_table(
        &report->analysis->db,
        "id class size:b length:n site via thread space in_tlab birth_tick birth_bytes:b fate lifetime_bytes:b "
        "promoted_gc collected_gc escape_state escape_reason escapes_at shared",
        "SELECT s.*, site, via, (SELECT name FROM threads WHERE id = s.thread_id) thread, " SITE_NAME(
            "s.escape_site_id") " escapes_at "
                                "FROM subject s LEFT JOIN origins USING (context_id)");
}

static void add_stack(const Report *report) {
    Section *section = document_add(report->document, SECTION_TABLE, "stack", "Allocated at");
    section->table =
        db_top(&report->analysis->db, report->limit, "method file line",
               "WITH RECURSIVE stack(depth, id, parent_id, site_id) AS ("
               "  SELECT 0, id, parent_id, site_id FROM frames WHERE id = (SELECT stack_id FROM subject) "
               "  UNION ALL SELECT depth + 1, f.id, f.parent_id, f.site_id "
               "  FROM stack CROSS JOIN frames f ON f.id = stack.parent_id WHERE stack.parent_id < stack.id) "
               "SELECT method, file, line FROM stack JOIN sites s ON s.id = site_id ORDER BY depth");
}

static void add_moves(const Report *report) {
    Section *section = document_add(report->document, SECTION_TABLE, "moves", "Moves");
    section->table = db_top(&report->analysis->db, report->limit, "gc_id tick kind from_space to_space age reason",
                            "SELECT * FROM moves CROSS JOIN my_gcs g ON g.id = gc_id "
                            "WHERE object_id = (SELECT id FROM subject) ORDER BY gc_id");
}

static void add_lock_events(const Report *report) {
    Section *section = document_add(report->document, SECTION_TABLE, "lock_events", "Lock events");
    section->table =
        db_top(&report->analysis->db, report->limit, "tick event from_state to_state wait_ticks:n? thread site via:?",
               "SELECT e.*, (SELECT name FROM threads WHERE id = e.thread_id) thread, site, via FROM my_lock_events e "
               "LEFT JOIN origins USING (context_id) "
               "WHERE object_id = (SELECT id FROM subject) AND tick >= (SELECT birth_tick FROM subject) "
               "ORDER BY seq");
}

void report_object(const Report *report) {
    find_object(report->analysis, report->subject);
    totals_make(report->analysis, TOTALS_GCS);
    add_facts(report);
    add_stack(report);
    add_moves(report);
    add_lock_events(report);
}
