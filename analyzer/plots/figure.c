#include "analyzer/plots/figure.h"

#include "support/fatal.h"
#include "support/memory.h"
#include "support/quote.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 1000, PANEL_HEIGHT = 300, PIXELS_PER_INCH = 100, PIXELS_PER_TEXT_ROW = 15, LABEL_WIDTH = 90 };

void figure_begin(Figure *figure, Canvas canvas) {
    *figure = (Figure){.canvas = canvas, .panel_height = PANEL_HEIGHT};
    figure->data = text_stream_open(&figure->data_text);
    figure->commands = text_stream_open(&figure->command_text);
}

static void write_terminal(FILE *out, const Figure *figure, int columns) {
    int height = figure->panels * figure->panel_height;
    if (figure->canvas == CANVAS_SCRIPT) fputs("# Draw it with: gnuplot THIS_FILE > plot.svg\n", out);
    fputs("set encoding utf8\nset terminal ", out);
    switch (figure->canvas) {
    case CANVAS_SCRIPT:
    case CANVAS_SVG: fprintf(out, "svg size %d,%d font 'sans-serif,12' background 'white'", WIDTH, height); break;
    case CANVAS_PNG: fprintf(out, "pngcairo size %d,%d font 'sans,10'", WIDTH, height); break;
    case CANVAS_PDF:
        fprintf(out, "pdfcairo size %din,%.1fin font 'sans,13'", WIDTH / PIXELS_PER_INCH,
                1.0 * height / PIXELS_PER_INCH);
        break;
    case CANVAS_TEXT: fprintf(out, "dumb nofeed size %d,%d", columns - 1, height / PIXELS_PER_TEXT_ROW); break;
    }
    fputs(" noenhanced\n", out);
}

char *figure_finish(Figure *figure, int columns) {
    char *data = text_stream_close(&figure->data_text);
    char *commands = text_stream_close(&figure->command_text);
    TextStream script;
    FILE *out = text_stream_open(&script);
    write_terminal(out, figure, columns);
    fprintf(out, "%sset border 3 linecolor rgb " GREY "\n", data);
    fputs("set style fill solid noborder\nset lmargin 11\nset rmargin 4\n", out);
    fprintf(out, "set multiplot layout %d,1\n%sunset multiplot\n", figure->panels, commands);
    free(commands);
    free(data);
    return text_stream_close(&script);
}

static void set_text(Figure *figure, const char *setting, const char *text) {
    fprintf(figure->commands, "set %s ", setting);
    quote_gnuplot(figure->commands, text ? text : "");
    fputc('\n', figure->commands);
}

void figure_panel(Figure *figure, const char *title, const char *x_label) {
    figure->panels++;
    fputs("\nunset label\nunset arrow\nunset key\nunset grid\nunset ylabel\nset xtics autofreq\nset ytics autofreq\n"
          "set tics out nomirror scale 0.5 textcolor rgb 'black'\n"
          "set xrange [*:*]\nset yrange [0:1<*]\n",
          figure->commands);
    if (figure->canvas != CANVAS_TEXT) fputs("set grid ytics linetype 1 linecolor rgb '#e4e4e4'\n", figure->commands);
    set_text(figure, "title", title);
    set_text(figure, "xlabel", x_label);
}

void figure_byte_axis(Figure *figure, const char *axis, const char *what, double most) {
    static const char *const names[] = {"bytes", "KiB", "MiB", "GiB", "TiB"};
    size_t power = 0;
    while (power + 1 < COUNT_OF(names) && most >= 2 * pow(1024, (double)power + 1)) power++;
    fprintf(figure->commands, "unit = %.1f\nset %slabel '%s%s'\n", pow(1024, (double)power), axis, names[power], what);
}

void figure_time_axis(Figure *figure, Span milliseconds) {
    bool seconds = milliseconds.high >= 2000;
    double unit = seconds ? 1000 : 1;
    double high = fmax(milliseconds.high, milliseconds.low + 0.001);
    fprintf(figure->commands, "time_unit = %.1f\nset xrange [%.12g:%.12g]\nset xlabel 'virtual time (%s)'\n", unit,
            milliseconds.low / unit, high / unit, seconds ? "s" : "ms");
}

typedef struct {
    double x, y;
    int64_t order;
} Point;

typedef struct {
    Point first, lowest, highest, last;
} Pixel;

static size_t write_pixel(FILE *out, const Pixel *pixel) {
    bool rises = pixel->lowest.order < pixel->highest.order;
    Point points[] = {pixel->first, rises ? pixel->lowest : pixel->highest, rises ? pixel->highest : pixel->lowest,
                      pixel->last};
    size_t written = 0;
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        if (i > 0 && points[i].order == points[i - 1].order) continue;
        fprintf(out, "%.12g %.15g\n", points[i].x, points[i].y);
        written++;
    }
    return written;
}

