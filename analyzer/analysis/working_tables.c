#include "analyzer/analysis/working_tables.h"

#include "analyzer/analysis/recount.h"
#include "support/fatal.h"
#include "support/memory.h"

// What a filter may select by.
enum { BY_TICKS = 1, BY_THREAD = 2, BY_PATTERN = 4, BY_STACK = 8, BY_POOLED_THREAD = 16 };

// clang-format off
// A VIEW runs at each use, and a TABLE once.
#define PLAIN_LIST(X) /* name, kind, the columns of its index */ \
    X(my_filter,      TABLE, NULL) \
    X(my_threads,     TABLE, "id") \
    X(my_classes,     VIEW,  NULL) \
    X(run_totals,     TABLE, NULL) \
    X(scope,          TABLE, "context_id, place") \
    X(places,         TABLE, "place") \
    X(context_splits, TABLE, "context_id, origin_id") \
    X(all_my_objects, VIEW,  NULL) \
    X(my_objects,     VIEW,  NULL) \
    X(my_lock_events, VIEW,  NULL) \
    X(my_gcs,         VIEW,  NULL) \
    X(my_occupancy,   VIEW,  NULL) \
    X(my_spaces,      VIEW,  NULL) \
    X(my_allocations, VIEW,  NULL) \
    X(my_lifetimes,   VIEW,  NULL) \
    X(my_escapes,     VIEW,  NULL) \
    X(my_last_ages,   VIEW,  NULL) \
    X(my_promotions,  VIEW,  NULL) \
    X(my_old_lifetimes, VIEW,  NULL) \
    X(young_limit,    TABLE, NULL) \
    X(my_short_lived, VIEW,  NULL) \
    X(died_soon,      VIEW,  NULL) \
    X(place_totals,   TABLE, "place") \
    X(place_removals, TABLE, "place") \
    X(place_garbage,  TABLE, NULL) \
    X(churners,       TABLE, NULL) \
    X(place_verdicts, TABLE, "place") \
    X(place_locks,    TABLE, NULL) \
    X(blamed_stacks,  TABLE, "stack_id") \
    X(awaited_objects, TABLE, "class_id, context_id") \
    X(my_waits,       TABLE, NULL) \
    X(my_holds,       TABLE, NULL) \
    X(my_resources,   TABLE, NULL) \
    X(resource_sites, TABLE, NULL) \
    X(my_gauges,      TABLE, NULL) \
    X(holder_names,   TABLE, "holder_id") \
    X(root_names,     TABLE, "object_id") \
    X(survival,       TABLE, NULL) \
    X(growth,         TABLE, NULL) \
    X(my_censuses,    TABLE, "id") \
    X(holder_series,  TABLE, "holder_id, census_id") \
    X(holder_growth,  TABLE, "holder_id") \
    X(holder_origins, TABLE, NULL) \
    X(holder_facts,   TABLE, NULL) \
    X(new_places,     TABLE, "place") \
    X(old_places,     TABLE, "place") \
    X(new_totals,     TABLE, NULL) \
    X(old_totals,     TABLE, NULL) \
    X(place_pairs,    VIEW,  NULL)

// Each is a VIEW of the totals, or else a TABLE from the events.
#define TWOFOLD_LIST(X) /* name, the filters that need the events */ \
    X(my_locks,         BY_TICKS | BY_POOLED_THREAD) \
    X(my_timeline,      BY_TICKS | BY_THREAD | BY_STACK) \
    X(my_stacks,        BY_TICKS | BY_PATTERN) \
    X(my_collections,   BY_PATTERN | BY_STACK)
// clang-format on

#define AS_EMBEDDED(name, ...) EMBED(name##_sql, "analyzer/analysis/tables/" #name ".sql");
#define AS_EMBEDDED_TWICE(name, filters) AS_EMBEDDED(name) AS_EMBEDDED(name##_from_events)
PLAIN_LIST(AS_EMBEDDED)
TWOFOLD_LIST(AS_EMBEDDED_TWICE)

typedef struct {
    const char *name, *kind, *sql, *index;
    const char *from_events;
    int needs_events;
} WorkingTable;

#define AS_PLAIN(name, kind, index) {#name, #kind, name##_sql, index, NULL, 0},
#define AS_TWOFOLD(name, filters) {#name, "VIEW", name##_sql, NULL, name##_from_events_sql, filters},
static const WorkingTable working_tables[] = {PLAIN_LIST(AS_PLAIN) TWOFOLD_LIST(AS_TWOFOLD)};

static int selects_by(const Analysis *analysis) {
    const Filter *filter = &analysis->filter;
    bool has_pattern = filter->class_pattern || filter->method_pattern || filter->thread_pattern;
    return (filter_has_ticks(filter) ? BY_TICKS : 0) | (filter->thread_pattern ? BY_THREAD : 0) |
           (has_pattern ? BY_PATTERN : 0) | (filter->under_pattern ? BY_STACK : 0) |
           (analysis->threads_to_count ? BY_POOLED_THREAD : 0);
}

static Query with_filter(const char *sql, const Filter *filter) {
    return QUERY(sql, {":class", datum_text(filter->class_pattern)}, {":method", datum_text(filter->method_pattern)},
                 {":thread", datum_text(filter->thread_pattern)}, {":first_tick", datum_int(filter->first_tick)},
                 {":last_tick", datum_int(filter->last_tick)}, {":unfolded", datum_int(filter->unfolded)},
                 {":under", datum_text(filter->under_pattern)},
                 {":has_mine", datum_int(filter->mine_patterns != NULL)});
}

static void make(Analysis *analysis, const WorkingTable *table) {
    Database *db = &analysis->db;
    if (table->sql == scope_sql) recount_totals(analysis);
    bool reads_events = table->needs_events & selects_by(analysis);
    OWNED_TEXT sql = text_format("CREATE TEMP %s %s AS\n%s", reads_events ? "TABLE" : table->kind, table->name,
                                 reads_events ? table->from_events : table->sql);
    sqlite3_stmt *create = db_query(db, table->sql == my_filter_sql ? with_filter(sql, &analysis->filter) : QUERY(sql));
    db_step(db, create);
    sqlite3_finalize(create);
    if (table->index) db_run(db, "CREATE UNIQUE INDEX temp.%s_key ON %s (%s)", table->name, table->name, table->index);
}

bool working_table_make(void *context, const char *name) {
    for (size_t i = 0; i < COUNT_OF(working_tables); i++) {
        if (sqlite3_stricmp(working_tables[i].name, name) != 0) continue;
        make(context, &working_tables[i]);
        return true;
    }
    return false;
}
