// How long objects live: in bytes of allocation, and in collections.
#include "analyzer/plots/plots.h"

EMBED(lifetime_bars_sql, "analyzer/plots/queries/lifetime_bars.sql");
EMBED(age_bars_sql, "analyzer/plots/queries/age_bars.sql");
EMBED(age_tables_sql, "analyzer/plots/queries/age_tables.sql");
EMBED(tenuring_thresholds_sql, "analyzer/plots/queries/tenuring_thresholds.sql");
EMBED(collection_span_sql, "analyzer/plots/queries/collection_span.sql");

enum { LIVE_GAP = 3, LABELLED_EVERY = 4 };

static void draw_lifetimes(Figure *figure, const char *title, int column, int64_t last_bucket) {
    FILE *out = figure->commands;
    figure_panel(figure, title,
                 "lifetime: bytes allocated while the object was reachable (each bar spans a factor of 2)");
    fprintf(out, "set ylabel 'percent'\nset xrange [2:%d]\nset xtics ('0' 3, 'live' %d",
            (int)last_bucket + LIVE_GAP + 1, (int)last_bucket + LIVE_GAP);
    for (int bucket = 7; bucket <= last_bucket; bucket += LABELLED_EVERY)
        fprintf(out, ", '%s' %d", format_bytes(INT64_C(1) << (bucket - 1)).text, bucket);
    fprintf(out,
            ")\nset boxwidth 0.8\nplot $lifetimes using ($1 < 0 ? %d : $1):%d:($1 < 0 ? 0xe69f00 : 0x0072b2) "
            "with boxes linecolor rgb variable\n",
            (int)last_bucket + LIVE_GAP, column);
}

void plot_lifetimes(Analysis *analysis, Figure *figure) {
    Table bars = db_table(&analysis->db, QUERY(lifetime_bars_sql));
    if (table_row_count(&bars) == 0) {
        figure_blank(figure, "Lifetimes", "No object with a known fate matches.");
    } else {
        int64_t last_bucket = table_integer(&bars, 0, "bucket") > 10 ? table_integer(&bars, 0, "bucket") : 10;
        figure_numbers(figure, "lifetimes", &bars);
        draw_lifetimes(figure, "Bytes by lifetime", 2, last_bucket);
        draw_lifetimes(figure, "Objects by lifetime", 3, last_bucket);
    }
    table_free(&bars);
}

static void draw_survival(Analysis *analysis, Figure *figure) {
    static const char title[] = "Bytes that reached each age in a survivor space, and bytes promoted";
    Table bars = db_table(&analysis->db, QUERY(age_bars_sql));
    if (table_row_count(&bars) == 0) {
        figure_blank(figure, title, "No object survived a collection.");
    } else {
        figure_numbers(figure, "survival", &bars);
        figure_panel(figure, title, "age (collections survived)");
        figure_byte_axis(figure, "y", "", table_real(&bars, 0, "bytes"));
        fputs("set xrange [0:18]\nset xtics 1, 1, 15\nset xtics add ('old' 17)\nset boxwidth 0.8\n"
              "plot $survival using 1:($2/unit):($1 == 17 ? 0x0072b2 : 0xe69f00) with boxes linecolor rgb variable\n",
              figure->commands);
    }
    table_free(&bars);
}

static void draw_age_tables(Analysis *analysis, Figure *figure, int64_t first, int64_t last, int64_t width) {
    Database *db = &analysis->db;
    Table ages = db_table(db, QUERY(age_tables_sql, {":first", datum_int(first)}, {":last", datum_int(last)},
                                    {":width", datum_int(width)}));
    if (table_row_count(&ages) > 0) {
        FILE *out = figure->commands;
        figure_numbers(figure, "ages", &ages);
        figure_series(figure, "threshold", db, QUERY(tenuring_thresholds_sql), (Span){(double)first, (double)last});
        figure_panel(figure, "The survivor space after each collection; the line is the tenuring threshold",
                     "collection");
        figure_byte_axis(figure, "cb", "", table_real(&ages, 0, "bytes"));
        fprintf(out, "set xrange [%.1f:%.1f]\nset yrange [0.5:16.5]\nset ylabel 'age'\nset ytics 1, 2\n",
                (double)first - 0.5, (double)(last + width) - 0.5);
        if (last - first < 12) fputs("set xtics 1\n", out);
        fprintf(
            out,
            "set rmargin 16\nset cblabel offset 2\nset cbrange [0:*]\nset palette defined (0 '#dbeaf5', 1 '#00456e')\n"
            "plot $ages using 1:2:($1-0.5):($1+%.1f):($2-0.5):($2+0.5):($3/unit) with boxxyerror "
            "linecolor palette, \\\n  $threshold with linespoints pointtype 7 pointsize 0.3 linewidth 2 linecolor "
            "rgb " VERMILION "\n",
            (double)width - 0.5);
    }
    table_free(&ages);
}

void plot_ages(Analysis *analysis, Figure *figure) {
    draw_survival(analysis, figure);
    if (filter_has_patterns(&analysis->filter) || figure->canvas == CANVAS_TEXT) return;
    Table span = db_table(&analysis->db, QUERY(collection_span_sql));
    if (table_row_count(&span))
        draw_age_tables(analysis, figure, table_integer(&span, 0, "first"), table_integer(&span, 0, "last"),
                        table_integer(&span, 0, "width"));
    table_free(&span);
}
