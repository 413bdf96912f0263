// Each space over time: used against capacity, with the collections marked.
#include "analyzer/plots/plots.h"

#include "schemas/support/fatal.h"
#include "schemas/support/memory.h"

#include <string.h>

enum { SPACE_PANEL_HEIGHT = 190 };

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

typedef struct {
    Span time;
    bool minor, full; // whether there are such collections to mark
} Axis;

static bool write_collections(Analysis *analysis, Figure *figure, const char *kind, Span time) {
    sqlite3_stmt *times = db_prepare(&analysis->db, "SELECT time_ms, 1 FROM my_gcs WHERE kind = %Q ORDER BY id", kind);
    return figure_series(figure, kind, &analysis->db, times, time) > 0;
}

static void write_column(Analysis *analysis, Figure *figure, const char *column, Span time) {
    sqlite3_stmt *points = db_prepare(&analysis->db, "SELECT time_ms, %s FROM my_occupancy ORDER BY id", column);
    figure_series(figure, column, &analysis->db, points, time);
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
        fprintf(out, ", \\\n  $minor using ($1/time_unit):(top*0.96) with points %s title 'minor GC'",
                text ? "pointtype 'm'" : "pointtype 7 pointsize 0.35 linecolor rgb " GREY);
    if (axis.full)
        fprintf(out, ", \\\n  $full using ($1/time_unit):(top*0.96) with points %s title 'full GC'",
                text ? "pointtype 'F'" : "pointtype 11 pointsize 0.9 linecolor rgb " VERMILION);
    fputc('\n', out);
}

static void draw_space(Analysis *analysis, Figure *figure, const Space *space, Axis axis) {
    char *capacity_column = text_format("%s_capacity", space->column);
    int64_t peak = db_integer(&analysis->db, "SELECT max(%s) FROM my_occupancy", space->column);
    int64_t capacity = db_integer(&analysis->db, "SELECT max(%s) FROM my_occupancy", capacity_column);
    // The limit of direct memory is the heap's maximum, which would flatten the curve.
    bool direct = strcmp(space->column, "direct") == 0;
    bool with_capacity = !direct || capacity / 4 <= peak;
    if (!direct || peak >= 1024 * 1024) {
        char *title =
            text_format("%s: at most %s of %s", space->title, format_bytes(peak).text, format_bytes(capacity).text);
        double most = (double)(with_capacity && capacity > peak ? capacity : peak) + 1;
        write_column(analysis, figure, space->column, axis.time);
        if (with_capacity) write_column(analysis, figure, capacity_column, axis.time);
        figure_panel(figure, NULL, NULL);
        figure_time_axis(figure, axis.time);
        figure_byte_axis(figure, "y", "", most);
        fprintf(figure->commands,
                "top = %.0f / unit * 1.18\nset yrange [0:top]\nset ytics autofreq nomirror\nset tmargin 2\n"
                "set label '%s' at graph 0, 1 offset 0, 0.9\n",
                most, title);
        if (figure->canvas != CANVAS_TEXT)
            fputs("set key at graph 1, 1.02 bottom right horizontal maxrows 1 samplen 2\n", figure->commands);
        write_plot_command(figure, space, axis, with_capacity);
        free(title);
    }
    free(capacity_column);
}

void plot_occupancy(Analysis *analysis, Figure *figure) {
    Axis axis = {.time = plot_time_span(analysis)};
    if (filter_has_patterns(&analysis->filter) || !db_integer(&analysis->db, "SELECT count(*) FROM my_occupancy")) {
        figure_blank(figure, "Generation occupancy",
                     filter_has_patterns(&analysis->filter) ? "Occupancy is not kept by class, method or thread."
                                                            : "There is no sample in this range of ticks.");
        return;
    }
    totals_make(analysis, TOTALS_GCS);
    axis.minor = write_collections(analysis, figure, "minor", axis.time);
    axis.full = write_collections(analysis, figure, "full", axis.time);
    figure->panel_height = SPACE_PANEL_HEIGHT;
    for (size_t i = 0; i < COUNT_OF(spaces); i++) draw_space(analysis, figure, &spaces[i], axis);
}
