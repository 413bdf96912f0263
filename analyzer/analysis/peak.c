#include "analyzer/analysis/peak.h"

#include "analyzer/analysis/totals.h"
#include "support/containers.h"

typedef struct {
    int64_t clock; // the last reading of the allocation clock at which the object is reachable
    int64_t size;
} Death;

// `deaths` is a binary heap, with the earliest first.
static void add_death(Death **deaths, Death death) {
    size_t at = arraddnindex(*deaths, 1);
    for (; at > 0 && (*deaths)[(at - 1) / 2].clock > death.clock; at = (at - 1) / 2)
        (*deaths)[at] = (*deaths)[(at - 1) / 2];
    (*deaths)[at] = death;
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

int64_t peak_live_bytes(Analysis *analysis) {
    Database *db = &analysis->db;
    totals_make(analysis, TOTALS_ALLOCATIONS);
    sqlite3_stmt *objects =
        db_prepare(db, "SELECT birth_bytes, size, birth_bytes + lifetime_bytes FROM my_objects ORDER BY id");
    Death *deaths = NULL;
    uint64_t live = 0, peak = 0;
    while (db_step(db, objects)) {
        int64_t clock = sqlite3_column_int64(objects, 0);
        Death death = {sqlite3_column_int64(objects, 2), sqlite3_column_int64(objects, 1)};
        while (arrlen(deaths) > 0 && deaths[0].clock < clock) live -= (uint64_t)take_earliest(deaths).size;
        live += (uint64_t)death.size;
        if (live > peak) peak = live;
        if (death.clock) add_death(&deaths, death);
    }
    sqlite3_finalize(objects);
    arrfree(deaths);
    return (int64_t)peak;
}
