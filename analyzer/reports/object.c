// One object's life.
#include "analyzer/reports/object.h"

#include "analyzer/reports/section.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

EMBED(object_facts_sql, "analyzer/reports/queries/object_facts.sql");
EMBED(object_stack_sql, "analyzer/reports/queries/object_stack.sql");
EMBED(object_moves_sql, "analyzer/reports/queries/object_moves.sql");
EMBED(object_lock_events_sql, "analyzer/reports/queries/object_lock_events.sql");

static const SectionForm facts = {
    .kind = SECTION_RECORD,
    .name = "object",
    .title = "Object",
    .columns = COLUMNS(PLAIN_COLUMN("id"), PLAIN_COLUMN("class"), COLUMN("size", UNIT_BYTES),
                       COLUMN("length", UNIT_COUNT), PLAIN_COLUMN("site"), PLAIN_COLUMN("via"), PLAIN_COLUMN("thread"),
                       PLAIN_COLUMN("space"), PLAIN_COLUMN("in_tlab"), PLAIN_COLUMN("birth_tick"),
                       COLUMN("birth_bytes", UNIT_BYTES), PLAIN_COLUMN("fate"), COLUMN("lifetime_bytes", UNIT_BYTES),
                       PLAIN_COLUMN("promoted_gc"), PLAIN_COLUMN("collected_gc"), PLAIN_COLUMN("escape_state"),
                       PLAIN_COLUMN("escape_reason"), PLAIN_COLUMN("escapes_at"), PLAIN_COLUMN("shared")),
};

static const SectionForm stack = {
    .name = "stack",
    .title = "Allocated at",
    .is_ranked = true,
    .columns = COLUMNS(PLAIN_COLUMN("method"), PLAIN_COLUMN("file"), PLAIN_COLUMN("line")),
};

static const SectionForm moves = {
    .name = "moves",
    .title = "Moves",
    .is_ranked = true,
    .columns = COLUMNS(PLAIN_COLUMN("gc_id"), PLAIN_COLUMN("tick"), PLAIN_COLUMN("kind"), PLAIN_COLUMN("from_space"),
                       PLAIN_COLUMN("to_space"), PLAIN_COLUMN("age"), PLAIN_COLUMN("reason")),
};

static const SectionForm lock_events = {
    .name = "lock_events",
    .title = "Lock events",
    .is_ranked = true,
    .columns = COLUMNS(PLAIN_COLUMN("tick"), PLAIN_COLUMN("event"), PLAIN_COLUMN("from_state"),
                       PLAIN_COLUMN("to_state"), OPTIONAL_COLUMN("wait_ticks", UNIT_COUNT), PLAIN_COLUMN("thread"),
                       PLAIN_COLUMN("site"), OPTIONAL_COLUMN("via", UNIT_PLAIN)),
};

int64_t object_read_id(Database *db, const char *text) {
    char *end = NULL;
    errno = 0;
    int64_t id = strtoll(text, &end, 10);
    if (!isdigit((unsigned char)*text) || *end || errno)
        db_fail(db, "'%s' is not an object id; find one with: SELECT id FROM objects WHERE class = ...", text);
    return id;
}

void object_add_stack(const Report *report, Parameter id) { section_add(report, &stack, QUERY(object_stack_sql, id)); }

void report_object(const Report *report) {
    Database *db = &report->analysis->db;
    Parameter id = {":id", datum_int(object_read_id(db, report->subject))};
    if (table_row_count(section_add(report, &facts, QUERY(object_facts_sql, id))) == 0)
        db_fail(db, "there is no object %" PRId64 "; this trace has 1 to %" PRId64, id.value.integer,
                analysis_meta(report->analysis, "objects"));
    object_add_stack(report, id);
    section_add(report, &moves, QUERY(object_moves_sql, id));
    section_add(report, &lock_events, QUERY(object_lock_events_sql, id));
}
