#include "analyzer/trace/virtual_tables.h"

#include "analyzer/trace/plan.h"
#include "schemas/snapshot.h"
#include "schemas/trace_file.h"
#include "support/memory.h"

#include <string.h>

typedef struct {
    Source *source;
    int modules; // that still use it
} SharedSource;

typedef struct {
    sqlite3_vtab base;
    Source *source;
    const TableLayout *layout;
} VirtualTable;

typedef struct {
    sqlite3_vtab_cursor base;
    const TableLayout *layout;
    Scan scan;
    Error error;
} Cursor;

static int connect_table(sqlite3 *db, void *shared, int count, const char *const *names, sqlite3_vtab **result,
                         char **message) {
    (void)count, (void)message;
    int id = 0;
    while (id < VIRTUAL_COUNT - 1 && strcmp(virtual_tables[id].name, names[0]) != 0) id++;
    char *declaration = text_format("CREATE TABLE x %s", virtual_tables[id].definition);
    int code = sqlite3_declare_vtab(db, declaration);
    free(declaration);
    if (code != SQLITE_OK) return code;
    VirtualTable *table = NEW(VirtualTable);
    table->source = ((SharedSource *)shared)->source;
    table->layout = &table_layouts[id];
    *result = &table->base;
    return SQLITE_OK;
}

static int disconnect_table(sqlite3_vtab *table) {
    free(table);
    return SQLITE_OK;
}

static int best_index(sqlite3_vtab *base, sqlite3_index_info *info) {
    const VirtualTable *table = (const VirtualTable *)base;
    return plan_choose(table->source, table->layout, info);
}

static int open_cursor(sqlite3_vtab *base, sqlite3_vtab_cursor **result) {
    const VirtualTable *table = (const VirtualTable *)base;
    Cursor *cursor = NEW(Cursor);
    cursor->layout = table->layout;
    cursor->scan = (Scan){.source = table->source, .stream = table->layout->stream};
    *result = &cursor->base;
    return SQLITE_OK;
}

static int close_cursor(sqlite3_vtab_cursor *cursor) {
    scan_free(&((Cursor *)cursor)->scan);
    free(cursor);
    return SQLITE_OK;
}

static int report_damage(const Cursor *cursor) {
    sqlite3_vtab *table = cursor->base.pVtab;
    sqlite3_free(table->zErrMsg);
    table->zErrMsg = sqlite3_mprintf("%s", cursor->error.message);
    return SQLITE_CORRUPT_VTAB;
}

static int start_scan(sqlite3_vtab_cursor *base, int plan_number, const char *plan, int count, sqlite3_value **values) {
    (void)plan_number, (void)count;
    Cursor *cursor = (Cursor *)base;
    ScanFilter filter;
    bool ok = plan_filter(cursor->scan.source, cursor->layout, plan, values, &filter, &cursor->error) &&
              scan_start(&cursor->scan, filter, &cursor->error);
    return ok ? SQLITE_OK : report_damage(cursor);
}

static int next_row(sqlite3_vtab_cursor *base) {
    Cursor *cursor = (Cursor *)base;
    return scan_next(&cursor->scan, &cursor->error) ? SQLITE_OK : report_damage(cursor);
}

static int at_end(sqlite3_vtab_cursor *cursor) { return scan_at_end(&((Cursor *)cursor)->scan); }

static int read_column(sqlite3_vtab_cursor *base, sqlite3_context *result, int index) {
    Cursor *cursor = (Cursor *)base;
    Scan *scan = &cursor->scan;
    const ColumnLayout *column = &cursor->layout->columns[index];
    if (column->origin == ROW_NUMBER) {
        column->show(result, scan, scan_row_number(scan));
        return SQLITE_OK;
    }
    if (!scan->columns[column->origin] && !scan_load(scan, column->origin, &cursor->error))
        return report_damage(cursor);
    column->show(result, scan, scan_value(scan, column->origin));
    return SQLITE_OK;
}

static int read_rowid(sqlite3_vtab_cursor *cursor, sqlite3_int64 *rowid) {
    *rowid = (sqlite3_int64)scan_row_number(&((Cursor *)cursor)->scan);
    return SQLITE_OK;
}

// With no xCreate, each table exists as soon as a module has its name, and nothing is written to the file.
static const sqlite3_module module = {
    .xConnect = connect_table,
    .xDisconnect = disconnect_table,
    .xBestIndex = best_index,
    .xOpen = open_cursor,
    .xClose = close_cursor,
    .xFilter = start_scan,
    .xNext = next_row,
    .xEof = at_end,
    .xColumn = read_column,
    .xRowid = read_rowid,
};

static void release_source(void *argument) {
    SharedSource *shared = argument;
    if (--shared->modules > 0) return;
    source_close(shared->source);
    free(shared);
}

static bool add_modules(sqlite3 *db, Source *source, Error *err) {
    SharedSource *shared = NEW(SharedSource);
    *shared = (SharedSource){source, VIRTUAL_COUNT};
    bool ok = true;
    for (int id = 0; id < VIRTUAL_COUNT; id++) { // a call that fails releases its share too
        ok &= sqlite3_create_module_v2(db, virtual_tables[id].name, &module, shared, release_source) == SQLITE_OK;
    }
    return ok || database_error(db, err);
}

static bool add_view(sqlite3 *db, const Relation *view, Error *err) {
    return database_run(db, err, "CREATE TEMP VIEW IF NOT EXISTS %s AS %s", view->name, view->definition);
}

// TEMP views hide the file's own.
static bool add_views(sqlite3 *db, Error *err) {
    for (size_t i = 0; i < plain_view_count; i++) {
        if (!add_view(db, &plain_views[i], err)) return false;
    }
    if (trace_file_is_snapshot(db) && !add_view(db, &snapshot_lives_view, err)) return false;
    return add_view(db, trace_file_integer(db, "complete") ? &stack_totals_view : &unfinished_stack_totals_view, err);
}

Source *virtual_tables_add(sqlite3 *db, const Merging *merging, Error *err) {
    Source *source = source_open(db, err);
    bool ok = source && add_modules(db, source, err) && packed_unpack(db, merging, &source->merged_into, err) &&
              add_views(db, err);
    return ok ? source : NULL;
}
