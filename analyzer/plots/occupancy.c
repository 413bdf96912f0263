// Each space over time: used against capacity, with the collections marked. Then what is not heap, where it matters.
#include "analyzer/plots/plots.h"

#include "support/fatal.h"
#include "support/memory.h"

#include <math.h>
#include <string.h>

EMBED(collection_times_sql, "analyzer/plots/queries/collection_times.sql");
EMBED(gauge_curve_sql, "analyzer/plots/queries/gauge_curve.sql");
EMBED(gauge_peak_sql, "analyzer/plots/queries/gauge_peak.sql");
EMBED(space_curve_sql, "analyzer/plots/queries/space_curve.sql");
EMBED(space_peak_sql, "analyzer/plots/queries/space_peak.sql");

enum { SPACE_PANEL_HEIGHT = 190, MAX_CAPACITY_RATIO = 10, MIN_DIRECT_BYTES = 1024 * 1024 };

typedef struct {
    const char *column;
    const char *title;
    const char *colour;
} Space;

static const Space spaces[] = {
    {"eden", "Eden", GREEN},
    {"s0", "Survivor 0", ORANGE},
    {"s1", "Survivor 1", ORANGE},
    {"old", "Old generation", BLUE},
    {"metaspace", "Metaspace", "'#cc79a7'"},
    {"direct", "Direct memory", "'#56b4e9'"},
};

// One of my_gauges, which gets a panel if it reaches `least`.
typedef struct {
    Space space;
    Unit unit;
    int64_t least;
} Gauge;

static const Gauge gauges[] = {
    {{"native", "Native memory of Unsafe and zlib", "'#56b4e9'"}, UNIT_BYTES, MIN_DIRECT_BYTES},
    {{"mapping", "Mapped files", "'#56b4e9'"}, UNIT_BYTES, MIN_DIRECT_BYTES},
    {{"descriptor", "Open descriptors", ORANGE}, UNIT_COUNT, 20},
    {{"thread", "Threads", GREEN}, UNIT_COUNT, 20},
    {{"loader", "Reachable class loaders", "'#cc79a7'"}, UNIT_COUNT, 8},
    {{"class", "Classes of custom loaders", "'#cc79a7'"}, UNIT_COUNT, 50},
};

typedef struct {
    Span time;
    bool minor, full;     // whether there are such collections to mark
    double out_of_memory; // the time of the first OutOfMemoryError, or negative
} Axis;

static bool write_collections(Analysis *analysis, Figure *figure, const char *kind, Span time) {
    return figure_series(figure, kind, &analysis->db, QUERY(collection_times_sql, {":kind", datum_text(kind)}), time) >
           0;
}

static void write_curve(Analysis *analysis, Figure *figure, const Space *space, bool of_capacity, Span time) {
    OWNED_TEXT name = text_format("%s%s", space->column, of_capacity ? "_capacity" : "");
    Query points =
        QUERY(space_curve_sql, {":space", datum_text(space->column)}, {":of_capacity", datum_int(of_capacity)});
    figure_series(figure, name, &analysis->db, points, time);
}

// Collections are marked in a strip along the top, so that thousands of them do not hide the curve.
static void write_plot_command(Figure *figure, const Space *space, Axis axis, bool with_capacity) {
    FILE *out = figure->commands;
    bool text = figure->canvas == CANVAS_TEXT;
    fprintf(out, "plot $%s using ($1/time_unit):($2/unit) with %s linecolor rgb %s title 'used'", space->column,
            text ? "lines linetype 1" : "filledcurves y=0", space->colour);
    if (with_capacity)
        fprintf(out, ", \\\n  $%s_capacity using ($1/time_unit):($2/unit) with lines %s title 'capacity'",
                space->column, text ? "linetype 0" : "dashtype 2 linecolor rgb 'black'");
    if (axis.minor)
        fprintf(out, ", \\\n  $minor using ($1/time_unit):(top*0.94) with points %s title 'minor GC'",
                text ? "pointtype 'm'" : "pointtype 7 pointsize 0.6 linecolor rgb " GREY);
    if (axis.full)
        fprintf(out, ", \\\n  $full using ($1/time_unit):(top*0.94) with points %s title 'full GC'",
                text ? "pointtype 'F'" : "pointtype 11 pointsize 1.2 linecolor rgb " VERMILION);
    fputc('\n', out);
}

