#include "analyzer/sizing/prediction.h"

#include "analyzer/output/progress.h"
#include "analyzer/trace/objects.h"
#include "support/containers.h"

#include <inttypes.h>
#include <sys/param.h>

EMBED(collections_sql, "analyzer/sizing/collections.sql");

enum { HEAPS_IN_A_PASS = 4, OBJECTS_IN_A_RUN = 61 };

typedef struct {
    uint64_t clock;
    bool is_forced, is_explicit;
} RecordedCollection;

typedef struct {
    HeapModel *models;
    size_t count;
    RecordedCollection *collections; // growable array
    size_t next_collection;
    uint64_t shown, thread_limit;
} Pass;

static void collect_up_to(Pass *pass, uint64_t now) {
    for (; pass->next_collection < arrlenu(pass->collections); pass->next_collection++) {
        RecordedCollection collection = pass->collections[pass->next_collection];
        if (collection.clock > now) return;
        for (size_t i = 0; collection.is_forced && i < pass->count; i++) {
            pass->models[i].now = collection.clock;
            model_collect(&pass->models[i], collection.is_explicit);
        }
    }
}

// Whatever kept a dead object until it was promoted is taken to do so in any heap.
static bool lingered(const Pass *pass, const TraceObject *object, uint64_t death) {
    uint64_t gc = object->promoted_gc;
    return gc > 0 && gc <= arrlenu(pass->collections) && death < pass->collections[gc - 1].clock;
}

static void show_object(void *context, const TraceObject *object) {
    Pass *pass = context;
    if (++pass->shown % (1 << 16) == 0) progress_pulse();
    uint64_t now = object->birth_bytes - object->size;
    collect_up_to(pass, now);
    uint64_t death = object->fate == FATE_DEAD ? object->birth_bytes + object->lifetime_bytes : UINT64_MAX;
    // Nothing says which way the references ran, so half of the objects count each way.
    bool may_be_held = object->fate == FATE_DEAD && pass->shown / OBJECTS_IN_A_RUN % 2;
    Cohort cohort = {
        .death = death, .size = object->size, .may_be_held = may_be_held, .lingers = lingered(pass, object, death)};
    for (size_t i = 0; i < pass->count; i++) {
        pass->models[i].now = now;
        model_allocate(&pass->models[i], object->thread < pass->thread_limit ? object->thread : 0, cohort);
    }
}

static int64_t integer_from(Analysis *analysis, const char *sql) {
    Table result = db_table(&analysis->db, QUERY(sql));
    int64_t value = table_row_count(&result) ? table_integer(&result, 0, "value") : 0;
    table_free(&result);
    return value;
}

void prediction_run(Analysis *analysis, HeapModel *models, size_t count) {
    Database *db = &analysis->db;
    Pass pass = {models, count,
                 .thread_limit = (uint64_t)integer_from(analysis, "SELECT count(*) + 1 AS value FROM threads")};
    sqlite3_stmt *rows = db_query(db, QUERY(collections_sql));
    while (db_step(db, rows)) {
        RecordedCollection collection = {(uint64_t)sqlite3_column_int64(rows, 0), sqlite3_column_int(rows, 1),
                                         sqlite3_column_int(rows, 2)};
        arrput(pass.collections, collection);
    }
    sqlite3_finalize(rows);
    ObjectVisitor visitor = {.last_tick = INT64_MAX, .visit = show_object, .context = &pass};
    db->failed = db->failed || !objects_visit(analysis->trace, visitor, &db->error);
    collect_up_to(&pass, UINT64_MAX);
    arrfree(pass.collections);
}

const JavaRelease *prediction_release(Analysis *analysis) {
    int64_t feature =
        integer_from(analysis, "SELECT CAST(value AS INTEGER) AS value FROM meta WHERE key = 'java_version'");
    const JavaRelease *release = feature ? release_find(feature) : java_releases;
    if (!release) db_fail(&analysis->db, "the rules of Java %" PRId64 "'s heap need a later Tenure", feature);
    return release ? release : java_releases;
}

// In units of HEAP_ALIGNMENT. `fitting` is 0 until one is found.
typedef struct {
    uint64_t failing, fitting;
} Bounds;

static void narrow(Analysis *analysis, Bounds *bounds) {
    uint64_t span = bounds->fitting ? bounds->fitting - bounds->failing : bounds->failing / 2;
    uint64_t step = MAX(span / (HEAPS_IN_A_PASS + 1), 1), first = bounds->failing + step;
    size_t count = bounds->fitting ? MIN(HEAPS_IN_A_PASS, span - 1) : HEAPS_IN_A_PASS;
    HeapModel models[HEAPS_IN_A_PASS];
    const JavaRelease *release = prediction_release(analysis);
    Error err;
    for (size_t i = 0; i < count; i++) {
        Flags flags = flags_defaults();
        flags.MaxHeapSize = (int64_t)((first + i * step) * HEAP_ALIGNMENT);
        model_create(&models[i], release, &flags, &err); // -Xmx alone contradicts nothing
    }
    prediction_run(analysis, models, count);
    size_t failures = 0;
    while (failures < count && models[failures].outcome.out_of_memory) failures++;
    if (failures < count) bounds->fitting = first + failures * step;
    bounds->failing += failures * step;
    for (size_t i = 0; i < count; i++) model_free(&models[i]);
}

uint64_t prediction_smallest_heap(Analysis *analysis) {
    int64_t peak = integer_from(analysis, "SELECT run_peak_bytes AS value FROM run_totals");
    Bounds bounds = {.failing = (uint64_t)MAX(peak, 0) / HEAP_ALIGNMENT};
    while (!analysis->db.failed && bounds.fitting != bounds.failing + 1) {
        if (bounds.failing >= HEAP_SIZE_LIMIT / HEAP_ALIGNMENT)
            db_fail(&analysis->db, "no heap that Tenure can make holds this run");
        else
            narrow(analysis, &bounds);
    }
    return analysis->db.failed ? 0 : bounds.fitting * HEAP_ALIGNMENT;
}
