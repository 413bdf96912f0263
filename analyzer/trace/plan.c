// A plan is a text with two letters for each constraint in use: what it narrows, and how it compares.
#include "analyzer/trace/plan.h"

#include "support/containers.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <xxhash.h>

typedef enum { UNUSABLE = 0, EQUAL = '=', ANY_OF = 'i', AT_LEAST = '>', AT_MOST = '<' } Comparison;

static bool narrows_contexts(Narrows narrows) { return narrows >= NARROWS_CONTEXT; }

static Comparison comparison_of(sqlite3_index_info *info, int constraint, Narrows narrows) {
    if (narrows == NARROWS_NOTHING || !info->aConstraint[constraint].usable) return UNUSABLE;
    int op = info->aConstraint[constraint].op;
    if (narrows_contexts(narrows)) {
        if (op != SQLITE_INDEX_CONSTRAINT_EQ) return UNUSABLE;
        if (sqlite3_stricmp(sqlite3_vtab_collation(info, constraint), "BINARY") != 0) return UNUSABLE;
        if (sqlite3_vtab_in(info, constraint, 1)) return ANY_OF;
        // A column of `(class, size) IN (SELECT ...)` looks like an equality, and hides its collation.
        sqlite3_value *constant = NULL;
        return narrows != NARROWS_CLASS || sqlite3_vtab_rhs_value(info, constraint, &constant) == SQLITE_OK ? EQUAL
                                                                                                            : UNUSABLE;
    }
    if (op == SQLITE_INDEX_CONSTRAINT_EQ) return EQUAL;
    if (op == SQLITE_INDEX_CONSTRAINT_GT || op == SQLITE_INDEX_CONSTRAINT_GE) return AT_LEAST;
    return op == SQLITE_INDEX_CONSTRAINT_LT || op == SQLITE_INDEX_CONSTRAINT_LE ? AT_MOST : UNUSABLE;
}

static bool is_scan_order(const TableLayout *table, const sqlite3_index_info *info) {
    if (info->nOrderBy != 1 || info->aOrderBy[0].desc || info->aOrderBy[0].iColumn < 0) return false;
    const ColumnLayout *column = &table->columns[info->aOrderBy[0].iColumn];
    return column->origin == ROW_NUMBER || column->narrows == NARROWS_TIME || column->narrows == NARROWS_CLOCK;
}

// The costs steer joins: only a look-up by id is cheap enough to repeat for each row of another table.
static void account_for(Narrows narrows, Comparison comparison, double *rows, double *cost) {
    if (comparison == EQUAL && (narrows == NARROWS_KEY || narrows == NARROWS_OBJECT)) {
        *rows = fmin(*rows, narrows == NARROWS_KEY ? 1 : 10);
        *cost = fmin(*cost, narrows == NARROWS_KEY ? 20 : 200);
    } else if (narrows_contexts(narrows)) {
        *rows /= 8;
        *cost *= 0.7;
    } else {
        *rows /= comparison == EQUAL ? 64 : 3;
        *cost /= comparison == EQUAL ? 64 : 3;
    }
}

int plan_choose(const Source *source, const TableLayout *table, sqlite3_index_info *info) {
    char *plan = sqlite3_malloc(2 * info->nConstraint + 1);
    if (!plan) return SQLITE_NOMEM;
    // SQLite takes a plain table for a million rows. Measured against that, no stream may seem cheap to scan again.
    double rows = fmax((double)chunk_reader_rows(&source->reader, table->stream), 1e7), cost = 3 * rows;
    int used = 0;
    for (int i = 0; i < info->nConstraint; i++) {
        int column = info->aConstraint[i].iColumn;
        Narrows narrows = column < 0 ? NARROWS_NOTHING : table->columns[column].narrows;
        Comparison comparison = comparison_of(info, i, narrows);
        if (comparison == UNUSABLE) continue;
        plan[2 * used] = (char)('a' + narrows);
        plan[2 * used + 1] = (char)comparison;
        info->aConstraintUsage[i].argvIndex = ++used;
        account_for(narrows, comparison, &rows, &cost);
    }
    plan[2 * used] = '\0';
    info->idxStr = plan;
    info->needToFreeIdxStr = 1;
    info->estimatedRows = (int64_t)fmax(rows, 1);
    info->estimatedCost = fmax(cost, 10);
    info->orderByConsumed = is_scan_order(table, info);
    return SQLITE_OK;
}

// The whole numbers on either side of a value, within what ids and clocks can be. False if it is not a number.
static bool enclose(sqlite3_value *value, Range *range) {
    int type = sqlite3_value_numeric_type(value);
    if (type != SQLITE_INTEGER && type != SQLITE_FLOAT) return false;
    int64_t whole = sqlite3_value_int64(value); // cuts the fraction off, and saturates
    range->low = range->high = whole < 0 ? 0 : (uint64_t)whole;
    if (type == SQLITE_FLOAT && range->high < INT64_MAX) range->high++;
    return true;
}

