#include "analyzer/analysis/totals.h"

#include "support/memory.h"

typedef struct {
    const char *name;
    const char *recorded;    // the recorder's table
    const char *from_events; // the same columns, from my_objects and my_lock_events
} Source;

#define MOVES_OF_MY_OBJECTS(moves) "FROM my_objects o CROSS JOIN " moves " m ON m.object_id = o.id "

// clang-format off
static const Source sources[] = {
    [TOTALS_ALLOCATIONS] = {"my_allocations", "allocation_totals",
        "SELECT context_id, count(*) objects, sum(size) bytes, count(promoted_gc) promoted, "
        "sum(size * (promoted_gc IS NOT NULL)) promoted_bytes, sum(fate IS 'live') live_at_exit, "
        "sum(size * (fate IS 'live')) live_bytes, sum(fate IS 'dead') dead, sum(size * (fate IS 'dead')) dead_bytes, "
        "total(lifetime_bytes) lifetime_sum, max(lifetime_bytes) lifetime_max, "
        "sum(escape_state IS 'none') escape_none, sum(escape_state IS 'arg') escape_arg, "
        "sum(escape_state IS 'global') escape_global, sum(shared IS 1) shared FROM my_objects GROUP BY 1"},
    [TOTALS_LIFETIMES] = {"my_lifetimes", "lifetime_totals",
        "SELECT context_id, bit_length(lifetime_bytes) bucket, count(*) objects, sum(size) bytes "
        "FROM my_objects WHERE fate = 'dead' GROUP BY 1, 2"},
    [TOTALS_ESCAPES] = {"my_escapes", "escape_totals",
        "SELECT context_id, escape_state, escape_reason, escape_site_id, shared, count(*) objects, sum(size) bytes "
        "FROM my_objects WHERE escape_state IS NOT NULL GROUP BY 1, 2, 3, 4, 5"},
    [TOTALS_AGES] = {"my_last_ages", "last_age_totals",
        "SELECT context_id, age, count(*) - lead(count(*), 1, 0) OVER older objects, "
        "sum(size) - lead(sum(size), 1, 0) OVER older bytes " MOVES_OF_MY_OBJECTS("moves")
        "WHERE reason = 'survived' GROUP BY 1, 2 WINDOW older AS (PARTITION BY context_id ORDER BY age)"},
    [TOTALS_PROMOTIONS] = {"my_promotions", "promotion_totals",
        "SELECT context_id, reason, count(*) objects, sum(size) bytes " MOVES_OF_MY_OBJECTS("promotions")
        "WHERE promoted_gc IS NOT NULL GROUP BY 1, 2"},
    [TOTALS_OLD_LIFETIMES] = {"my_old_lifetimes", "old_lifetime_totals",
        "SELECT context_id, (SELECT count(*) FROM gcs g WHERE g.id BETWEEN promoted_gc + 1 AND promoted_gc + 16 "
        "AND g.allocated_bytes < birth_bytes + lifetime_bytes) collections, count(*) objects, sum(size) bytes "
        "FROM my_objects WHERE promoted_gc IS NOT NULL "
        "AND (collected_gc IS NOT NULL OR birth_bytes + lifetime_bytes < (SELECT max(allocated_bytes) FROM gcs)) "
        "GROUP BY 1, 2"},
    [TOTALS_LOCKS] = {"my_locks", "lock_totals",
        "SELECT context_id, event, count(*) events, coalesce(sum(wait_ticks), 0) wait_ticks, "
        "coalesce(max(wait_ticks), 0) max_wait_ticks FROM my_lock_events GROUP BY 1, 2"},
    // Objects are first grouped by the steps in which they were born and died.
    [TOTALS_TIMELINE] = {"my_timeline", "timeline",
        "WITH steps AS (SELECT clock FROM timeline WHERE context_id = 0), "
        "spans AS (SELECT context_id, (birth_bytes + step - 1) / step * step born, "
        "(birth_bytes + lifetime_bytes) / step * step died, sum(size) bytes "
        "FROM (SELECT min(clock) step FROM steps) CROSS JOIN my_objects "
        "WHERE died IS NULL OR died >= born GROUP BY 1, 2, 3) "
        "SELECT context_id, clock, sum(bytes * (clock >= born AND clock <= coalesce(died, clock))) live_bytes "
        "FROM spans CROSS JOIN steps GROUP BY 1, 2"},
    [TOTALS_STACKS] = {"my_stacks", "stack_totals",
        "SELECT stack_id, phase, count(*) objects, sum(size) bytes "
        "FROM my_objects o CROSS JOIN contexts c ON c.id = o.context_id GROUP BY 1, 2"},
    [TOTALS_GCS] = {"my_gcs", "gcs", NULL},
    [TOTALS_OCCUPANCY] = {"my_occupancy", "occupancy", NULL},
};
// clang-format on

static void bit_length(sqlite3_context *context, int count, sqlite3_value **arguments) {
    (void)count;
    int64_t value = sqlite3_value_int64(arguments[0]);
    sqlite3_result_int(context, value > 0 ? 64 - __builtin_clzll((uint64_t)value) : 0);
}

