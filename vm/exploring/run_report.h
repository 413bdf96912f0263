// What one run of `explore` tells the explorer, in memory that the two processes share. It starts zeroed.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MAX_RACE_POINTS = 1024, COUNTED_THREADS = 64 };

// A place in the code where threads were seen to meet: they reached one field, element or monitor, at least one of them
// to change it, and no start, join or common lock ordered them.
typedef struct {
    uint32_t key;      // the same in every run, and what --focus takes
    uint32_t variable; // the same for all points that use one field, one class of monitor or one type of array
    uint32_t caller;   // the same for all points in, or called from, one method of the program; 0 if there is none
    bool in_program;   // as opposed to the class library
    uint16_t visits[COUNTED_THREADS]; // by thread id, saturating
} RacePoint;

typedef struct RunReport {
    uint64_t length;         // hang_run_length
    bool cut_short;          // by --max-ticks
    bool has_short_timeouts; // a thread slept or waited so briefly that the starving schedule could outlast it
    char uncaught[256];      // the first uncaught exception and its thread, safe to print; or empty
    uint32_t point_count;
    RacePoint points[MAX_RACE_POINTS];
} RunReport;