static void mark_out_of_memory(Figure *figure, Axis axis) {
    if (axis.out_of_memory < 0) return;
    bool late = axis.out_of_memory > (axis.time.low + axis.time.high) / 2;
    fprintf(figure->commands,
            "end = %.12g / time_unit\nset arrow from end, graph 0 to end, graph 1 nohead front linewidth 3 "
            "linecolor rgb " VERMILION "\n",
            axis.out_of_memory);
    if (figure->panels == 1)
        fprintf(figure->commands, "set label 'OutOfMemoryError' at end, graph 0.2 %s front boxed\n",
                late ? "right offset -1" : "left offset 1");
}

// `most` is the highest value to draw.
static void start_panel(Figure *figure, const char *title, double most, Unit unit, Axis axis) {
    FILE *out = figure->commands;
    bool text = figure->canvas == CANVAS_TEXT;
    figure_panel(figure, text ? title : NULL, NULL);
    figure_time_axis(figure, axis.time);
    if (unit == UNIT_BYTES) {
        figure_byte_axis(figure, "y", "", most);
    } else {
        fputs("unit = 1.0\nset ylabel 'count'\n", out);
    }
    fprintf(out, "top = %.0f / unit * 1.2\nset yrange [0:top]\nset ytics 2.0 ** ceil(log(top / 5) / log(2))\n", most);
    if (!text)
        fprintf(out,
                "set tmargin 2\nset bmargin 3\nset xtics offset 0, 0.3\nset xlabel offset 0, 0.9\n"
                "set label '%s' at graph 0, 1 offset 0, 0.9\nset style textbox opaque noborder\n"
                "set key at graph 1, 1.02 bottom right horizontal maxrows 1 samplen 2 reverse Left\n",
                title);
    mark_out_of_memory(figure, axis);
}

static void draw_space(Analysis *analysis, Figure *figure, const Space *space, Axis axis) {
    Table most = db_table(&analysis->db, QUERY(space_peak_sql, {":space", datum_text(space->column)}));
    int64_t peak = table_row_count(&most) ? table_integer(&most, 0, "peak") : 0;
    int64_t capacity = table_row_count(&most) ? table_integer(&most, 0, "capacity") : 0;
    table_free(&most);
    bool direct = strcmp(space->column, "direct") == 0;
    if (direct && peak < MIN_DIRECT_BYTES) return;
    // A capacity far above the curve would flatten it, so then only the title gives it.
    bool with_capacity = peak == 0 || capacity / MAX_CAPACITY_RATIO <= peak;
    char *title =
        text_format("%s: at most %s of %s", space->title, format_bytes(peak).text, format_bytes(capacity).text);
    write_curve(analysis, figure, space, false, axis.time);
    if (with_capacity) write_curve(analysis, figure, space, true, axis.time);
    start_panel(figure, title, fmax((double)(with_capacity && capacity > peak ? capacity : peak), 1), UNIT_BYTES, axis);
    write_plot_command(figure, space, axis, with_capacity);
    free(title);
}

static void draw_gauge(Analysis *analysis, Figure *figure, const Gauge *gauge, Axis axis) {
    const Parameter name = {":gauge", datum_text(gauge->space.column)};
    Table most = db_table(&analysis->db, QUERY(gauge_peak_sql, name));
    int64_t peak = table_row_count(&most) ? table_integer(&most, 0, "peak") : 0;
    table_free(&most);
    if (peak < gauge->least) return;
    OWNED_TEXT title = text_format("%s: at most %s", gauge->space.title, format_integer(peak, gauge->unit).text);
    figure_series(figure, gauge->space.column, &analysis->db, QUERY(gauge_curve_sql, name), axis.time);
    start_panel(figure, title, (double)peak, gauge->unit, axis);
    write_plot_command(figure, &gauge->space, axis, false);
}

void plot_occupancy(Analysis *analysis, Figure *figure) {
    Samples samples = plot_samples(analysis);
    Axis axis = {.time = samples.time, .out_of_memory = samples.out_of_memory};
    if (filter_has_patterns(&analysis->filter) || samples.count == 0) {
        figure_blank(figure, "Generation occupancy",
                     filter_has_patterns(&analysis->filter) ? "Occupancy is not kept by class, method or thread."
                                                            : "There is no sample in this range of ticks.");
        return;
    }
    axis.minor = write_collections(analysis, figure, "minor", axis.time);
    axis.full = write_collections(analysis, figure, "full", axis.time);
    figure->panel_height = SPACE_PANEL_HEIGHT;
    for (size_t i = 0; i < COUNT_OF(spaces); i++) draw_space(analysis, figure, &spaces[i], axis);
    for (size_t i = 0; i < COUNT_OF(gauges); i++) draw_gauge(analysis, figure, &gauges[i], axis);
}
