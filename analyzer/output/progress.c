#include "analyzer/output/progress.h"

#include <stdbool.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static const double QUIET_SECONDS = 0.5;
static const double REDRAW_SECONDS = 0.2;

// There is one stderr, so there is one line.
static struct {
    const char *activity; // NULL when there is nothing to show
    double started;
    double next_draw;
    int drawn_width;
} line;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

void progress_begin(const char *activity) {
    progress_end();
    if (!isatty(STDERR_FILENO)) return;
    line.activity = activity;
    line.started = now();
    line.next_draw = line.started + QUIET_SECONDS;
}

void progress_pulse(void) {
    if (!line.activity || now() < line.next_draw) return;
    line.drawn_width = fprintf(stderr, "\r%s... %.1f s", line.activity, now() - line.started);
    line.next_draw = now() + REDRAW_SECONDS;
}

void progress_end(void) {
    if (line.drawn_width > 0) fprintf(stderr, "\r%*s\r", line.drawn_width, "");
    line.drawn_width = 0;
    line.activity = NULL;
}
