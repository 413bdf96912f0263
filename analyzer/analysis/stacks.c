#include "analyzer/analysis/stacks.h"

#include "analyzer/output/progress.h"
#include "analyzer/trace/frames.h"
#include "support/containers.h"

EMBED(stack_sites_sql, "analyzer/analysis/queries/stack_sites.sql");
EMBED(stack_fates_sql, "analyzer/analysis/queries/stack_fates.sql");
EMBED(stack_bytes_sql, "analyzer/analysis/queries/stack_bytes.sql");

enum { SITE_LIMIT = 1 << 24, FEWEST_FRAMES_IN_A_PART = 1 << 17 };

static uint32_t intern(Stacks *stacks, const char *name, bool is_own) {
    shput(stacks->names, name, is_own);
    return (uint32_t)shgeti(stacks->names, name);
}

static void load_sites(Stacks *stacks, Database *db) {
    arrput(stacks->sites, (StackSite){0});
    sqlite3_stmt *rows = db_query(db, QUERY(stack_sites_sql));
    while (db_step(db, rows)) {
        int64_t id = sqlite3_column_int64(rows, 0);
        if (id <= 0 || id >= SITE_LIMIT) continue;
        while (arrlen(stacks->sites) <= id) arrput(stacks->sites, (StackSite){0});
        stacks->sites[id] = (StackSite){intern(stacks, db_column_text(rows, 1), sqlite3_column_int(rows, 4)),
                                        intern(stacks, db_column_text(rows, 2), false), sqlite3_column_int(rows, 3)};
    }
    sqlite3_finalize(rows);
}

static void visit_frames(const Stacks *stacks, uint64_t first, uint64_t end, FrameVisitor *visit, void *context) {
    Database *db = &stacks->analysis->db;
    db->failed = db->failed || !frames_visit(stacks->analysis->trace, first, end, visit, context, &db->error);
}

// A part may start at a root, unless a later frame has its parent before that.
static void note_starts(void *context, TraceFrame frame) {
    uint64_t **starts = context;
    (void)arrpop(*starts);
    while (frame.parent && arrlast(*starts) > frame.parent) (void)arrpop(*starts);
    if (!frame.parent && frame.id - arrlast(*starts) >= FEWEST_FRAMES_IN_A_PART) arrput(*starts, frame.id);
    arrput(*starts, frame.id + 1);
}

static void find_parts(Stacks *stacks) {
    arrput(stacks->part_starts, 1);
    arrput(stacks->part_starts, 1);
    visit_frames(stacks, 1, UINT64_MAX, note_starts, &stacks->part_starts);
}

static int by_frame_id(const void *a, const void *b) {
    uint64_t left = ((const StackSum *)a)->frame_id, right = ((const StackSum *)b)->frame_id;
    return (left > right) - (left < right);
}

// The query gives a stack, its bytes and whether it is folded, and may go on with the other measures.
static void load_sums(Stacks *stacks, Database *db, const char *sql) {
    sqlite3_stmt *rows = db_query(db, QUERY(sql));
    while (db_step(db, rows)) {
        StackSum sum = {(uint64_t)sqlite3_column_int64(rows, 0), {{(uint64_t)sqlite3_column_int64(rows, 1)}}};
        for (int column = 3; column < sqlite3_column_count(rows); column++)
            sum.bytes.of[column - 2] = (uint64_t)sqlite3_column_int64(rows, column);
        if (sum.frame_id >= arrlast(stacks->part_starts)) sum.frame_id = 0;
        if (sqlite3_column_int(rows, 2))
            stack_bytes_add(&stacks->folded_bytes, sum.bytes);
        else
            arrput(stacks->sums, sum);
    }
    sqlite3_finalize(rows);
}

Stacks stacks_open(Analysis *analysis, bool with_all_measures) {
    Stacks stacks = {.analysis = analysis};
    sh_new_strdup(stacks.names);
    intern(&stacks, "", false);
    load_sites(&stacks, &analysis->db);
    find_parts(&stacks);
    load_sums(&stacks, &analysis->db, stack_bytes_sql);
    if (with_all_measures) load_sums(&stacks, &analysis->db, stack_fates_sql);
    if (stacks.sums) qsort(stacks.sums, arrlenu(stacks.sums), sizeof *stacks.sums, by_frame_id);
    return stacks;
}

void stacks_free(Stacks *stacks) {
    arrfree(stacks->frames);
    arrfree(stacks->sites);
    shfree(stacks->names);
    arrfree(stacks->part_starts);
    arrfree(stacks->sums);
}

static void add_frame(void *context, TraceFrame frame) {
    Stacks *stacks = context;
    uint32_t parent = frame.parent ? (uint32_t)(arrlenu(stacks->frames) - (frame.id - frame.parent)) : 0;
    arrput(stacks->frames,
           ((StackFrame){parent, frame.site < arrlenu(stacks->sites) ? (uint32_t)frame.site : 0, {{0}}}));
}

static size_t first_sum_from(const Stacks *stacks, uint64_t frame_id) {
    size_t low = 0, high = arrlenu(stacks->sums);
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (stacks->sums[middle].frame_id < frame_id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool stacks_load_part(Stacks *stacks, size_t part) {
    if (part + 1 >= arrlenu(stacks->part_starts)) return false;
    uint64_t first = stacks->part_starts[part], end = stacks->part_starts[part + 1];
    Database *db = &stacks->analysis->db;
    if (end - first >= UINT32_MAX) db_fail(db, "the trace is damaged: its call stacks never start again");
    arrclear(stacks->frames);
    arrput(stacks->frames, (StackFrame){0});
    visit_frames(stacks, first, end, add_frame, stacks);
    if (db->failed) return false;
    for (size_t i = part ? first_sum_from(stacks, first) : 0, stop = first_sum_from(stacks, end); i < stop; i++) {
        const StackSum *sum = &stacks->sums[i];
        stack_bytes_add(&stacks->frames[sum->frame_id ? sum->frame_id - first + 1 : 0].bytes, sum->bytes);
    }
    progress_pulse();
    return true;
}
