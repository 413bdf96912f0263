#include "analyzer/analysis/functions.h"

#include "support/containers.h"

#include <ctype.h>
#include <string.h>

static void bit_length(sqlite3_context *context, int count, sqlite3_value **arguments) {
    (void)count;
    int64_t value = sqlite3_value_int64(arguments[0]);
    sqlite3_result_int(context, value > 0 ? 64 - __builtin_clzll((uint64_t)value) : 0);
}

// An edit elsewhere changes those numbers.
static void stable_name(sqlite3_context *context, int count, sqlite3_value **arguments) {
    (void)count;
    const char *name = (const char *)sqlite3_value_text(arguments[0]);
    char *stable = text_copy(name ? name : "");
    char *end = stable;
    for (const char *c = stable; *c;) {
        if (strncmp(c, "/0x", 3) == 0) {
            for (c += 3; isxdigit((unsigned char)*c);) c++;
        } else if (*c == '$') {
            for (*end++ = *c++; isdigit((unsigned char)*c);) c++;
        } else {
            *end++ = *c++;
        }
    }
    sqlite3_result_text(context, stable, (int)(end - stable), free);
}

typedef struct {
    uint64_t clock; // the last reading of the allocation clock at which the object is reachable
    uint64_t size;
} Death;

typedef struct {
    Death *deaths; // growable array: a binary heap, with the earliest first
    uint64_t live, most;
} Peak;

static void add_death(Peak *peak, Death death) {
    size_t at = arraddnindex(peak->deaths, 1);
    for (; at > 0 && peak->deaths[(at - 1) / 2].clock > death.clock; at = (at - 1) / 2)
        peak->deaths[at] = peak->deaths[(at - 1) / 2];
    peak->deaths[at] = death;
}

static Death take_earliest(Death *deaths) {
    Death earliest = deaths[0], last = arrpop(deaths);
    size_t at = 0, count = arrlenu(deaths);
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        if (child + 1 < count && deaths[child + 1].clock < deaths[child].clock) child++;
        if (deaths[child].clock >= last.clock) break;
        deaths[at] = deaths[child];
    }
    deaths[at] = last;
    return earliest;
}

// An object with no lifetime stays reachable.
static void peak_step(sqlite3_context *context, int count, sqlite3_value **arguments) {
    (void)count;
    Peak *peak = sqlite3_aggregate_context(context, sizeof *peak);
    if (!peak) return; // SQLite has failed the query
    uint64_t clock = (uint64_t)sqlite3_value_int64(arguments[0]), size = (uint64_t)sqlite3_value_int64(arguments[1]);
    while (arrlen(peak->deaths) > 0 && peak->deaths[0].clock < clock) peak->live -= take_earliest(peak->deaths).size;
    peak->live += size;
    if (peak->live > peak->most) peak->most = peak->live;
    if (sqlite3_value_type(arguments[2]) != SQLITE_NULL)
        add_death(peak, (Death){clock + (uint64_t)sqlite3_value_int64(arguments[2]), size});
}

static void peak_finish(sqlite3_context *context) {
    Peak *peak = sqlite3_aggregate_context(context, 0);
    sqlite3_result_int64(context, peak ? (int64_t)peak->most : 0);
    if (peak) arrfree(peak->deaths);
}

void functions_add(sqlite3 *db) {
    enum { PURE = SQLITE_UTF8 | SQLITE_DETERMINISTIC };
    sqlite3_create_function(db, "bit_length", 1, PURE, NULL, bit_length, NULL, NULL);
    sqlite3_create_function(db, "stable_name", 1, PURE, NULL, stable_name, NULL, NULL);
    sqlite3_create_function(db, "peak_bytes", 3, PURE, NULL, NULL, peak_step, peak_finish);
}
