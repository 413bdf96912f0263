#include "analyzer/reports/diff.h"

#include "analyzer/reports/section.h"
#include "support/fatal.h"
#include "support/memory.h"

#include <math.h>
#include <string.h>

EMBED(diff_totals_sql, "analyzer/reports/queries/diff_totals.sql");
EMBED(diff_by_site_sql, "analyzer/reports/queries/diff_by_site.sql");

static const SectionForm totals = {
    .name = "totals",
    .title = "Totals",
    .columns = COLUMNS(PLAIN_COLUMN("measure"), COLUMN("old", UNIT_COUNT), COLUMN("new", UNIT_COUNT),
                       COLUMN("change", UNIT_COUNT_CHANGE), COLUMN("percent", UNIT_PERCENT_CHANGE),
                       OPTIONAL_COLUMN("verdict", UNIT_PLAIN)),
};

static const SectionForm sites = {
    .name = "sites",
    .title = "Changes by site",
    .empty = "No site changed.",
    .is_main = true,
    .is_ranked = true,
    .columns = COLUMNS(COLUMN("bytes", UNIT_BYTES_CHANGE), COLUMN("objects", UNIT_COUNT_CHANGE),
                       COLUMN("promoted_bytes", UNIT_BYTES_CHANGE), OPTIONAL_COLUMN("live_bytes", UNIT_BYTES_CHANGE),
                       OPTIONAL_COLUMN("collections", UNIT_COUNT_CHANGE), MACHINE_COLUMN("old_bytes", UNIT_BYTES),
                       MACHINE_COLUMN("new_bytes", UNIT_BYTES), OPTIONAL_COLUMN("change", UNIT_PLAIN), PLACE_COLUMNS,
                       MACHINE_COLUMN("old_line", UNIT_PLAIN)),
};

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

static void copy_table(Database *from, const char *source, Database *to, const char *target) {
    db_run(to, "DELETE FROM %s", target);
    sqlite3_stmt *rows = db_prepare(from, "SELECT * FROM %s", source);
    db_copy_rows(from, rows, to, target);
    sqlite3_finalize(rows);
}

const char *report_diff(Analysis *old, Analysis *new, Limit limit, Gate gate, Document *document) {
    copy_table(&old->db, "new_places", &new->db, "old_places");
    copy_table(&old->db, "new_totals", &new->db, "old_totals");
    Report report = {.analysis = new, .document = document, .limit = limit};
    Datum percent = isfinite(gate.limit_percent) ? datum_real(gate.limit_percent) : datum_null();
    const Table *measures = section_add(
        &report, &totals, QUERY(diff_totals_sql, {":percent", percent}, {":measures", datum_text(gate.measures)}));
    section_add(&report, &sites, QUERY(diff_by_site_sql));
    for (size_t row = 0; row < table_row_count(measures); row++)
        if (*table_text(measures, row, "verdict")) return table_text(measures, row, "measure");
    return NULL;
}
