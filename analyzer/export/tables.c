// Whole tables, as SQLite or as CSV.
#include "analyzer/export/export.h"

#include "analyzer/output/output_file.h"
#include "analyzer/sql/catalog.h"
#include "analyzer/sql/script.h"
#include "analyzer/trace/strip.h"
#include "support/memory.h"
#include "support/text_stream.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

sqlite3_stmt *export_rows(Database *db, const char *table) {
    if (strcmp(table, "meta") == 0) return db_query(db, QUERY(shared_meta_sql));
    return db_prepare(db, "SELECT * FROM %s", table);
}

void export_make_folder(Database *db, const char *path) {
    if (!db->failed && mkdir(path, 0777) != 0 && errno != EEXIST)
        db_fail(db, "cannot make the folder %s: %s", path, strerror(errno));
}

static void create_like(Database *trace, Database *copy, const char *table) {
    Table columns = catalog_columns(trace, table);
    TextStream text;
    FILE *out = text_stream_open(&text);
    for (size_t row = 0; row < table_row_count(&columns); row++) {
        const char *name = table_text(&columns, row, "name");
        bool key = strcmp(name, "id") == 0 || strcmp(name, "seq") == 0;
        fprintf(out, "%s%s %s", row ? ", " : "", name, key ? "INTEGER PRIMARY KEY" : table_text(&columns, row, "type"));
    }
    char *definition = text_stream_close(&text);
    db_run(copy, "CREATE TABLE %s (%s)", table, definition);
    free(definition);
    table_free(&columns);
}

static void copy_tables(Database *trace, Database *copy) {
    Table tables = catalog_tables(trace);
    db_run(copy, "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN");
    for (size_t row = 0; row < table_row_count(&tables); row++) {
        const char *table = table_text(&tables, row, "name");
        create_like(trace, copy, table);
        sqlite3_stmt *rows = export_rows(trace, table);
        db_copy_rows(trace, rows, copy, table);
        sqlite3_finalize(rows);
    }
    db_run(copy, "COMMIT");
    table_free(&tables);
}

void export_sqlite(Analysis *analysis, const char *path, bool force) {
    Database *db = &analysis->db;
    OutputFile file;
    db->failed = !output_file_open(&file, path, force, &db->error);
    if (db->failed) return;
    Database copy = {0};
    if (file.draft)
        copy.handle = database_open(file.draft, SQLITE_OPEN_READWRITE, "", &copy.error);
    else
        error_set(&copy.error, "an SQLite export needs a regular file");
    copy.failed = !copy.handle;
    copy_tables(db, &copy);
    sqlite3_close(copy.handle);
    if (copy.failed) db_fail(db, "cannot write %s: %s", path, copy.error.message);
    db->failed = !output_file_close(&file, !db->failed, &db->error);
}

static void write_csv(Database *db, const char *table, const char *path, bool force) {
    OutputFile file;
    db->failed = db->failed || !output_file_open(&file, path, force, &db->error);
    if (db->failed) return;
    Terminal terminal = terminal_of(file.out);
    sqlite3_stmt *rows = export_rows(db, table);
    script_write_rows(db, rows, &terminal, FORMAT_CSV);
    sqlite3_finalize(rows);
    db->failed = !output_file_close(&file, !db->failed, &db->error);
}

void export_csv(Analysis *analysis, const char *path, bool force) {
    Database *db = &analysis->db;
    const char *extension = strrchr(path, '.');
    if (strcmp(path, "-") == 0 || (extension && strcasecmp(extension, ".csv") == 0)) {
        write_csv(db, "objects", path, force);
        return;
    }
    export_make_folder(db, path);
    Table tables = catalog_tables(db);
    for (size_t row = 0; row < table_row_count(&tables); row++) {
        const char *table = table_text(&tables, row, "name");
        char *file = text_format("%s/%s.csv", path, table);
        write_csv(db, table, file, force);
        free(file);
    }
    table_free(&tables);
}