static void narrow_range(ScanFilter *filter, Narrows narrows, Comparison comparison, sqlite3_value *value) {
    Range *range = narrows == NARROWS_KEY     ? &filter->key
                   : narrows == NARROWS_TIME  ? &filter->time
                   : narrows == NARROWS_CLOCK ? &filter->clock
                                              : &filter->object;
    Range given;
    if (!enclose(value, &given)) {
        bool matches_nothing = comparison == EQUAL || sqlite3_value_type(value) == SQLITE_NULL;
        if (matches_nothing) filter->key = (Range){1, 0};
        return;
    }
    if (comparison != AT_MOST && given.low > range->low) range->low = given.low;
    if (comparison != AT_LEAST && given.high < range->high) range->high = given.high;
}

// What the values of a constraint may be equal to, as a hash set. SQLite checks each row again, so it may hold more.
typedef struct {
    uint64_t key;
} Wanted;

// SQLite does not tell the collation of `IN (SELECT ...)`, so names that any of its own holds equal hash alike.
static uint64_t name_key(const char *name) {
    char folded[256];
    size_t length = strnlen(name, sizeof folded);
    while (length > 0 && name[length - 1] == ' ') length--;
    for (size_t i = 0; i < length; i++) folded[i] = (char)(isascii(name[i]) ? tolower(name[i]) : name[i]);
    return XXH3_64bits(folded, length);
}

// Returns false if it cannot tell what the value is equal to: a number may be, to many names.
static bool add_wanted(Wanted **wanted, Narrows narrows, sqlite3_value *value) {
    int type = sqlite3_value_type(value);
    Range number;
    if (narrows != NARROWS_CLASS) {
        if (enclose(value, &number)) hmputs(*wanted, (Wanted){number.low});
    } else if (type == SQLITE_TEXT) {
        hmputs(*wanted, (Wanted){name_key((const char *)sqlite3_value_text(value))});
    }
    return narrows != NARROWS_CLASS || (type != SQLITE_INTEGER && type != SQLITE_FLOAT);
}

static uint64_t context_key(const Source *source, Narrows narrows, uint64_t id) {
    const Context *context = &source->contexts[id];
    if (narrows == NARROWS_CLASS) return name_key(context->class_name ? context->class_name : "");
    if (narrows == NARROWS_CONTEXT) return source_context_id(source, id);
    return narrows == NARROWS_SITE ? context->site : context->thread;
}

// Returns a flag for each context, or NULL if any may match.
static bool *find_matches(const Source *source, Narrows narrows, Comparison comparison, sqlite3_value *value) {
    Wanted *wanted = NULL;
    bool is_known = comparison == ANY_OF || add_wanted(&wanted, narrows, value);
    if (comparison == ANY_OF) {
        sqlite3_value *member = NULL;
        for (int code = sqlite3_vtab_in_first(value, &member); code == SQLITE_OK && member;
             code = sqlite3_vtab_in_next(value, &member)) {
            is_known &= add_wanted(&wanted, narrows, member);
        }
    }
    bool *matches = is_known ? NEW_ARRAY(bool, arrlenu(source->contexts)) : NULL;
    for (uint64_t id = 1; matches && wanted && id < arrlenu(source->contexts); id++) {
        uint64_t key = context_key(source, narrows, id);
        matches[id] = hmlen(wanted) == 1 ? key == wanted->key : hmgeti(wanted, key) >= 0;
        matches[id] |= narrows == NARROWS_THREAD && key == POOLED_THREAD;
    }
    hmfree(wanted);
    return matches;
}

static void narrow_contexts(const Source *source, ScanFilter *filter, Narrows narrows, Comparison comparison,
                            sqlite3_value *value) {
    size_t count = arrlenu(source->contexts);
    bool *matches = find_matches(source, narrows, comparison, value);
    if (!matches) return;
    for (size_t id = 0; filter->contexts && id < count; id++) matches[id] &= filter->contexts[id];
    free(filter->contexts);
    filter->contexts = matches;
}

bool plan_filter(Source *source, const TableLayout *table, const char *plan, sqlite3_value **values, ScanFilter *filter,
                 Error *err) {
    *filter = filter_all();
    filter->only_promotions = table->only_promotions;
    for (size_t i = 0; plan[2 * i]; i++) {
        Narrows narrows = (Narrows)(plan[2 * i] - 'a');
        if (!narrows_contexts(narrows)) narrow_range(filter, narrows, (Comparison)plan[2 * i + 1], values[i]);
    }
    // A look-up of one row, as in a join, must not pay for a pass over the contexts.
    if (filter->key.low >= filter->key.high || filter->object.low >= filter->object.high) return true;
    for (size_t i = 0; plan[2 * i]; i++) {
        Narrows narrows = (Narrows)(plan[2 * i] - 'a');
        if (!narrows_contexts(narrows)) continue;
        if (!source_load_contexts(source, err)) return false;
        narrow_contexts(source, filter, narrows, (Comparison)plan[2 * i + 1], values[i]);
    }
    return true;
}
