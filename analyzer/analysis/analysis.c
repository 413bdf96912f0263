#include "analyzer/analysis/analysis.h"

#include "analyzer/analysis/blame.h"
#include "analyzer/analysis/functions.h"
#include "analyzer/analysis/moments.h"
#include "analyzer/analysis/recount.h"
#include "analyzer/analysis/working_tables.h"
#include "analyzer/output/progress.h"
#include "schemas/events.h"
#include "schemas/trace_file.h"
#include "support/containers.h"
#include "support/text_stream.h"

#include <inttypes.h>

EMBED(thread_ids_sql, "analyzer/analysis/queries/thread_ids.sql");

// Returns an ascending growable array.
static int64_t *filtered_threads(Analysis *analysis) {
    if (!analysis->filter.thread_pattern) return NULL;
    sqlite3_stmt *rows = db_query(&analysis->db, QUERY(thread_ids_sql));
    int64_t *ids = NULL;
    while (db_step(&analysis->db, rows)) arrput(ids, sqlite3_column_int64(rows, 0));
    sqlite3_finalize(rows);
    return ids;
}

static void settle_filter(Analysis *analysis) {
    moments_narrow_filter(analysis);
    db_run(&analysis->db, "DROP TABLE IF EXISTS temp.my_filter");
    db_run(&analysis->db, "SELECT 1 FROM my_filter, my_classes LIMIT 0"); // makes what site_claims.sql needs
    if (!analysis->filter.mine_patterns) return;
    Table mine = db_table(&analysis->db, QUERY("SELECT id FROM my_classes LIMIT 1"));
    if (table_row_count(&mine) == 0)
        db_fail(&analysis->db, "--mine matches no class of %s", trace_path(analysis->trace));
    table_free(&mine);
    recount_totals(analysis);
}

bool analysis_open(Analysis *analysis, const char *path, Filter filter, ThreadDetail detail, Error *err) {
    Trace *trace = trace_open_packed(path, err);
    if (!trace) return false;
    *analysis = (Analysis){.trace = trace, .filter = filter};
    analysis->db =
        (Database){.handle = trace_database(trace), .make_table = working_table_make, .maker_context = analysis};
    functions_add(analysis->db.handle);
    blame_add_functions(analysis);
    int64_t *threads = filtered_threads(analysis);
    Merging merging = {threads, arrlenu(threads)};
    bool ok = trace_unpack(trace, detail == THREADS_MERGED ? &merging : NULL, err);
    if (ok && threads && threads[0] == POOLED_THREAD)
        analysis->threads_to_count = threads;
    else
        arrfree(threads);
    if (!ok) {
        blame_free(analysis);
        trace_close(trace);
        return false;
    }
    db_watch(&analysis->db);
    settle_filter(analysis);
    return !analysis->db.failed || analysis_close(analysis, err);
}

bool analysis_close(Analysis *analysis, Error *err) {
    arrfree(analysis->threads_to_count);
    progress_end();
    if (analysis->db.failed) *err = analysis->db.error;
    blame_free(analysis);
    trace_close(analysis->trace);
    return !analysis->db.failed;
}

bool filter_has_ticks(const Filter *filter) { return filter->first_tick > 0 || filter->last_tick < INT64_MAX; }

bool filter_has_patterns(const Filter *filter) {
    return filter->class_pattern || filter->method_pattern || filter->under_pattern || filter->thread_pattern;
}

int64_t analysis_meta(Analysis *analysis, const char *key) { return trace_file_integer(analysis->db.handle, key); }

bool analysis_is_format_1(Analysis *analysis) { return analysis_meta(analysis, "format_version") == 1; }

char *analysis_meta_text(Analysis *analysis, const char *key) { return trace_file_text(analysis->db.handle, key); }

static char *describe_filter(const Filter *filter) {
    TextStream text;
    FILE *out = text_stream_open(&text);
    if (filter->class_pattern) fprintf(out, " --class %s", filter->class_pattern);
    if (filter->method_pattern) fprintf(out, " --method %s", filter->method_pattern);
    if (filter->under_pattern) fprintf(out, " --under %s", filter->under_pattern);
    if (filter->thread_pattern) fprintf(out, " --thread %s", filter->thread_pattern);
    if (filter_has_ticks(filter)) fprintf(out, " --ticks %" PRId64 "..", filter->first_tick);
    if (filter->last_tick < INT64_MAX) fprintf(out, "%" PRId64, filter->last_tick);
    return text_stream_close(&text);
}

void analysis_add_notices(Analysis *analysis, Document *document) {
    if (trace_is_snapshot(analysis->trace)) {
        if (!trace_is_complete(analysis->trace))
            document_notice(document,
                            "Its recording was cut short, so the fate of objects not yet collected is unknown.");
        return;
    }
    if (!trace_is_complete(analysis->trace))
        document_notice(document,
                        "%s is incomplete: it is still being written, or its recording was cut short. It covers the "
                        "run up to tick %" PRId64 ", and the fate of objects not yet collected is unknown.",
                        trace_path(analysis->trace), analysis_meta(analysis, "ticks"));
    if (analysis_meta(analysis, "format_version") == 1)
        document_notice(document,
                        "%s has format 1, which lacks holders, and so leaks, and the other answers of later formats. "
                        "`tenure replay OLD -o NEW` records them.",
                        trace_path(analysis->trace));
    char *filter = describe_filter(&analysis->filter);
    if (*filter) document_notice(document, "Only what matches%s is counted.", filter);
    free(filter);
}
