#include "analyzer/analysis/recount.h"

#include "analyzer/analysis/blame.h"
#include "analyzer/analysis/tally.h"
#include "analyzer/output/progress.h"
#include "analyzer/trace/frames.h"
#include "support/containers.h"

EMBED(recorded_contexts_sql, "analyzer/analysis/queries/recorded_contexts.sql");
EMBED(collection_clocks_sql, "analyzer/analysis/queries/collection_clocks.sql");

#define FIRST_NEW_CONTEXT (UINT64_C(1) << 32)

// What the stacks come to that end at one site, and that the recording charged to one site.
typedef struct {
    uint64_t key;
    Charge charge;
    bool is_mixed;
} Agreement;

// The objects of a context that are charged to one site.
typedef struct {
    uint32_t origin;
    Tally tally;
} Part;

typedef struct {
    uint32_t recorded_origin, unowned_origin, origin;
    bool keeps_origin, loses_totals;
    Part *parts; // growable array, if it is counted again; the first keeps its id
} Recounted;

typedef struct {
    Analysis *analysis;
    Charges *stacks;       // growable array, by id; NULL unless the filter asks about stacks
    Agreement *agreements; // hash map
    Recounted *contexts;   // growable array, by id
    uint64_t *gc_clocks;   // growable array
    uint64_t counted;
} Recount;

static uint64_t agreement_key(uint64_t site, uint64_t recorded_origin) { return site << 32 | recorded_origin; }

static void add_stack(void *context, TraceFrame frame) {
    Recount *recount = context;
    Charges callers = recount->stacks[frame.parent], own = blame_site(recount->analysis, frame.site);
    Charges stack = {charge_of_call(callers.asked, own.asked), charge_of_call(callers.recorded, own.recorded)};
    arrput(recount->stacks, stack);
    if (!own.asked.allocates) return;
    Agreement first = {agreement_key(own.asked.site, stack.recorded.site), stack.asked, false};
    Agreement *agreement = hmgetp_null(recount->agreements, first.key);
    if (agreement)
        agreement->is_mixed |=
            agreement->charge.site != stack.asked.site || agreement->charge.is_under != stack.asked.is_under;
    else
        hmputs(recount->agreements, first);
}

static void read_stacks(Recount *recount) {
    Database *db = &recount->analysis->db;
    arrput(recount->stacks, (Charges){0});
    if (!db->failed && !frames_visit(recount->analysis->trace, 1, UINT64_MAX, add_stack, recount, &db->error))
        db->failed = true;
}

// For a context whose stacks are not known, or do not agree.
static uint32_t likely_origin(Analysis *analysis, const Recounted *context) {
    bool stays = blame_site(analysis, context->recorded_origin).asked.claim >
                 blame_site(analysis, context->unowned_origin).asked.claim;
    return stays ? context->recorded_origin : context->unowned_origin;
}

static Recounted plan_context(Recount *recount, sqlite3_stmt *row) {
    const Filter *filter = &recount->analysis->filter;
    uint32_t origin = (uint32_t)sqlite3_column_int64(row, 2);
    bool is_loading = sqlite3_column_int(row, 4), allocates = sqlite3_column_int(row, 5);
    Recounted context = {origin, (uint32_t)sqlite3_column_int64(row, 3), origin,
                         .keeps_origin = is_loading || !filter->mine_patterns};
    if (!context.keeps_origin) context.origin = likely_origin(recount->analysis, &context);
    if (!allocates) return context;
    uint64_t key = agreement_key((uint64_t)sqlite3_column_int64(row, 1), origin);
    const Agreement *agreement = is_loading || !recount->agreements ? NULL : hmgetp_null(recount->agreements, key);
    bool agrees = agreement && !agreement->is_mixed;
    if (agrees && !context.keeps_origin) context.origin = agreement->charge.site;
    bool is_left_out = agrees && filter->under_pattern && !agreement->charge.is_under;
    bool needs_stacks = !agrees && (filter->under_pattern || !context.keeps_origin);
    context.loses_totals =
        is_left_out || needs_stacks || filter_has_ticks(filter) || recount->analysis->threads_to_count;
    if (context.loses_totals && !is_left_out) arrput(context.parts, (Part){.origin = context.origin});
    return context;
}

// Returns whether any context must be counted again.
static bool plan_contexts(Recount *recount) {
    Database *db = &recount->analysis->db;
    bool any = false;
    sqlite3_stmt *rows = db_query(db, QUERY(recorded_contexts_sql));
    while (db_step(db, rows)) {
        while (arrlen(recount->contexts) < sqlite3_column_int64(rows, 0)) arrput(recount->contexts, (Recounted){0});
        Recounted context = plan_context(recount, rows);
        arrput(recount->contexts, context);
        any |= context.parts != NULL;
    }
    sqlite3_finalize(rows);
    return any;
}

static bool is_counted_again(void *context, uint64_t id) {
    const Recount *recount = context;
    return id < arrlenu(recount->contexts) && recount->contexts[id].parts;
}

