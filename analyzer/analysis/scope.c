#include "analyzer/analysis/scope.h"

#include "support/containers.h"
#include "support/fatal.h"
#include "support/text_stream.h"

// Only '*' is special, since brackets are part of array class names.
static char *glob_of(const char *pattern) {
    TextStream glob;
    FILE *out = text_stream_open(&glob);
    for (const char *c = pattern; *c; c++) fprintf(out, *c == '[' || *c == '?' ? "[%c]" : "%c", *c);
    return text_stream_close(&glob);
}

char *scope_name_condition(const char *column, const char *pattern) {
    if (!pattern) return text_copy("1");
    char *glob = glob_of(pattern);
    char *condition = sql_format("('.' || %s GLOB '*[.$]%q')", column, glob);
    free(glob);
    return condition;
}

static char *thread_condition(const char *pattern) {
    if (!pattern) return text_copy("1");
    char *glob = glob_of(pattern);
    char *condition = sql_format("(thread GLOB %Q OR CAST(thread_id AS TEXT) = %Q)", glob, pattern);
    free(glob);
    return condition;
}

int64_t *scope_threads(Analysis *analysis) {
    if (!analysis->filter.thread_pattern) return NULL;
    OWNED_TEXT condition = thread_condition(analysis->filter.thread_pattern);
    sqlite3_stmt *rows =
        db_prepare(&analysis->db, "SELECT id thread_id, name thread FROM threads WHERE %s ORDER BY id", condition);
    int64_t *ids = NULL;
    while (db_step(&analysis->db, rows)) arrput(ids, sqlite3_column_int64(rows, 0));
    sqlite3_finalize(rows);
    return ids;
}

static char *context_condition(const Filter *filter) {
    char *parts[] = {scope_name_condition("class", filter->class_pattern), thread_condition(filter->thread_pattern),
                     scope_name_condition("method", filter->method_pattern),
                     scope_name_condition("via", filter->method_pattern)};
    char *condition = text_format("%s AND %s AND (%s OR %s)", parts[0], parts[1], parts[2], parts[3]);
    for (size_t i = 0; i < COUNT_OF(parts); i++) free(parts[i]);
    return condition;
}

void scope_make(Analysis *analysis) {
    if (analysis->scope_made) return;
    analysis->scope_made = true;
    Database *db = &analysis->db;
    char *condition = context_condition(&analysis->filter);
    db_run(db,
           "CREATE TEMP TABLE scope (context_id INTEGER PRIMARY KEY, place INTEGER);"
           "INSERT INTO scope SELECT context_id, min(context_id) OVER (PARTITION BY site, class, via) "
           "FROM origins WHERE (phase = 'program' OR %d) AND %s;"
           "CREATE TEMP TABLE places (place INTEGER PRIMARY KEY, class, site, via, method, file, line, origin_ids, "
           "folded);"
           "INSERT INTO places SELECT place, class, site, via, method, file, line, group_concat(DISTINCT origin_id), 0 "
           "FROM scope JOIN origins USING (context_id) GROUP BY place",
           analysis->filter.unfolded, condition);
    if (!analysis->filter.unfolded)
        db_run(db,
               "INSERT INTO scope SELECT context_id, 0 FROM origins WHERE phase IS NOT 'program' AND %s;"
               "INSERT INTO places (place, site, folded) VALUES (0, %Q, 1)",
               condition, FOLDED_LABEL);
    free(condition);
}