size_t figure_series(Figure *figure, const char *name, Database *db, Query query, Span span) {
    sqlite3_stmt *points = db_query(db, query);
    fprintf(figure->data, "$%s << END\n", name);
    double step = fmax(span.high - span.low, 1e-9) / WIDTH;
    Pixel pixel = {0};
    size_t written = 0;
    int64_t count = 0;
    for (; db_step(db, points); count++) {
        Point point = {sqlite3_column_double(points, 0), sqlite3_column_double(points, 1), count};
        bool same = count > 0 && floor((point.x - span.low) / step) == floor((pixel.first.x - span.low) / step);
        if (!same && count > 0) written += write_pixel(figure->data, &pixel);
        if (!same) pixel = (Pixel){point, point, point, point};
        if (point.y < pixel.lowest.y) pixel.lowest = point;
        if (point.y > pixel.highest.y) pixel.highest = point;
        pixel.last = point;
    }
    if (count > 0) written += write_pixel(figure->data, &pixel);
    fputs("END\n", figure->data);
    sqlite3_finalize(points);
    return written;
}

void figure_numbers(Figure *figure, const char *name, const Table *table) {
    fprintf(figure->data, "$%s << END\n", name);
    for (size_t row = 0; row < table_row_count(table); row++) {
        for (size_t i = 0; i < table_column_count(table); i++)
            fprintf(figure->data, "%s%.15g", i ? " " : "", table_real(table, row, table->columns[i].name));
        fputc('\n', figure->data);
    }
    fputs("END\n", figure->data);
}

// gnuplot copies "&#x" and "]]>" into SVG as they are, where they would be markup.
static char *without_svg_markup(const char *text) {
    TextStream safe;
    FILE *out = text_stream_open(&safe);
    for (const char *c = text; *c; c++)
        fprintf(out, strncmp(c, "&#x", 3) == 0 || strncmp(c, "]]>", 3) == 0 ? "&#x%x;" : "%c", *c);
    return text_stream_close(&safe);
}

void figure_label(Figure *figure, const char *text) {
    char *printable = quote_printable(text);
    char *label = text_shorten(printable, figure->canvas == CANVAS_TEXT ? LABEL_WIDTH * 2 / 3 : LABEL_WIDTH);
    bool is_svg = figure->canvas == CANVAS_SVG || figure->canvas == CANVAS_SCRIPT;
    OWNED_TEXT drawn = is_svg ? without_svg_markup(label) : text_copy(label);
    quote_gnuplot(figure->commands, drawn);
    free(label);
    free(printable);
}

static void set_count_axis(FILE *out, const char *what, double most) {
    int power = (most >= 1e4) + (most >= 1e7);
    static const char *const names[] = {"", " (thousands)", " (millions)"};
    fprintf(out, "unit = %.1f\nset xlabel '%s%s'\n", pow(1000, power), what, names[power]);
}

// Each name stands above its bar, where it has the whole width.
void figure_bars(Figure *figure, const char *title, const char *what, const Table *bars, Unit unit) {
    enum { MIN_SLOTS = 5 };
    size_t count = table_row_count(bars);
    FILE *out = figure->commands;
    figure_panel(figure, title, what);
    if (unit == UNIT_BYTES)
        figure_byte_axis(figure, "x", what, table_real(bars, 0, "value"));
    else
        set_count_axis(out, what, table_real(bars, 0, "value"));
    fprintf(figure->data, "$bars%d << END\n", figure->panels);
    for (size_t row = 0; row < count; row++) {
        fprintf(figure->data, "%.15g %zu\n", table_real(bars, row, "value"), row);
        fputs("set label ", out);
        figure_label(figure, table_text(bars, row, "label"));
        fprintf(out, " at graph 0.005, first %.2f front\n", (double)row - 0.45);
    }
    fputs("END\n", figure->data);
    fprintf(out, "unset grid\nunset ytics\nset xrange [0:1<*]\nset yrange [%.1f:-0.9]\n",
            fmax((double)count, MIN_SLOTS) - 0.6);
    if (figure->canvas == CANVAS_TEXT)
        fprintf(out, "plot $bars%d using (0):2:($1/unit):(0) with vectors nohead linetype 1\n", figure->panels);
    else
        fprintf(out,
                "plot $bars%d using (0):2:(0):($1/unit):($2-0.15):($2+0.15) with boxxyerror linecolor rgb " BLUE "\n",
                figure->panels);
}

void figure_blank(Figure *figure, const char *title, const char *reason) {
    figure_panel(figure, title, NULL);
    fprintf(figure->commands,
            "set label '%s' at graph 0.5, 0.5 center\nunset grid\nunset xtics\nunset ytics\nplot [0:1] [0:1] -1\n",
            reason);
}