// The unary plus keeps SQLite from scanning the events once for each context.
static void make_event_views(Analysis *analysis) {
    const Filter *filter = &analysis->filter;
    const char *in_scope = filter_has_patterns(filter) ? "+context_id IN (SELECT context_id FROM scope)" : "1";
    sqlite3_create_function(analysis->db.handle, "bit_length", 1, SQLITE_UTF8 | SQLITE_DETERMINISTIC, NULL, bit_length,
                            NULL, NULL);
    db_run(&analysis->db,
           "CREATE TEMP VIEW my_objects AS SELECT * FROM objects WHERE birth_tick BETWEEN %lld AND %lld AND %s;"
           "CREATE TEMP VIEW my_lock_events AS SELECT * FROM lock_events WHERE tick BETWEEN %lld AND %lld AND %s",
           filter->first_tick, filter->last_tick, in_scope, filter->first_tick, filter->last_tick, in_scope);
}

static void make_by_context(Analysis *analysis, const Source *source) {
    bool threads_merged = source == &sources[TOTALS_TIMELINE];
    if (filter_has_ticks(&analysis->filter) || (threads_merged && analysis->filter.thread_pattern))
        db_run(&analysis->db, "CREATE TEMP TABLE %s AS SELECT * FROM (%s) JOIN scope USING (context_id)", source->name,
               source->from_events);
    else
        db_run(&analysis->db, "CREATE TEMP VIEW %s AS SELECT * FROM %s JOIN scope USING (context_id)", source->name,
               source->recorded);
}

static void make_by_stack(Analysis *analysis, const Source *source) {
    if (filter_has_ticks(&analysis->filter) || filter_has_patterns(&analysis->filter))
        db_run(&analysis->db, "CREATE TEMP VIEW %s AS %s", source->name, source->from_events);
    else
        db_run(&analysis->db, "CREATE TEMP VIEW %s AS SELECT * FROM %s", source->name, source->recorded);
}

static void make_by_tick(Analysis *analysis, const Source *source) {
    db_run(&analysis->db, "CREATE TEMP VIEW %s AS SELECT * FROM %s WHERE tick BETWEEN %lld AND %lld", source->name,
           source->recorded, analysis->filter.first_tick, analysis->filter.last_tick);
}

void totals_make(Analysis *analysis, Totals totals) {
    uint32_t bit = UINT32_C(1) << totals;
    if (analysis->tables_made & bit) return;
    if (analysis->tables_made == 0) {
        scope_make(analysis);
        make_event_views(analysis);
    }
    analysis->tables_made |= bit;
    if (totals == TOTALS_GCS || totals == TOTALS_OCCUPANCY)
        make_by_tick(analysis, &sources[totals]);
    else if (totals == TOTALS_STACKS)
        make_by_stack(analysis, &sources[totals]);
    else
        make_by_context(analysis, &sources[totals]);
}

int64_t totals_sum(Analysis *analysis, const char *column) {
    totals_make(analysis, TOTALS_ALLOCATIONS);
    return db_integer(&analysis->db, "SELECT sum(%s) FROM my_allocations", column);
}

int64_t totals_peak_live_bytes(Analysis *analysis) {
    return db_integer(&analysis->db, "SELECT max(live_bytes) FROM timeline WHERE context_id = 0");
}

void totals_make_survival(Analysis *analysis) {
    totals_make(analysis, TOTALS_AGES);
    db_run(&analysis->db,
           "CREATE TEMP TABLE IF NOT EXISTS survival AS "
           "WITH RECURSIVE ages(age) AS (SELECT 1 UNION ALL SELECT age + 1 FROM ages WHERE age < 15), "
           "ends AS (SELECT age last, sum(objects) objects, sum(bytes) bytes FROM my_last_ages GROUP BY age) "
           "SELECT age, sum(objects) objects, sum(bytes) bytes FROM ages JOIN ends ON age <= last GROUP BY age");
}

void totals_make_lock_places(Analysis *analysis) {
    totals_make(analysis, TOTALS_LOCKS);
    db_run(&analysis->db,
           "CREATE TEMP TABLE IF NOT EXISTS lock_places AS "
           "WITH marked AS (SELECT l.*, event = 'park' AND k.name GLOB 'java.util.concurrent.locks.*Lock*' IS 1 queued "
           "FROM my_locks l JOIN contexts c ON c.id = l.context_id LEFT JOIN classes k ON k.id = c.class_id) "
           "SELECT place, sum(events * (event = 'enter')) enters, sum(events * (event = 'block' OR queued)) blocks, "
           "sum(wait_ticks * (event = 'enter' OR queued)) blocked_ticks, "
           "max(max_wait_ticks * (event = 'enter' OR queued)) max_blocked_ticks, "
           "sum(events * (event = 'wait')) waits, sum(events * (event = 'park')) parks, "
           "sum(wait_ticks * (event IN ('wait', 'park') AND NOT queued)) idle_ticks, "
           "sum(events * (event = 'inflate')) inflations, sum(events * (event = 'revoke')) revocations "
           "FROM marked GROUP BY place");
}
