#include "analyzer/reports/diff.h"

#include "analyzer/analysis/peak.h"
#include "analyzer/analysis/totals.h"
#include "support/fatal.h"
#include "support/memory.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

static bool is_measure(const char *name) {
    static const char *const names[] = {"bytes",      "objects",        "peak_live_bytes",
                                        "live_bytes", "promoted_bytes", "collections"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(name, names[i]) == 0) return true;
    return false;
}

bool gate_check(Gate gate, Error *err) {
    if (strcmp(gate.measures, "all") == 0) return true;
    OWNED_TEXT list = text_copy(gate.measures);
    for (char *rest = list, *name; (name = strsep(&rest, ","));) {
        if (!is_measure(name))
            return error_set(err, "cannot gate on '%s'; use all, or any of " DEFAULT_GATE ",promoted_bytes,collections",
                             name);
    }
    return true;
}

// Drops the numbers that the compiler and the VM give to lambdas and to anonymous and hidden classes, since an edit
// elsewhere changes them.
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

// Makes `side`, a row for each place, and `side_totals`. A place's collections are its share, by bytes, of those
// that allocation caused.
static void make_side(Analysis *analysis) {
    totals_make(analysis, TOTALS_ALLOCATIONS);
    totals_make(analysis, TOTALS_GCS);
    sqlite3_create_function(analysis->db.handle, "stable_name", 1, SQLITE_UTF8 | SQLITE_DETERMINISTIC, NULL,
                            stable_name, NULL, NULL);
    db_run(&analysis->db,
           "CREATE TEMP TABLE side AS "
           "SELECT place, stable_name(method) || ' ' || stable_name(class) || ' ' || stable_name(via) key, "
           "class, site, via, method, file, line, sum(bytes) bytes, sum(objects) objects, "
           "sum(promoted_bytes) promoted_bytes, sum(live_bytes) live_bytes, "
           "sum(bytes) * (SELECT 1.0 * count(*) / (SELECT sum(bytes) FROM allocation_totals) FROM gcs "
           "              WHERE cause = 'Allocation Failure') collections "
           "FROM my_allocations JOIN places USING (place) GROUP BY place;"
           "CREATE TEMP TABLE side_totals AS "
           "SELECT 'bytes' measure, coalesce(sum(bytes), 0) value FROM side "
           "UNION ALL SELECT 'objects', coalesce(sum(objects), 0) FROM side "
           "UNION ALL SELECT 'peak_live_bytes', %lld "
           "UNION ALL SELECT 'live_bytes', coalesce(sum(live_bytes), 0) FROM side "
           "UNION ALL SELECT 'promoted_bytes', coalesce(sum(promoted_bytes), 0) FROM side "
           "UNION ALL SELECT 'collections', count(*) FROM my_gcs",
           peak_live_bytes(analysis));
}

static void copy_as_old(Analysis *old, Analysis *new, const char *table) {
    db_run(&new->db, "CREATE TEMP TABLE old_%s AS SELECT * FROM %s LIMIT 0", table, table);
    char *target = text_format("old_%s", table);
    sqlite3_stmt *rows = db_prepare(&old->db, "SELECT * FROM %s", table);
    db_copy_rows(&old->db, rows, &new->db, target);
    sqlite3_finalize(rows);
    free(target);
}

// Pairs the places that are still single and agree on `columns`, in the order of their lines.
static void pair_places(Database *db, const char *columns) {
    db_run(db,
           "INSERT INTO pairs WITH "
           "a AS (SELECT *, row_number() OVER (PARTITION BY %s ORDER BY line, site) rank FROM old_side "
           "      WHERE place NOT IN (SELECT old FROM pairs)), "
           "b AS (SELECT *, row_number() OVER (PARTITION BY %s ORDER BY line, site) rank FROM side "
           "      WHERE place NOT IN (SELECT new FROM pairs)) "
           "SELECT a.place, b.place FROM a JOIN b USING (%s, rank)",
           columns, columns, columns);
}

// Line numbers only give an order. Places that allocate just what they did before are paired first, so that a new
// site among them does not shift the others.
static void make_pairs(Database *db) {
    db_run(db, "CREATE TEMP TABLE pairs (old INTEGER, new INTEGER)");
    pair_places(db, "key, objects, bytes");
    pair_places(db, "key, objects");
    pair_places(db, "key");
    db_run(db, "INSERT INTO pairs SELECT place, NULL FROM old_side WHERE place NOT IN (SELECT old FROM pairs) "
               "UNION ALL SELECT NULL, place FROM side WHERE place NOT IN (SELECT new FROM pairs)");
}

#define CHANGE(column) "coalesce(b." column ", 0) - coalesce(a." column ", 0)"
#define EITHER(column) ", iif(new IS NULL, a." column ", b." column ") " column

static void add_sites(Database *db, Limit limit, Document *document) {
    Section *section = document_add(document, SECTION_TABLE, "sites", "Changes by site");
    document->main = section;
    section->empty = "No site changed.";
    // clang-format off
    section->table = db_top(db, limit,
        "bytes:+b objects:+n promoted_bytes:+b live_bytes:+b? collections:+n? old_bytes:bm new_bytes:bm change:?"
        PLACE_COLUMNS " old_line:m",
        "SELECT * FROM (SELECT " CHANGE("bytes") " bytes, " CHANGE("objects") " objects, "
        CHANGE("promoted_bytes") " promoted_bytes, " CHANGE("live_bytes") " live_bytes, "
        CHANGE("collections") " collections, a.bytes old_bytes, b.bytes new_bytes, a.line old_line, "
        "CASE WHEN old IS NULL THEN 'new' WHEN new IS NULL THEN 'gone' END change"
        EITHER("class") EITHER("site") EITHER("via") EITHER("method") EITHER("file") EITHER("line")
        " FROM pairs LEFT JOIN old_side a ON a.place = old LEFT JOIN side b ON b.place = new) "
        "WHERE bytes OR objects OR promoted_bytes OR live_bytes "
        "ORDER BY max(abs(bytes), abs(promoted_bytes), abs(live_bytes)) DESC, site, class, via");
    // clang-format on
}

// A few bytes more can tip a run into one more collection, so that alone is not over any limit.
static const char *add_totals(Database *db, Gate gate, Document *document) {
    Section *section = document_add(document, SECTION_TABLE, "totals", "Totals");
    section->table = db_table(db, "measure old:n new:n change:+n percent:+p verdict:?",
                              "SELECT *, new - old change, 100.0 * (new - old) / old percent, "
                              "iif(%d AND (%Q = 'all' OR instr(',%q,', ',' || measure || ',')) AND 100.0 * (new - old) "
                              "> %!.15g * old AND new - old > (measure = 'collections'), "
                              "    'over the limit', NULL) verdict "
                              "FROM (SELECT measure, a.value old, b.value new FROM old_side_totals a "
                              "      JOIN side_totals b USING (measure) ORDER BY a.rowid)",
                              isfinite(gate.limit_percent), gate.measures, gate.measures,
                              isfinite(gate.limit_percent) ? gate.limit_percent : 0);
    for (size_t row = 0; row < table_row_count(&section->table); row++)
        if (*table_text(&section->table, row, "verdict")) return table_text(&section->table, row, "measure");
    return NULL;
}

const char *report_diff(Analysis *old, Analysis *new, Limit limit, Gate gate, Document *document) {
    make_side(old);
    make_side(new);
    copy_as_old(old, new, "side");
    copy_as_old(old, new, "side_totals");
    make_pairs(&new->db);
    const char *over = add_totals(&new->db, gate, document);
    add_sites(&new->db, limit, document);
    return over;
}
