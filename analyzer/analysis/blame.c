#include "analyzer/analysis/blame.h"

#include "analyzer/trace/frames.h"
#include "support/containers.h"

#include <fnmatch.h>

EMBED(site_claims_sql, "analyzer/analysis/queries/site_claims.sql");

enum { SITE_LIMIT = 1 << 24, RECENT_STACKS = 1 << 16 };

typedef struct {
    uint64_t stack;
    Charge charge;
} KnownStack;

typedef struct Blame {
    Charges *sites; // growable array, by id; NULL until it is needed
    KnownStack recent[RECENT_STACKS];
} Blame;

static Charges unclaimed(uint64_t site) {
    Charge charge = {.site = site < SITE_LIMIT ? (uint32_t)site : 0};
    return (Charges){charge, charge};
}

static void load_sites(Analysis *analysis) {
    arrput(analysis->blame->sites, unclaimed(0));
    sqlite3_stmt *rows = db_query(&analysis->db, QUERY(site_claims_sql));
    while (db_step(&analysis->db, rows)) {
        int64_t id = sqlite3_column_int64(rows, 0);
        if (id <= 0 || id >= SITE_LIMIT) continue;
        for (int64_t next = arrlen(analysis->blame->sites); next <= id; next++)
            arrput(analysis->blame->sites, unclaimed((uint64_t)next));
        Charges *charges = &analysis->blame->sites[id];
        charges->asked.claim = (uint32_t)sqlite3_column_int(rows, 1) & 3;
        charges->recorded.claim = (uint32_t)sqlite3_column_int(rows, 2) & 3;
        charges->asked.is_under = sqlite3_column_int(rows, 3) != 0;
        charges->asked.allocates = sqlite3_column_int(rows, 4) != 0;
    }
    sqlite3_finalize(rows);
}

Charges blame_site(Analysis *analysis, uint64_t site) {
    if (!analysis->blame->sites) load_sites(analysis);
    return site < arrlenu(analysis->blame->sites) ? analysis->blame->sites[site] : unclaimed(site);
}

// Its site is 0 if there is no such stack.
static Charge charge_of_stack(sqlite3_context *context, sqlite3_value *stack) {
    Analysis *analysis = sqlite3_user_data(context);
    uint64_t id = (uint64_t)sqlite3_value_int64(stack);
    KnownStack *recent = analysis->blame->recent;
    if (recent[id % RECENT_STACKS].stack == id) return recent[id % RECENT_STACKS].charge;
    Charge charge = {0};
    Error err;
    for (TraceFrame frame = {.parent = id}; frame.parent;) {

        if (!frames_find(analysis->trace, frame.parent, &frame, &err)) {
            sqlite3_result_error(context, err.message, -1);
            return (Charge){0};
        }
        Charge caller = blame_site(analysis, frame.site).asked;
        charge = charge.site ? charge_of_call(caller, charge) : caller;
    }
    recent[id % RECENT_STACKS] = (KnownStack){id, charge};
    return charge;
}

static void own_site(sqlite3_context *context, int count, sqlite3_value **arguments) {
    (void)count;
    Charge charge = charge_of_stack(context, arguments[0]);
    if (charge.site) sqlite3_result_int(context, charge.site);
}

static void is_under(sqlite3_context *context, int count, sqlite3_value **arguments) {
    (void)count;
    const Analysis *analysis = sqlite3_user_data(context);
    Charge charge =
        analysis->filter.under_pattern ? charge_of_stack(context, arguments[0]) : (Charge){.site = 1, .is_under = true};
    if (charge.site) sqlite3_result_int(context, charge.is_under);
}

// As in my_filter.sql. A package or a class also stands for all that is in it.
static bool matches_class(const char *pattern, const char *name) {
    OWNED_TEXT dotted = text_format(".%s.", name);
    OWNED_TEXT glob = text_format("*[.$]%s[.$]*", pattern);
    return fnmatch(glob, dotted, FNM_NOESCAPE) == 0;
}

static void is_mine(sqlite3_context *context, int count, sqlite3_value **arguments) {
    (void)count;
    const Filter *filter = &((const Analysis *)sqlite3_user_data(context))->filter;
    const char *name = (const char *)sqlite3_value_text(arguments[0]);
    bool matches = false;
    for (size_t i = 0; name && i < arrlenu(filter->mine_patterns); i++)
        matches |= matches_class(filter->mine_patterns[i], name);
    sqlite3_result_int(context, matches);
}

void blame_free(Analysis *analysis) {
    arrfree(analysis->blame->sites);
    free(analysis->blame);
}

void blame_add_functions(Analysis *analysis) {
    analysis->blame = NEW(Blame);
    enum { PURE = SQLITE_UTF8 | SQLITE_DETERMINISTIC };
    sqlite3 *db = analysis->db.handle;
    sqlite3_create_function(db, "own_site", 1, PURE, analysis, own_site, NULL, NULL);
    sqlite3_create_function(db, "is_under", 1, PURE, analysis, is_under, NULL, NULL);
    sqlite3_create_function(db, "is_mine", 1, PURE, analysis, is_mine, NULL, NULL);
}