static bool is_thread_counted(const int64_t *threads, int64_t thread) {
    return !threads || bsearch(&thread, threads, arrlenu(threads), sizeof thread, compare_int64);
}

static void count_object(void *argument, const TraceObject *object) {
    Recount *recount = argument;
    if (++recount->counted % (1 << 16) == 0) progress_pulse();
    if (!is_thread_counted(recount->analysis->threads_to_count, object->thread)) return;
    Recounted *context = &recount->contexts[object->context];
    Charge charge = object->stack < arrlenu(recount->stacks) ? recount->stacks[object->stack].asked : (Charge){0};
    if (recount->analysis->filter.under_pattern && !charge.is_under) return;
    size_t at = 0;
    while (!context->keeps_origin && at < arrlenu(context->parts) && context->parts[at].origin != charge.site) at++;
    if (at == arrlenu(context->parts)) arrput(context->parts, (Part){.origin = charge.site});
    tally_add(&context->parts[at].tally, object, recount->gc_clocks);
}

static void count_objects(Recount *recount) {
    Analysis *analysis = recount->analysis;
    Database *db = &analysis->db;
    sqlite3_stmt *rows = db_query(db, QUERY(collection_clocks_sql));
    while (db_step(db, rows)) arrput(recount->gc_clocks, (uint64_t)sqlite3_column_int64(rows, 0));
    sqlite3_finalize(rows);
    ObjectVisitor visitor = {(uint64_t)analysis->filter.first_tick, (uint64_t)analysis->filter.last_tick,
                             is_counted_again, count_object, recount};
    db->failed = db->failed || !objects_visit(analysis->trace, visitor, &db->error);
}

static void drop_totals(const Recount *recount) {
    Database *db = &recount->analysis->db;
    sqlite3_stmt *totals = db_prepare(db, "DELETE FROM allocation_totals WHERE context_id = ?");
    sqlite3_stmt *histograms = db_prepare(db, "DELETE FROM histograms WHERE context_id = ?");
    for (uint64_t id = 1; id < arrlenu(recount->contexts); id++) {
        if (!recount->contexts[id].loses_totals) continue;
        DB_EXECUTE(db, totals, datum_int(id));
        DB_EXECUTE(db, histograms, datum_int(id));
    }
    sqlite3_finalize(totals);
    sqlite3_finalize(histograms);
}

static void write_contexts(const Recount *recount) {
    Database *db = &recount->analysis->db;
    sqlite3_stmt *split = db_prepare(db, "INSERT INTO context_splits VALUES (?, ?, ?)");
    sqlite3_stmt *owner = db_prepare(db, "REPLACE INTO context_owners VALUES (?, nullif(?, ?))");
    TallyWriter writer = tally_writer_open(db);
    uint64_t next_id = FIRST_NEW_CONTEXT;
    for (uint64_t id = 1; id < arrlenu(recount->contexts); id++) {
        const Recounted *context = &recount->contexts[id];
        Datum unowned = datum_int(context->unowned_origin);
        if (context->origin != context->recorded_origin)
            DB_EXECUTE(db, owner, datum_int(id), datum_int(context->origin), unowned);
        if (context->parts) tally_write(&writer, id, &context->parts[0].tally);
        for (size_t i = 1; i < arrlenu(context->parts); i++, next_id++) {
            DB_EXECUTE(db, split, datum_int(id), datum_int(context->parts[i].origin), datum_int(next_id));
            DB_EXECUTE(db, owner, datum_int(next_id), datum_int(context->parts[i].origin), unowned);
            tally_write(&writer, next_id, &context->parts[i].tally);
        }
    }
    tally_writer_close(&writer);
    sqlite3_finalize(owner);
    sqlite3_finalize(split);
    db_run(db, "INSERT INTO contexts SELECT part_id, site_id, program_site_id, thread_id, class_id, phase, "
               "coalesce(sibling_id, id) FROM context_splits JOIN contexts ON id = context_id");
}

static void recount_free(Recount *recount) {
    for (size_t id = 0; id < arrlenu(recount->contexts); id++) {
        Part *parts = recount->contexts[id].parts;
        for (size_t i = 0; i < arrlenu(parts); i++) tally_free(&parts[i].tally);
        arrfree(parts);
    }
    arrfree(recount->contexts);
    arrfree(recount->stacks);
    hmfree(recount->agreements);
    arrfree(recount->gc_clocks);
}

void recount_totals(Analysis *analysis) {
    const Filter *filter = &analysis->filter;
    bool asks_about_stacks = filter->mine_patterns || filter->under_pattern;
    if (analysis->is_recounted || !(asks_about_stacks || filter_has_ticks(filter) || analysis->threads_to_count))
        return;
    analysis->is_recounted = true;
    Recount recount = {.analysis = analysis};
    if (asks_about_stacks) read_stacks(&recount);
    if (plan_contexts(&recount)) count_objects(&recount);
    drop_totals(&recount);
    write_contexts(&recount);
    recount_free(&recount);
}
