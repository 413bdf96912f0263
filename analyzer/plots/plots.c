#include "analyzer/plots/plots.h"

#include "analyzer/output/progress.h"
#include "analyzer/plots/gnuplot.h"
#include "schemas/support/fatal.h"
#include "schemas/support/memory.h"

#include <math.h>
#include <string.h>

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

Span plot_time_span(Analysis *analysis) {
    totals_make(analysis, TOTALS_OCCUPANCY);
    Table ends = db_table(&analysis->db, "low high", "SELECT min(time_ms) low, max(time_ms) high FROM my_occupancy");
    Span span = {0, 0};
    if (table_row_count(&ends)) span = (Span){table_real(&ends, 0, "low"), table_real(&ends, 0, "high")};
    table_free(&ends);
    return span;
}

// Two samples may share an instant, so the rate is taken between the last samples of equal steps of time.
double plot_rate_series(Analysis *analysis, Figure *figure, const char *name, const char *column) {
    Span span = plot_time_span(analysis);
    Table rates = db_table(&analysis->db, "start end rate",
                           "WITH ends AS (SELECT max(time_ms) end, max(%s) total FROM my_occupancy "
                           "  GROUP BY CAST((time_ms - %!.15g) * %!.15g AS INTEGER) + (time_ms > %!.15g)), "
                           "steps AS (SELECT lag(end) OVER times start, end, total - lag(total) OVER times gain "
                           "  FROM ends WINDOW times AS (ORDER BY end)) "
                           "SELECT *, 1000.0 * gain / (end - start) rate FROM steps WHERE end > start",
                           column, span.low, RATE_STEPS / fmax(span.high - span.low, 1e-6), span.low);
    if (table_row_count(&rates) == 0)
        table_add_row(&rates, (Cell[]){cell_real(span.low), cell_real(span.high), cell_real(0)});
    double highest = 0;
    fprintf(figure->data, "$%s << END\n", name);
    for (size_t row = 0; row < table_row_count(&rates); row++) {
        double rate = table_real(&rates, row, "rate");
        fprintf(figure->data, "%.12g %.6g\n%.12g %.6g\n", table_real(&rates, row, "start"), rate,
                table_real(&rates, row, "end"), rate);
        highest = fmax(highest, rate);
    }
    fputs("END\n", figure->data);
    table_free(&rates);
    return highest;
}
