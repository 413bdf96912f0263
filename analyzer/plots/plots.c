#include "analyzer/plots/plots.h"

#include "analyzer/output/progress.h"
#include "analyzer/plots/gnuplot.h"
#include "support/fatal.h"
#include "support/memory.h"

#include <math.h>
#include <string.h>

EMBED(time_span_sql, "analyzer/plots/queries/time_span.sql");
EMBED(running_total_sql, "analyzer/plots/queries/running_total.sql");

enum { DEFAULT_TEXT_COLUMNS = 100, RATE_STEPS = 200 };

const Plot plots[] = {
    {"occupancy", "Generation occupancy", plot_occupancy},
    {"allocation", "Allocation", plot_allocation},
    {"lifetimes", "Lifetimes", plot_lifetimes},
    {"ages", "Ages", plot_ages},
    {"locks", "Locks", plot_locks},
};
const size_t plot_count = COUNT_OF(plots);

const Plot *plot_find(const char *name, Error *err) {
    for (size_t i = 0; i < plot_count; i++)
        if (strcmp(plots[i].name, name) == 0) return &plots[i];
    error_set(err, "unknown plot '%s'; use occupancy, lifetimes, ages, allocation or locks", name);
    return NULL;
}

bool plot_canvas_of(const char *path, Canvas *canvas, Error *err) {
    static const char *const extensions[] = {
        [CANVAS_SVG] = ".svg", [CANVAS_PNG] = ".png", [CANVAS_PDF] = ".pdf", [CANVAS_SCRIPT] = ".gp"};
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(extensions); i++) {
        if (strcasecmp(extension, extensions[i]) != 0) continue;
        *canvas = (Canvas)i;
        return true;
    }
    return error_set(err, "cannot tell the format of %s; end its name with .svg, .png, .pdf or .gp", path);
}

void plot_write(const Plot *plot, Analysis *analysis, Canvas canvas, FILE *out) {
    Figure figure;
    figure_begin(&figure, canvas);
    plot->draw(analysis, &figure);
    int columns = terminal_of(out).width;
    char *script = figure_finish(&figure, columns ? columns : DEFAULT_TEXT_COLUMNS);
    if (out == stdout) progress_end();
    Database *db = &analysis->db;
    if (!db->failed && canvas == CANVAS_SCRIPT) fputs(script, out);
    if (!db->failed && canvas != CANVAS_SCRIPT) db->failed = !gnuplot_run(script, out, &db->error);
    free(script);
}

Samples plot_samples(Analysis *analysis) {
    Table row = db_table(&analysis->db, QUERY(time_span_sql));
    Samples samples = {0};
    if (table_row_count(&row))
        samples = (Samples){table_integer(&row, 0, "samples"),
                            {table_real(&row, 0, "low"), table_real(&row, 0, "high")},
                            table_real(&row, 0, "out_of_memory")};
    table_free(&row);
    return samples;
}

static double write_rate(FILE *out, Span step, double gain) {
    double rate = step.high > step.low ? 1000 * gain / (step.high - step.low) : 0;
    fprintf(out, "%.12g %.6g\n%.12g %.6g\n", step.low, rate, step.high, rate);
    return rate;
}

// Samples come at any distance, even none, so a rate is taken over no less than a fixed share of the run.
double plot_rate_series(Analysis *analysis, Figure *figure, const char *name, const char *counter) {
    Span span = plot_samples(analysis).time;
    double shortest = (span.high - span.low) / RATE_STEPS;
    Span step = {span.low, span.low};
    Span total = {0, 0};
    double highest = 0;
    fprintf(figure->data, "$%s << END\n", name);
    sqlite3_stmt *samples = db_query(&analysis->db, QUERY(running_total_sql, {":counter", datum_text(counter)}));
    for (bool first = true; db_step(&analysis->db, samples); first = false) {
        step.high = sqlite3_column_double(samples, 0);
        total.high = sqlite3_column_double(samples, 1);
        if (first) total.low = total.high;
        if (step.high - step.low <= shortest || span.high - step.high <= shortest) continue;
        highest = fmax(highest, write_rate(figure->data, step, total.high - total.low));
        step.low = step.high;
        total.low = total.high;
    }
    highest = fmax(highest, write_rate(figure->data, step, total.high - total.low));
    fputs("END\n", figure->data);
    sqlite3_finalize(samples);
    return highest;
}
