// A snapshot: what holds its heap, or all about one of its objects.
#include "analyzer/reports/object.h"
#include "analyzer/reports/section.h"
#include "support/fatal.h"

#include <inttypes.h>
#include <string.h>

EMBED(heap_holders_sql, "analyzer/reports/queries/heap_holders.sql");
EMBED(heap_classes_sql, "analyzer/reports/queries/heap_classes.sql");
EMBED(heap_duplicates_sql, "analyzer/reports/queries/heap_duplicates.sql");
EMBED(heap_sparse_sql, "analyzer/reports/queries/heap_sparse.sql");
EMBED(heap_object_sql, "analyzer/reports/queries/heap_object.sql");
EMBED(heap_path_sql, "analyzer/reports/queries/heap_path.sql");
EMBED(heap_fields_sql, "analyzer/reports/queries/heap_fields.sql");
EMBED(heap_dominated_sql, "analyzer/reports/queries/heap_dominated.sql");
EMBED(heap_referrers_sql, "analyzer/reports/queries/heap_referrers.sql");

#define TEXT_COLUMN OPTIONAL_COLUMN("text", UNIT_PLAIN)
// Of objects that may dominate each other.
#define RETAINED_COLUMN \
    { .name = "retained", .unit = UNIT_BYTES, .no_sum = true }

static const SectionForm moment = {
    .kind = SECTION_RECORD,
    .name = "snapshot",
    .title = "Snapshot",
    .columns = COLUMNS(PLAIN_COLUMN("place"), PLAIN_COLUMN("tick"), COLUMN("allocated_bytes", UNIT_BYTES),
                       COLUMN("objects", UNIT_COUNT), COLUMN("bytes", UNIT_BYTES)),
};

static const SectionForm holders = {
    .name = "holders",
    .title = "Biggest holders",
    .note = "Look at one with --path ID or --referrers ID.",
    .is_main = true,
    .is_ranked = true,
    .columns =
        COLUMNS(PLAIN_COLUMN("id"), PLAIN_COLUMN("class"), COLUMN("retained", UNIT_BYTES),
                COLUMN("share", UNIT_PERCENT), PLAIN_COLUMN("held_by"), OPTIONAL_COLUMN("mostly_in", UNIT_PLAIN)),
};

static const SectionForm classes = {
    .name = "classes",
    .title = "Classes",
    .is_ranked = true,
    .columns = COLUMNS(PLAIN_COLUMN("class"), COLUMN("objects", UNIT_COUNT), COLUMN("bytes", UNIT_BYTES),
                       COLUMN("share", UNIT_PERCENT)),
};

static const SectionForm duplicates = {
    .name = "duplicates",
    .title = "Duplicate strings",
    .is_ranked = true,
    .columns = COLUMNS(PLAIN_COLUMN("text"), COLUMN("copies", UNIT_COUNT), COLUMN("wasted", UNIT_BYTES),
                       PLAIN_COLUMN("example_id")),
};

static const SectionForm sparse = {
    .name = "collections",
    .title = "Near-empty collections",
    .is_ranked = true,
    .columns = COLUMNS(PLAIN_COLUMN("class"), PLAIN_COLUMN("site"), COLUMN("collections", UNIT_COUNT),
                       COLUMN("used", UNIT_COUNT), COLUMN("slots", UNIT_COUNT), COLUMN("wasted", UNIT_BYTES),
                       PLAIN_COLUMN("example_id")),
};

static const SectionForm facts = {
    .kind = SECTION_RECORD,
    .name = "object",
    .title = "Object",
    .columns =
        COLUMNS(PLAIN_COLUMN("id"), PLAIN_COLUMN("class"), COLUMN("size", UNIT_BYTES), COLUMN("retained", UNIT_BYTES),
                COLUMN("length", UNIT_COUNT), PLAIN_COLUMN("text"), PLAIN_COLUMN("dominator_id"), PLAIN_COLUMN("site"),
                PLAIN_COLUMN("via"), PLAIN_COLUMN("thread"), PLAIN_COLUMN("birth_tick"), PLAIN_COLUMN("fate"),
                COLUMN("remaining_bytes", UNIT_BYTES), PLAIN_COLUMN("collected_gc")),
};

static const SectionForm path = {
    .name = "path",
    .title = "Path from a root",
    .is_main = true,
    .columns = COLUMNS(PLAIN_COLUMN("step"), PLAIN_COLUMN("reference"), PLAIN_COLUMN("id"), PLAIN_COLUMN("class"),
                       RETAINED_COLUMN, TEXT_COLUMN),
};

static const SectionForm fields = {
    .name = "fields",
    .title = "Fields and elements that are not null",
    .is_ranked = true,
    .columns = COLUMNS(PLAIN_COLUMN("field"), OPTIONAL_COLUMN("id", UNIT_PLAIN), OPTIONAL_COLUMN("class", UNIT_PLAIN),
                       RETAINED_COLUMN, PLAIN_COLUMN("value")),
};

static const SectionForm dominated = {
    .name = "dominated",
    .title = "Kept by it alone",
    .is_ranked = true,
    .columns = COLUMNS(PLAIN_COLUMN("id"), PLAIN_COLUMN("class"), COLUMN("retained", UNIT_BYTES), TEXT_COLUMN),
};

static const SectionForm referrers = {
    .name = "referrers",
    .title = "Referrers",
    .is_main = true,
    .is_ranked = true,
    .columns =
        COLUMNS(PLAIN_COLUMN("id"), PLAIN_COLUMN("class"), PLAIN_COLUMN("reference"), RETAINED_COLUMN, TEXT_COLUMN),
};

// Each of these reads the whole snapshot, so only those that will be shown are made.
void report_heap(const Report *report) {
    const struct {
        const SectionForm *form;
        const char *sql;
    } sections[] = {{&moment, "SELECT * FROM heap_moment"},
                    {&holders, heap_holders_sql},
                    {&classes, heap_classes_sql},
                    {&duplicates, heap_duplicates_sql},
                    {&sparse, heap_sparse_sql}};
    bool is_known = false;
    for (size_t i = 0; report->section && i < COUNT_OF(sections); i++)
        is_known |= strcmp(sections[i].form->name, report->section) == 0;
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        if (!is_known || strcmp(sections[i].form->name, report->section) == 0)
            section_add(report, sections[i].form, QUERY(sections[i].sql));
    }
}

static Parameter add_facts(const Report *report) {
    Database *db = &report->analysis->db;
    const Parameter id = {":id", datum_int(object_read_id(db, report->subject))};
    if (table_row_count(section_add(report, &facts, QUERY(heap_object_sql, id))) == 0)
        db_fail(db,
                "no object %" PRId64 " was strongly reachable at this snapshot; 'tenure-analyze object TRACE %" PRId64
                "' tells when it lived",
                id.value.integer, id.value.integer);
    return id;
}

void report_heap_path(const Report *report) {
    const Parameter id = add_facts(report);
    section_add(report, &path, QUERY(heap_path_sql, id, {":ends", datum_int(report->limit.rows)}));
    section_add(report, &fields, QUERY(heap_fields_sql, id));
    section_add(report, &dominated, QUERY(heap_dominated_sql, id));
    object_add_stack(report, id);
}

void report_heap_referrers(const Report *report) {
    const Parameter id = add_facts(report);
    section_add(report, &referrers, QUERY(heap_referrers_sql, id));
}
