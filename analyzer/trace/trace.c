#include "analyzer/trace/trace.h"

#include "analyzer/trace/virtual_tables.h"
#include "schemas/tables.h"
#include "schemas/trace_file.h"
#include "support/memory.h"

struct Trace {
    char *path;
    sqlite3 *db;
    Source *source; // owned by `db`
    bool complete;
};

// A table of the file would hide a virtual table of the same name.
static bool check_virtual_names(sqlite3 *db, Error *err) {
    for (int id = 0; id < VIRTUAL_COUNT; id++) {
        const char *name = virtual_tables[id].name;
        if (sqlite3_table_column_metadata(db, "main", name, NULL, NULL, NULL, NULL, NULL, NULL) == SQLITE_OK) {
            return error_set(err, "damaged: it has a plain table named %s", name);
        }
    }
    return true;
}

static bool load(Trace *trace, Error *err) {
    sqlite3 *db = trace->db = trace_file_open(trace->path, err);
    if (!db || !trace_file_check_readable(db, err) || !trace_file_check_tables(db, err)) return false;
    if (!trace_file_check_has_events(db, err) || !check_virtual_names(db, err)) return false;
    trace->complete = trace_file_integer(db, "complete");
    return true;
}

Trace *trace_open_packed(const char *path, Error *err) {
    Trace *trace = NEW(Trace);
    trace->path = text_copy(path);
    if (load(trace, err)) return trace;
    error_prefix(err, "%s", path);
    trace_close(trace);
    return NULL;
}

bool trace_unpack(Trace *trace, const Merging *merging, Error *err) {
    trace->source = virtual_tables_add(trace->db, merging, err);
    return trace->source || error_prefix(err, "%s", trace->path);
}

Trace *trace_open(const char *path, Error *err) {
    Trace *trace = trace_open_packed(path, err);
    if (!trace || trace_unpack(trace, NULL, err)) return trace;
    trace_close(trace);
    return NULL;
}

// Chunks never change, and their index is in memory. A recorder goes on changing the rest, so that is copied.
bool trace_leave_transaction(const Trace *trace, Error *err) {
    bool ok = trace->complete || source_load_contexts(trace->source, err);
    for (TableId id = 0; ok && !trace->complete && id < TABLE_SEGMENTS; id++) {
        const Relation *table = &plain_tables[id];
        ok = database_run(trace->db, err, "CREATE TEMP TABLE %s %s; INSERT INTO temp.%s SELECT * FROM main.%s",
                          table->name, table->definition, table->name, table->name);
    }
    return (ok && database_run(trace->db, err, "COMMIT")) || error_prefix(err, "%s", trace->path);
}

void trace_close(Trace *trace) {
    sqlite3_close_v2(trace->db);
    free(trace->path);
    free(trace);
}

sqlite3 *trace_database(const Trace *trace) { return trace->db; }
Source *trace_source(const Trace *trace) { return trace->source; }
const char *trace_path(const Trace *trace) { return trace->path; }
bool trace_is_complete(const Trace *trace) { return trace->complete; }
bool trace_is_snapshot(const Trace *trace) { return trace_file_is_snapshot(trace->db); }
uint64_t trace_chunks_read(const Trace *trace) { return trace->source->reader.reads; }

bool trace_strip(const Trace *trace, const char *path, StripOptions options, Error *err) {
    if (!chunk_check_all(&trace->source->reader, err)) return error_prefix(err, "%s", trace->path);
    return strip_copy(trace->db, path, options, err) || error_prefix(err, "%s", path);
}
