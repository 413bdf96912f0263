// Whole tables as Parquet. DuckDB writes each part, from CSV on its stdin to its stdout, so it sees no file's name.
#include "analyzer/export/export.h"
#include "analyzer/output/output_file.h"
#include "analyzer/output/program.h"
#include "analyzer/sql/catalog.h"
#include "support/memory.h"
#include "support/quote.h"
#include "support/text_stream.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

enum { PART_ROWS = 2 << 20 };

// A view's computed columns have no declared type, so there the values tell.
static const char *parquet_type(Database *db, const char *table, const char *column, const char *declared) {
    if (*declared)
        return strcmp(declared, "INTEGER") == 0 ? "BIGINT" : strcmp(declared, "REAL") == 0 ? "DOUBLE" : "VARCHAR";
    sqlite3_stmt *widest =
        db_prepare(db, "SELECT max(typeof(\"%w\")) FROM \"%w\" WHERE \"%w\" NOT NULL", column, table, column);
    const char *kind = db_step(db, widest) ? db_column_text(widest, 0) : "";
    const char *type = strcmp(kind, "integer") == 0 ? "BIGINT" : strcmp(kind, "real") == 0 ? "DOUBLE" : "VARCHAR";
    sqlite3_finalize(widest);
    return type;
}

// The caller frees it.
static char *conversion_of(Database *db, const char *table) {
    Table columns = catalog_columns(db, table);
    TextStream text;
    FILE *out = text_stream_open(&text);
    fputs("SET threads = 1; COPY (FROM read_csv('/dev/stdin', auto_detect = false, header = false, delim = ',', "
          "quote = '\"', escape = '\"', allow_quoted_nulls = false, columns = {",
          out);
    for (size_t row = 0; row < table_row_count(&columns); row++) {
        const char *name = table_text(&columns, row, "name");
        fprintf(out, "%s'%s': '%s'", row ? ", " : "", name,
                parquet_type(db, table, name, table_text(&columns, row, "type")));
    }
    fputs("})) TO '/dev/stdout' (FORMAT parquet, COMPRESSION zstd, USE_TMP_FILE false)", out);
    table_free(&columns);
    return text_stream_close(&text);
}

static void write_text(FILE *out, const char *text) {
    const char *plain = text;
    while (*plain >= ' ' && *plain <= '~') plain++;
    OWNED_TEXT printable = *plain ? quote_printable(text) : NULL;
    putc_unlocked('"', out);
    for (const char *c = printable ? printable : text; *c; c++) {
        if (*c == '"') putc_unlocked('"', out);
        putc_unlocked(*c, out);
    }
    putc_unlocked('"', out);
}

static void write_row(FILE *out, sqlite3_stmt *rows) {
    for (int i = 0, count = sqlite3_column_count(rows); i < count; i++) {
        const int type = sqlite3_column_type(rows, i);
        if (type == SQLITE_TEXT) write_text(out, db_column_text(rows, i));
        if (type == SQLITE_INTEGER) fputs_unlocked(db_column_text(rows, i), out);
        if (type == SQLITE_FLOAT) fprintf(out, "%.17g", sqlite3_column_double(rows, i));
        putc_unlocked(i + 1 < count ? ',' : '\n', out);
    }
}

typedef struct {
    Database *db;
    sqlite3_stmt *rows;
    bool has_row; // the statement is at one that has not been written
    char *conversion;
} Source;

// Closes `pipe_end`. If DuckDB stops reading, its own failure says why.
static void feed(Source *source, int pipe_end) {
    FILE *out = fdopen(pipe_end, "w");
    if (!out) {
        db_fail(source->db, "cannot write to duckdb: %s", strerror(errno));
        close(pipe_end);
        return;
    }
    const sighandler_t before = signal(SIGPIPE, SIG_IGN);
    for (int32_t count = 0; source->has_row && count < PART_ROWS && !ferror_unlocked(out); count++) {
        write_row(out, source->rows);
        source->has_row = db_step(source->db, source->rows);
    }
    fclose(out);
    signal(SIGPIPE, before);
}

static bool convert(Source *source, FILE *out, Error *err) {
    Program duckdb = {.arguments = (char *[]){"duckdb", "-init", "/dev/null", "-bail", "-c", source->conversion, NULL},
                      .if_missing =
                          "Parquet needs DuckDB's program duckdb, which is not on PATH: install it (conda-forge has "
                          "duckdb-cli, and duckdb.org a single file), or use --format csv"};
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return error_set(err, "cannot start duckdb: %s", strerror(errno));
    const bool started = program_start(&duckdb, ends[0], fileno(out), err);
    close(ends[0]);
    if (!started) {
        close(ends[1]);
        return false;
    }
    feed(source, ends[1]);
    return program_finish(&duckdb, err);
}

static char *part_path(const char *folder, uint32_t part) { return text_format("%s/part-%05u.parquet", folder, part); }

static void write_part(Source *source, const char *path, bool force) {
    Database *db = source->db;
    OutputFile file;
    Error err;
    db->failed = db->failed || !output_file_open(&file, path, force, &db->error);
    if (db->failed) return;
    if (!convert(source, file.out, &err)) db_fail(db, "%s", err.message);
    db->failed = !output_file_close(&file, !db->failed, &db->error);
}

// Readers take every file of the folder, so an earlier export's further parts would add to this one's rows.
static void remove_parts_from(Database *db, const char *folder, uint32_t first) {
    for (uint32_t part = first; !db->failed; part++) {
        OWNED_TEXT path = part_path(folder, part);
        if (unlink(path) == 0) continue;
        if (errno != ENOENT) db_fail(db, "cannot remove %s: %s", path, strerror(errno));
        return;
    }
}

static void write_table(Database *db, const char *table, const char *folder, bool force) {
    export_make_folder(db, folder);
    Source source = {.db = db, .conversion = conversion_of(db, table), .rows = export_rows(db, table)};
    source.has_row = db_step(db, source.rows);
    uint32_t parts = 0;
    do {
        OWNED_TEXT path = part_path(folder, parts++);
        write_part(&source, path, force);
    } while (source.has_row && !db->failed);
    remove_parts_from(db, folder, parts);
    sqlite3_finalize(source.rows);
    free(source.conversion);
}

void export_parquet(Analysis *analysis, const char *path, bool force) {
    Database *db = &analysis->db;
    export_make_folder(db, path);
    Table tables = catalog_tables(db);
    for (size_t row = 0; row < table_row_count(&tables) && !db->failed; row++) {
        const char *table = table_text(&tables, row, "name");
        OWNED_TEXT folder = text_format("%s/%s", path, table);
        write_table(db, table, folder, force);
    }
    table_free(&tables);
}
