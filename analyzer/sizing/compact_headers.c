#include "analyzer/sizing/compact_headers.h"

#include "analyzer/output/progress.h"
#include "analyzer/trace/objects.h"
#include "support/containers.h"
#include "support/memory.h"
#include "vm/sizing/packer.h"

#include <sys/param.h>

EMBED(class_totals_sql, "analyzer/sizing/class_totals.sql");
EMBED(inherited_fields_sql, "analyzer/sizing/inherited_fields.sql");
EMBED(array_contexts_sql, "analyzer/sizing/array_contexts.sql");

enum { COMPACT_HEADER = 8, COMPACT_ARRAY_HEADER = 12, ALIGNMENT = 8 };

// ---- Instances

typedef struct {
    int64_t owner;
    uint32_t offset, size; // as recorded
    bool is_reference;
} RecordedField;

typedef struct {
    Packer packer;
    RecordedField *group; // growable array: fields of one class with no padding between them, yet to be placed
    bool ends_with_reference;
} Repacking;

static void place(Repacking *repacking, RecordedField field) {
    uint32_t offset = packer_place(&repacking->packer, field.size);
    if (offset + field.size == repacking->packer.end) repacking->ends_with_reference = field.is_reference;
}

static void place_references(Repacking *repacking) {
    for (ptrdiff_t i = 0; i < arrlen(repacking->group); i++)
        if (repacking->group[i].is_reference) place(repacking, repacking->group[i]);
}

static void place_primitives(Repacking *repacking) {
    for (uint32_t size = LARGEST_FIELD; size > 0; size /= 2) {
        for (ptrdiff_t i = 0; i < arrlen(repacking->group); i++)
            if (!repacking->group[i].is_reference && repacking->group[i].size == size)
                place(repacking, repacking->group[i]);
    }
}

static void place_group(Repacking *repacking, bool references_first) {
    if (references_first) place_references(repacking);
    place_primitives(repacking);
    if (!references_first) place_references(repacking);
    arrclear(repacking->group);
}

// A trace does not say which fields are @Contended, but nothing else leaves such gaps.
static uint32_t paddings_between(uint32_t end, uint32_t next) {
    return next > end ? (next - end) / CONTENDED_PADDING : 0;
}

static int64_t compact_instance_size(Database *db, int64_t class_id, uint32_t recorded_size) {
    Repacking repacking = {.packer = {.end = COMPACT_HEADER, .fills_holes = true}};
    uint32_t recorded_end = 0;
    int64_t owner = 0;
    bool references_first = false;
    sqlite3_stmt *rows = db_query(db, QUERY(inherited_fields_sql, {":class_id", datum_int(class_id)}));
    while (db_step(db, rows)) {
        RecordedField field = {sqlite3_column_int64(rows, 0), (uint32_t)sqlite3_column_int(rows, 1),
                               (uint32_t)sqlite3_column_int(rows, 2), sqlite3_column_int(rows, 3)};
        uint32_t paddings = paddings_between(recorded_end, field.offset);
        if (paddings > 0 || field.owner != owner) {
            place_group(&repacking, references_first);
            references_first = field.owner != owner && repacking.ends_with_reference;
        }
        while (paddings-- > 0) packer_pad(&repacking.packer);
        arrput(repacking.group, field);
        owner = field.owner;
        recorded_end = MAX(recorded_end, field.offset + field.size);
    }
    sqlite3_finalize(rows);
    place_group(&repacking, references_first);
    arrfree(repacking.group);
    arrfree(repacking.packer.holes);
    return (int64_t)align_up(repacking.packer.end + paddings_between(recorded_end, recorded_size) * CONTENDED_PADDING,
                             ALIGNMENT);
}

// ---- Arrays, whose saving depends on each one's length

typedef struct {
    uint64_t key; // the context
    int64_t class_id;
    uint64_t element_size;
} ArrayContext;

typedef struct {
    int64_t key; // the class
    int64_t objects, saved_bytes;
} ArraySaving;

typedef struct {
    ArrayContext *contexts; // hash maps
    ArraySaving *savings;
    uint64_t counted;
} ArrayCount;

static bool makes_arrays(void *argument, uint64_t context) {
    ArrayCount *count = argument;
    return hmgetp_null(count->contexts, context) != NULL;
}

static void count_array(void *argument, const TraceObject *array) {
    ArrayCount *count = argument;
    if (++count->counted % (1 << 16) == 0) progress_pulse();
    const ArrayContext *context = hmgetp(count->contexts, array->context);
    ArraySaving *saving = hmgetp(count->savings, context->class_id);
    saving->objects++;
    saving->saved_bytes +=
        (int64_t)(array->size -
                  align_up(COMPACT_ARRAY_HEADER + (uint64_t)array->length * context->element_size, ALIGNMENT));
}

static ArraySaving *count_arrays(Analysis *analysis, int64_t class_id) {
    Database *db = &analysis->db;
    ArrayCount count = {0};
    sqlite3_stmt *rows = db_query(db, QUERY(array_contexts_sql, {":class_id", datum_id(class_id)}));
    while (db_step(db, rows)) {
        ArrayContext context = {(uint64_t)sqlite3_column_int64(rows, 0), sqlite3_column_int64(rows, 1),
                                (uint64_t)sqlite3_column_int64(rows, 2)};
        hmputs(count.contexts, context);
        hmputs(count.savings, (ArraySaving){.key = context.class_id});
    }
    sqlite3_finalize(rows);
    ObjectVisitor visitor = {(uint64_t)analysis->filter.first_tick, (uint64_t)analysis->filter.last_tick, makes_arrays,
                             count_array, &count};
    if (count.contexts) db->failed = db->failed || !objects_visit(analysis->trace, visitor, &db->error);
    hmfree(count.contexts);
    return count.savings;
}

void compact_savings_make(Analysis *analysis, int64_t class_id) {
    Database *db = &analysis->db;
    Table classes = db_table(db, QUERY(class_totals_sql, {":class_id", datum_id(class_id)}));
    ArraySaving *arrays = count_arrays(analysis, class_id);
    db_run(
        db,
        "CREATE TEMP TABLE compact_savings(class_id INTEGER PRIMARY KEY, objects, bytes, compact_size, saved_bytes)");
    sqlite3_stmt *insert = db_prepare(db, "INSERT INTO compact_savings VALUES (?, ?, ?, ?, ?)");
    for (size_t row = 0; row < table_row_count(&classes); row++) {
        int64_t id = table_integer(&classes, row, "id"), objects = table_integer(&classes, row, "objects");
        int64_t size = table_integer(&classes, row, "instance_size");
        int64_t compact_size = size ? compact_instance_size(db, id, (uint32_t)size) : 0;
        ArraySaving counted = hmgets(arrays, id);
        // The count differs if --under keeps only some of a context's arrays.
        Datum saved = size                         ? datum_int(objects * (size - compact_size))
                      : counted.objects == objects ? datum_int(counted.saved_bytes)
                                                   : datum_null();
        DB_EXECUTE(db, insert, datum_int(id), datum_int(objects), *table_value(&classes, row, "bytes"),
                   datum_id(compact_size), saved);
    }
    sqlite3_finalize(insert);
    hmfree(arrays);
    table_free(&classes);
}
