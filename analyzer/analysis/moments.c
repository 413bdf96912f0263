#include "analyzer/analysis/moments.h"

#include "support/fatal.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

EMBED(tick_of_gc_sql, "analyzer/analysis/queries/tick_of_gc.sql");
EMBED(tick_of_time_sql, "analyzer/analysis/queries/tick_of_time.sql");
EMBED(tick_of_method_sql, "analyzer/analysis/queries/tick_of_method.sql");

// NULL if the place is of another kind.
static const char *value_of(const char *place, const char *kind) {
    return strncmp(place, kind, strlen(kind)) == 0 ? place + strlen(kind) : NULL;
}

static bool read_count(const char *text, int64_t *count) {
    if (!text || !isdigit((unsigned char)*text)) return false;
    char *end = NULL;
    errno = 0;
    *count = strtoll(text, &end, 10);
    return !*end && errno == 0;
}

static bool read_milliseconds(const char *text, double *milliseconds) {
    static const struct {
        const char *name;
        double milliseconds;
    } units[] = {{"us", 1e-3}, {"ms", 1}, {"s", 1e3}, {"m", 60e3}, {"h", 3600e3}};
    if (!text || !isdigit((unsigned char)*text)) return false;
    char *unit = NULL;
    double number = strtod(text, &unit);
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        *milliseconds = number * units[i].milliseconds;
        if (strcmp(unit, units[i].name) == 0) return true;
    }
    return false;
}

static int64_t look_up(Analysis *analysis, Query query, const char *option, const char *place, const char *lack) {
    Table found = db_table(&analysis->db, query);
    if (table_row_count(&found) == 0) db_fail(&analysis->db, "%s %s: %s", option, place, lack);
    int64_t tick = table_row_count(&found) ? table_integer(&found, 0, "tick") : 0;
    table_free(&found);
    return tick;
}

static int64_t tick_of(Analysis *analysis, const char *option, const char *place) {
    int64_t count = 0;
    double milliseconds = 0;
    if (read_count(value_of(place, "tick:"), &count)) return count;
    if (read_count(value_of(place, "gc:"), &count))
        return look_up(analysis, QUERY(tick_of_gc_sql, {":number", datum_int(count)}), option, place,
                       "there is no such collection; 'gc' lists them");
    if (read_milliseconds(value_of(place, "time:"), &milliseconds))
        return look_up(analysis, QUERY(tick_of_time_sql, {":number", datum_real(milliseconds)}), option, place, "");
    if (value_of(place, "method:"))
        return look_up(analysis, QUERY(tick_of_method_sql, {":pattern", datum_text(value_of(place, "method:"))}),
                       option, place,
                       analysis_is_format_1(analysis) ? "a trace of format 1 does not say when methods were first "
                                                        "called; " UPGRADE_ADVICE
                                                      : "no such method was called");
    db_fail(&analysis->db, "%s takes tick:N, gc:N, time:1.5s or method:Class.name, not '%s'", option, place);
    return 0;
}

void moments_narrow_filter(Analysis *analysis) {
    Filter *filter = &analysis->filter;
    if (filter->from) {
        // Entering the method spends a tick.
        int64_t tick = tick_of(analysis, "--from", filter->from) + (value_of(filter->from, "method:") != NULL);
        if (tick > filter->first_tick) filter->first_tick = tick;
    }
    if (filter->to) {
        int64_t tick = tick_of(analysis, "--to", filter->to);
        if (tick < filter->last_tick) filter->last_tick = tick;
    }
    if (filter->first_tick > filter->last_tick)
        db_fail(&analysis->db, "the range that --from and --to name ends before it begins");
}
