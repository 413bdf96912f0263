#include "analyzer/cli/actions.h"

#include "analyzer/export/export.h"
#include "analyzer/html/page.h"
#include "analyzer/output/output_file.h"
#include "analyzer/output/progress.h"
#include "analyzer/plots/plots.h"
#include "analyzer/reports/diff.h"
#include "analyzer/sql/shell.h"
#include "support/fatal.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static Status status_of(bool ok) { return ok ? STATUS_OK : STATUS_ERROR; }

static bool is_same_file(const char *first, const char *second) {
    struct stat a;
    struct stat b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

// A trace or a snapshot.
static bool open_either(const Arguments *arguments, int operand, ThreadDetail detail, Analysis *analysis, Error *err) {
    const char *const *options = arguments->options;
    const char *path = arguments->operands[operand];
    Filter filter = {.class_pattern = options[OPTION_CLASS],
                     .method_pattern = options[OPTION_METHOD],
                     .thread_pattern = options[OPTION_THREAD],
                     .under_pattern = options[OPTION_UNDER],
                     .mine_patterns = arguments->mine,
                     .from = options[OPTION_FROM],
                     .to = options[OPTION_TO],
                     .last_tick = INT64_MAX,
                     .unfolded = options[OPTION_ALL]};
    if (options[OPTION_TICKS] &&
        !argument_range(options[OPTION_TICKS], "--ticks", &filter.first_tick, &filter.last_tick, err))
        return false;
    if (options[OPTION_OUTPUT] && is_same_file(path, options[OPTION_OUTPUT]))
        return error_set(err, "%s is the trace being read; choose another name with -o", options[OPTION_OUTPUT]);
    if (!analysis_open(analysis, path, filter, detail, err)) return false;
    progress_begin("reading the trace");
    return true;
}

static bool open_operand(const Arguments *arguments, int operand, ThreadDetail detail, Analysis *analysis, Error *err) {
    if (!open_either(arguments, operand, detail, analysis, err)) return false;
    if (!trace_is_snapshot(analysis->trace)) return true;
    db_fail(&analysis->db, "%s is a snapshot, and %s reads a trace; a snapshot is for 'heap' and 'sql'",
            trace_path(analysis->trace), arguments->command);
    return analysis_close(analysis, err);
}

static bool read_format(const Arguments *arguments, Format *format, Error *err) {
    *format = FORMAT_TABLE;
    return !arguments->options[OPTION_FORMAT] || format_parse(arguments->options[OPTION_FORMAT], format, err);
}

// CSV and JSON hold every row unless --top is given, and never a row that is not data.
static bool read_limit(const Command *command, const Arguments *arguments, Format format, Limit *limit, Error *err) {
    const char *top = arguments->options[OPTION_TOP];
    *limit = format == FORMAT_TABLE ? (Limit){command->default_top, true} : (Limit){0, false};
    return !top || argument_integer(top, "--top", &limit->rows, err);
}

static bool print_document(const Document *document, const Arguments *arguments, Format format, Error *err) {
    Terminal terminal = terminal_of(stdout);
    return document_write(document, &terminal, format, arguments->options[OPTION_SECTION], err);
}

// For commands whose output has no place for them.
static void print_notices(Analysis *analysis) {
    Document document = {0};
    analysis_add_notices(analysis, &document);
    document_write_notices(&document, stderr);
    document_free(&document);
}

Status run_report(const Command *command, const Arguments *arguments, Error *err) {
    Analysis analysis = {0};
    Document document = {0};
    Format format;
    Report report = {.analysis = &analysis,
                     .document = &document,
                     .flags = arguments->flags,
                     .sort = arguments->options[OPTION_SORT],
                     .subject = arguments->operand_count > 1 ? arguments->operands[1] : NULL};
    if (!read_format(arguments, &format, err) || !read_limit(command, arguments, format, &report.limit, err) ||
        !open_operand(arguments, 0, THREADS_MERGED, &analysis, err))
        return STATUS_ERROR;
    analysis_add_notices(&analysis, &document);
    command->report(&report);
    bool ok = analysis_close(&analysis, err) && print_document(&document, arguments, format, err);
    document_free(&document);
    return status_of(ok);
}

Status run_heap(const Command *command, const Arguments *arguments, Error *err) {
    const char *path = arguments->options[OPTION_PATH], *referrers = arguments->options[OPTION_REFERRERS];
    Analysis analysis = {0};
    Document document = {0};
    Format format;
    Report report = {.analysis = &analysis,
                     .document = &document,
                     .subject = path ? path : referrers,
                     .section = arguments->options[OPTION_SECTION]};
    if (path && referrers) return status_of(error_set(err, "give --path or --referrers, not both"));
    if (!read_format(arguments, &format, err) || !read_limit(command, arguments, format, &report.limit, err) ||
        !open_either(arguments, 0, THREADS_APART, &analysis, err))
        return STATUS_ERROR;
    if (format == FORMAT_CSV && !report.section) report.section = "holders";
    if (!trace_is_snapshot(analysis.trace))
        db_fail(&analysis.db,
                "%s is a trace, and heap reads a snapshot; make one with: tenure replay %s --snapshot FILE",
                trace_path(analysis.trace), trace_path(analysis.trace));
    analysis_add_notices(&analysis, &document);
    (path ? report_heap_path : referrers ? report_heap_referrers : report_heap)(&report);
    bool ok = analysis_close(&analysis, err) && print_document(&document, arguments, format, err);
    document_free(&document);
    return status_of(ok);
}

static void run_query(Database *db, char *query, Format format) {
    FILE *in = fmemopen(query, strlen(query), "r");
    if (!in) fatal("cannot read the query: %s", strerror(errno));
    shell_run_stream(db, in, format);
    fclose(in);
}

Status run_sql(const Command *command, const Arguments *arguments, Error *err) {
    (void)command;
    Analysis analysis = {0};
    Format format;
    if (!read_format(arguments, &format, err) || !open_either(arguments, 0, THREADS_APART, &analysis, err))
        return STATUS_ERROR;
    progress_end();
    print_notices(&analysis);
    if (!trace_leave_transaction(analysis.trace, err)) {
        analysis_close(&analysis, err);
        return STATUS_ERROR;
    }
    if (arguments->operand_count > 1)
        run_query(&analysis.db, arguments->operands[1], format);
    else if (isatty(STDIN_FILENO))
        shell_run_interactive(&analysis.db, format);
    else
        shell_run_stream(&analysis.db, stdin, format);
    return status_of(analysis_close(&analysis, err));
}

// Closes both, and keeps the file only if the analysis did not fail.
static Status finish_file(Analysis *analysis, OutputFile *file, Error *err) {
    bool ok = analysis_close(analysis, err);
    return status_of(output_file_close(file, ok, err));
}

static bool start_file(const Arguments *arguments, Analysis *analysis, OutputFile *file, Error *err) {
    const char *path = arguments->options[OPTION_OUTPUT];
    if (!open_operand(arguments, 0, THREADS_MERGED, analysis, err)) return false;
    if (output_file_open(file, path ? path : "-", arguments->options[OPTION_FORCE], err)) return true;
    analysis_close(analysis, err);
    return false;
}

Status run_plot(const Command *command, const Arguments *arguments, Error *err) {
    (void)command;
    const char *path = arguments->options[OPTION_OUTPUT];
    const Plot *plot = arguments->operand_count > 1 ? plot_find(arguments->operands[1], err) : &plots[0];
    Canvas canvas = CANVAS_TEXT;
    Analysis analysis = {0};
    OutputFile file = {0};
    if (!plot || (path && !plot_canvas_of(path, &canvas, err)) || !start_file(arguments, &analysis, &file, err))
        return STATUS_ERROR;
    print_notices(&analysis);
    plot_write(plot, &analysis, canvas, file.out);
    return finish_file(&analysis, &file, err);
}

Status run_html(const Command *command, const Arguments *arguments, Error *err) {
    Limit limit;
    Analysis analysis = {0};
    OutputFile file = {0};
    if (!read_limit(command, arguments, FORMAT_TABLE, &limit, err) || !start_file(arguments, &analysis, &file, err))
        return STATUS_ERROR;
    page_write(&analysis, limit, file.out);
    return finish_file(&analysis, &file, err);
}

static void add_diff_notices(Analysis *analysis, bool is_gate, Document *document) {
    if (is_gate && !trace_is_complete(analysis->trace))
        db_fail(&analysis->db, "%s is incomplete, so --fail-over cannot judge it; record the run to its end",
                trace_path(analysis->trace));
    analysis_add_notices(analysis, document);
}

static bool read_gate(const Arguments *arguments, Gate *gate, Error *err) {
    const char *fail_over = arguments->options[OPTION_FAIL_OVER], *measures = arguments->options[OPTION_GATE];
    *gate = (Gate){INFINITY, measures ? measures : DEFAULT_GATE};
    if (!fail_over) return !measures || error_set(err, "--gate needs a limit; add --fail-over PERCENT");
    return argument_percent(fail_over, "--fail-over", &gate->limit_percent, err) && gate_check(*gate, err);
}

// These two close both analyses.
static bool print_diff(Analysis *old, Analysis *new, const Document *changes, const Arguments *arguments, Format format,
                       Error *err) {
    bool ok = analysis_close(new, err);
    return analysis_close(old, err) && ok && print_document(changes, arguments, format, err);
}

static bool write_diff_page(Analysis *old, Analysis *new, const Document *changes, const Arguments *arguments,
                            Error *err) {
    OutputFile file = {0};
    const bool is_open =
        output_file_open(&file, arguments->options[OPTION_OUTPUT], arguments->options[OPTION_FORCE], err);
    if (is_open) page_write_diff(old, new, changes, file.out);
    bool ok = analysis_close(new, err);
    ok = analysis_close(old, err) && ok;
    return is_open && output_file_close(&file, ok, err);
}

Status run_diff(const Command *command, const Arguments *arguments, Error *err) {
    const char *fail_over = arguments->options[OPTION_FAIL_OVER], *page = arguments->options[OPTION_OUTPUT];
    if (page && (arguments->options[OPTION_FORMAT] || arguments->options[OPTION_SECTION]))
        return status_of(error_set(err, "-o writes an HTML page, which has no --format or --section"));
    Gate gate;
    Format format;
    Limit limit;
    Analysis old = {0};
    Analysis new = {0};
    if (!read_gate(arguments, &gate, err) || !read_format(arguments, &format, err) ||
        !read_limit(command, arguments, page ? FORMAT_JSON : format, &limit, err) ||
        !open_operand(arguments, 0, THREADS_MERGED, &old, err))
        return STATUS_ERROR;
    if (!open_operand(arguments, 1, THREADS_MERGED, &new, err)) {
        analysis_close(&old, err);
        return STATUS_ERROR;
    }
    Document document = {0};
    add_diff_notices(&old, fail_over, &document);
    add_diff_notices(&new, fail_over, &document);
    const char *over = report_diff(&old, &new, limit, gate, &document);
    const bool ok = page ? write_diff_page(&old, &new, &document, arguments, err)
                         : print_diff(&old, &new, &document, arguments, format, err);
    if (ok && over) error_set(err, "%s grew by more than %g%%", over, gate.limit_percent);
    document_free(&document);
    return ok && over ? STATUS_OVER_LIMIT : status_of(ok);
}

Status run_export(const Command *command, const Arguments *arguments, Error *err) {
    (void)command;
    const char *format = arguments->options[OPTION_FORMAT];
    const char *path = arguments->options[OPTION_OUTPUT];
    bool force = arguments->options[OPTION_FORCE];
    Analysis analysis = {0};
    bool tables = strcmp(format, "sqlite") == 0 || strcmp(format, "csv") == 0 || strcmp(format, "parquet") == 0;
    if (!open_operand(arguments, 0, tables ? THREADS_APART : THREADS_MERGED, &analysis, err)) return STATUS_ERROR;
    bool whole = !filter_has_patterns(&analysis.filter) && !filter_has_ticks(&analysis.filter) && !arguments->mine;
    if (whole || !tables) print_notices(&analysis);
    progress_begin("exporting");
    if (strcmp(format, "folded") == 0)
        export_folded(&analysis, path, force);
    else if (!tables)
        db_fail(&analysis.db, "unknown export format '%s'; use sqlite, csv, parquet or folded", format);
    else if (!whole)
        db_fail(&analysis.db, "only folded stacks can be filtered; select rows with 'sql --format csv'");
    else if (strcmp(format, "sqlite") == 0)
        export_sqlite(&analysis, path, force);
    else if (strcmp(format, "parquet") == 0)
        export_parquet(&analysis, path, force);
    else
        export_csv(&analysis, path, force);
    return status_of(analysis_close(&analysis, err));
}

Status run_strip(const Command *command, const Arguments *arguments, Error *err) {
    (void)command;
    Analysis analysis = {0};
    if (!open_operand(arguments, 0, THREADS_MERGED, &analysis, err)) return STATUS_ERROR;
    StripOptions options = {.overwrite = arguments->options[OPTION_FORCE],
                            .keep_thread_names = arguments->options[OPTION_KEEP_THREAD_NAMES]};
    bool ok = trace_strip(analysis.trace, arguments->options[OPTION_OUTPUT], options, err);
    return status_of(analysis_close(&analysis, err) && ok);
}
