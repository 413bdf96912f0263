#include "analyzer/analysis/stacks.h"

#include "analyzer/analysis/totals.h"
#include "schemas/support/containers.h"

typedef struct {
    int64_t key;
    uint32_t value;
} SiteIndex;

static uint32_t intern(Stacks *stacks, const char *name) {
    shput(stacks->names, name, true);
    return (uint32_t)shgeti(stacks->names, name);
}

static SiteIndex *load_sites(Database *db, Stacks *stacks) {
    SiteIndex *index = NULL;
    sqlite3_stmt *rows = db_prepare(db, "SELECT id, method, class FROM sites");
    while (db_step(db, rows)) {
        int64_t id = sqlite3_column_int64(rows, 0);
        StackSite site = {intern(stacks, db_column_text(rows, 1)), intern(stacks, db_column_text(rows, 2))};
        hmput(index, id, (uint32_t)arrlenu(stacks->sites));
        arrput(stacks->sites, site);
    }
    sqlite3_finalize(rows);
    return index;
}

static void load_frames(Database *db, Stacks *stacks) {
    SiteIndex *index = load_sites(db, stacks);
    sqlite3_stmt *rows = db_prepare(db, "SELECT id, parent_id, site_id FROM frames ORDER BY id");
    while (db_step(db, rows)) {
        int64_t id = sqlite3_column_int64(rows, 0);
        int64_t parent = sqlite3_column_int64(rows, 1);
        int64_t site = sqlite3_column_int64(rows, 2);
        if (id != arrlen(stacks->frames) || id > UINT32_MAX || parent < 0 || parent >= id)
            db_fail(db, "the trace is damaged: its call stacks are not a tree");
        StackFrame frame = {db->failed ? 0 : (uint32_t)parent, hmget(index, site), 0};
        arrput(stacks->frames, frame);
    }
    sqlite3_finalize(rows);
    hmfree(index);
}

Stacks stacks_load(Analysis *analysis) {
    Database *db = &analysis->db;
    Stacks stacks = {0};
    sh_new_strdup(stacks.names);
    intern(&stacks, "");
    arrput(stacks.sites, (StackSite){0});
    arrput(stacks.frames, (StackFrame){0});
    load_frames(db, &stacks);
    totals_make(analysis, TOTALS_STACKS);
    sqlite3_stmt *rows = db_prepare(db, "SELECT stack_id, bytes, phase IS NOT 'program' FROM my_stacks");
    while (db_step(db, rows)) {
        uint64_t frame = (uint64_t)sqlite3_column_int64(rows, 0);
        uint64_t bytes = (uint64_t)sqlite3_column_int64(rows, 1);
        if (sqlite3_column_int(rows, 2) && !analysis->filter.unfolded)
            stacks.folded_bytes += bytes;
        else
            stacks.frames[frame < arrlenu(stacks.frames) ? frame : 0].bytes += bytes;
    }
    sqlite3_finalize(rows);
    return stacks;
}

void stacks_free(Stacks *stacks) {
    arrfree(stacks->frames);
    arrfree(stacks->sites);
    shfree(stacks->names);
}
