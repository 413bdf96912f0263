// The plots. Each adds panels to a figure; a failure is left in the analysis's database.
#pragma once

#include "analyzer/analysis/analysis.h"
#include "analyzer/plots/figure.h"

typedef void Plotter(Analysis *analysis, Figure *figure);

Plotter plot_occupancy, plot_lifetimes, plot_ages, plot_allocation, plot_locks;

typedef struct {
    const char *name;
    const char *title;
    Plotter *draw;
} Plot;

extern const Plot plots[];
extern const size_t plot_count;

// NULL, with `err` filled, if there is none of that name.
const Plot *plot_find(const char *name, Error *err);
// Chooses by the extension of a file name.
bool plot_canvas_of(const char *path, Canvas *canvas, Error *err);
// The caller checks `out` for a failed write.
void plot_write(const Plot *plot, Analysis *analysis, Canvas canvas, FILE *out);

// The samples in my_occupancy.
typedef struct {
    int64_t count;
    Span time;
    double out_of_memory; // the time of the first OutOfMemoryError, or negative
} Samples;

// For plotters.
Samples plot_samples(Analysis *analysis);
// For plotters: writes the data block $name with the rate per virtual second of a running total in my_occupancy.
// Returns the highest rate.
double plot_rate_series(Analysis *analysis, Figure *figure, const char *name, const char *counter);
