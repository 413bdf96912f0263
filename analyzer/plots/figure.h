// A gnuplot script under construction: panels one above the other, and the data that they draw.
#pragma once

#include "analyzer/sql/db.h"
#include "support/text_stream.h"

// Okabe and Ito's palette, which colour-blind readers can tell apart.
#define BLUE "'#0072b2'"
#define ORANGE "'#e69f00'"
#define GREEN "'#009e73'"
#define VERMILION "'#d55e00'"
#define GREY "'#777777'"

typedef enum { CANVAS_SVG, CANVAS_PNG, CANVAS_PDF, CANVAS_SCRIPT, CANVAS_TEXT } Canvas;

typedef struct {
    Canvas canvas;
    FILE *data;     // for data blocks, which gnuplot wants before the panels
    FILE *commands; // for the current panel
    int panels;
    int panel_height; // in pixels
    TextStream data_text, command_text;
} Figure;

typedef struct {
    double low, high;
} Span;

// The figure must not move until figure_finish.
void figure_begin(Figure *figure, Canvas canvas);
// Returns the script, which the caller frees. `columns` is the width of a text canvas.
char *figure_finish(Figure *figure, int columns);

// Starts a panel with default settings. The texts may be anything, and NULL for none.
void figure_panel(Figure *figure, const char *title, const char *x_label);
// Labels an axis ("x" or "y") in the unit that suits `most` bytes, and sets the variable `unit` to its size.
void figure_byte_axis(Figure *figure, const char *axis, const char *what, double most);
// Makes x a time axis over a span of milliseconds, and sets the variable `time_unit` to its unit.
void figure_time_axis(Figure *figure, Span milliseconds);

// Writes the data block $name from a query for (x, y) in order of x. Where many points fall into one pixel's width
// of `span`, only the first, lowest, highest and last are kept, which draws the same line.
// Returns how many were written.
size_t figure_series(Figure *figure, const char *name, Database *db, Query query, Span span);
// Writes the data block $name from a table of numbers.
void figure_numbers(Figure *figure, const char *name, const Table *table);

// A whole panel of horizontal bars, from the columns `label` and `value`, in bytes or as a count.
void figure_bars(Figure *figure, const char *title, const char *what, const Table *bars, Unit unit);
// A whole panel that says why there is nothing to draw.
void figure_blank(Figure *figure, const char *title, const char *reason);
// Writes a name as a gnuplot string, shortened to fit a legend or a label.
void figure_label(Figure *figure, const char *text);
