#include "analyzer/trace/strip.h"

#include "schemas/tables.h"
#include "schemas/trace_file.h"
#include "support/embed.h"
#include "support/memory.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

EMBED(shared_meta_sql, "analyzer/trace/queries/shared_meta.sql");
EMBED(shared_classes_sql, "analyzer/trace/queries/shared_classes.sql");
EMBED(shared_threads_sql, "analyzer/trace/queries/shared_threads.sql");

static sqlite3_stmt *select_kept_rows(sqlite3 *trace, TableId table, StripOptions options, Error *err) {
    if (table == TABLE_META) return database_prepare(trace, err, "%s", shared_meta_sql);
    if (table == TABLE_CLASSES) return database_prepare(trace, err, "%s", shared_classes_sql);
    if (table == TABLE_THREADS && !options.keep_thread_names)
        return database_prepare(trace, err, "%s", shared_threads_sql);
    return trace_file_select_without_inputs(trace, table, err);
}

static bool write_copy(sqlite3 *trace, const char *path, StripOptions options, Error *err) {
    sqlite3 *copy = trace_file_create(path, err);
    if (!copy) return false;
    bool ok = database_run(copy, err, "BEGIN");
    for (TableId table = 0; ok && table < FIRST_PACKED_TABLE; table++) {
        if (table != TABLE_CHECKSUMS)
            ok = database_copy_rows(select_kept_rows(trace, table, options, err), copy, plain_tables[table].name, err);
    }
    ok = ok && trace_file_seal(copy, err) && database_run(copy, err, "COMMIT");
    sqlite3_close(copy);
    if (!ok) unlink(path);
    return ok;
}

bool strip_copy(sqlite3 *trace, const char *path, StripOptions options, Error *err) {
    struct stat existing;
    if (!options.overwrite || lstat(path, &existing) != 0) return write_copy(trace, path, options, err);
    // The file to replace may be the trace itself, so it goes only when the copy is whole.
    char *draft = text_format("%s.%d.tmp", path, (int)getpid());
    bool ok = write_copy(trace, draft, options, err);
    if (ok && !(trace_file_remove(path, err) && (rename(draft, path) == 0 || error_set(err, "%s", strerror(errno))))) {
        unlink(draft);
        ok = false;
    }
    free(draft);
    return ok;
}
