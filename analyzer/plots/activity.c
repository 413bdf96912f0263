// What the program did over time, and at which sites: allocation and locking.
#include "analyzer/plots/plots.h"

#include "support/memory.h"

EMBED(holder_curve_sql, "analyzer/plots/queries/holder_curve.sql");
EMBED(allocation_bars_sql, "analyzer/plots/queries/allocation_bars.sql");
EMBED(largest_holders_sql, "analyzer/plots/queries/largest_holders.sql");
EMBED(wait_bars_sql, "analyzer/plots/queries/wait_bars.sql");
EMBED(lock_bars_sql, "analyzer/plots/queries/lock_bars.sql");

enum { CURVE_COUNT = 4 };

static void draw_rate(Figure *figure, const char *series, const char *unit, const char *colour) {
    fprintf(figure->commands, "plot $%s using ($1/time_unit):($2/%s) with %s linecolor rgb %s\n", series, unit,
            figure->canvas == CANVAS_TEXT ? "lines" : "filledcurves y=0", colour);
}

static void draw_allocation_rate(Analysis *analysis, Figure *figure) {
    double highest = plot_rate_series(analysis, figure, "rate", "allocated_bytes");
    figure_panel(figure, "Allocation rate", NULL);
    figure_time_axis(figure, plot_samples(analysis).time);
    figure_byte_axis(figure, "y", " per second", highest);
    draw_rate(figure, "rate", "unit", GREEN);
}

static void draw_reachable(Analysis *analysis, Figure *figure, const Table *sites) {
    static const char *const colours[CURVE_COUNT] = {BLUE, VERMILION, GREEN, ORANGE};
    Span clock = {0, (double)analysis_meta(analysis, "bytes")};
    FILE *out = figure->commands;
    figure_panel(figure, "Reachable bytes of the sites that held most", NULL);
    figure_byte_axis(figure, "x", " allocated so far", clock.high);
    fprintf(out, "clock_unit = unit\nset xrange [0:%.0f/unit]\n", clock.high + 1);
    figure_byte_axis(figure, "y", "", table_real(sites, 0, "peak"));
    fprintf(out, "set yrange [0:%.0f/unit*1.6]\nset key top left reverse Left samplen 3\nplot",
            table_real(sites, 0, "peak"));
    for (size_t row = 0; row < table_row_count(sites) && row < CURVE_COUNT; row++) {
        char *name = text_format("site%zu", row);
        Query points = QUERY(holder_curve_sql, {":place", *table_value(sites, row, "place")});
        figure_series(figure, name, &analysis->db, points, clock);
        fprintf(out,
                "%s $%s using ($1/clock_unit):($2/unit) with lines linewidth 2 dashtype %zu linecolor rgb %s title ",
                row ? ", \\\n " : "", name, row + 1, colours[row]);
        figure_label(figure, table_text(sites, row, "label"));
        free(name);
    }
    fputc('\n', out);
}

void plot_allocation(Analysis *analysis, Figure *figure) {
    Table bars = db_table(&analysis->db, QUERY(allocation_bars_sql));
    Table holders = db_table(&analysis->db, QUERY(largest_holders_sql));
    if (!filter_has_patterns(&analysis->filter)) draw_allocation_rate(analysis, figure);
    if (table_row_count(&bars))
        figure_bars(figure, "The sites that allocated most", " allocated", &bars, UNIT_BYTES);
    else
        figure_blank(figure, "Allocation by site", "No object matches.");
    if (table_row_count(&holders)) draw_reachable(analysis, figure, &holders);
    table_free(&holders);
    table_free(&bars);
}

static void draw_lock_rate(Analysis *analysis, Figure *figure, const char *column, const char *title,
                           const char *colour) {
    plot_rate_series(analysis, figure, column, column);
    figure_panel(figure, title, NULL);
    figure_time_axis(figure, plot_samples(analysis).time);
    fputs("set ylabel 'per millisecond'\n", figure->commands);
    draw_rate(figure, column, "1000.0", colour);
}

// Returns whether any place has a value above 0.
static bool draw_lock_bars(Analysis *analysis, Figure *figure, const char *sql, const char *title, const char *what) {
    Table bars = db_table(&analysis->db, QUERY(sql));
    bool any = table_row_count(&bars) > 0;
    if (any) figure_bars(figure, title, what, &bars, UNIT_COUNT);
    table_free(&bars);
    return any;
}

void plot_locks(Analysis *analysis, Figure *figure) {
    bool whole = !filter_has_patterns(&analysis->filter);
    bool blocked = draw_lock_bars(analysis, figure, wait_bars_sql, "Where threads waited for a lock", "microseconds");
    if (whole && blocked) draw_lock_rate(analysis, figure, "lock_blocks", "Monitors found taken", VERMILION);
    if (!draw_lock_bars(analysis, figure, lock_bars_sql, "Where monitors were entered most", "times entered"))
        figure_blank(figure, "Monitors entered", "No lock event matches.");
    if (whole) draw_lock_rate(analysis, figure, "lock_enters", "Monitors entered", GREEN);
}
