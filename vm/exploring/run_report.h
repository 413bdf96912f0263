// What one run of `explore` tells the explorer. It holds no pointer, and starts zeroed.
#pragma once

#include "vm/scheduler/turn.h"

#include <stdbool.h>
#include <stdint.h>

enum { MAX_RACE_POINTS = 1024, COUNTED_THREADS = 64, MAX_TURNS = 8192 };

// A place in the code where threads were seen to meet: they reached one field, element or monitor, at least one of them
// to change it, and no start, join or common lock ordered them.
typedef struct {
    uint32_t key;      // the same in every run, and what --focus takes
    uint32_t variable; // the same for all points that use one field, one class of monitor or one type of array
    uint32_t caller;   // the same for all points in, or called from, one method of the program; 0 if there is none
    bool in_program;   // as opposed to the class library
    uint16_t visits[COUNTED_THREADS]; // by thread id, saturating
} RacePoint;

// A place in the program, by its innermost three calls, at or below which threads were seen to meet.
typedef struct {
    uint32_t key;             // the same in every run, and what --hold takes; never 0
    uint32_t threads, visits; // about how many threads came there, and the most accesses that one made
} RaceSite;

// What a run does besides running.
typedef enum {
    RUN_SURVEYS,     // for the points
    RUN_NOTES_TURNS, // so that a script can repeat it
    RUN_ONLY_ENDS,
    RUN_EXPLAINS, // it prints the accesses that its preemptions reordered
} RunPurpose;

typedef struct RunReport {
    RunPurpose purpose;      // may change until the shared start ends
    uint64_t cost;           // the length after that start, and a tick for each 100 ns of waiting for the outside
    uint64_t length;         // hang_run_length
    bool cut_short;          // by --max-ticks
    bool has_short_timeouts; // a thread slept or waited so briefly that the starving schedule could outlast it
    char uncaught[256];      // the first uncaught exception and its thread, safe to print; or empty
    char uncaught_class[128];
    uint32_t point_count;
    RacePoint points[MAX_RACE_POINTS];
    uint32_t site_count;
    RaceSite sites[MAX_RACE_POINTS];
    uint32_t turn_count; // above MAX_TURNS if they did not fit
    Turn turns[MAX_TURNS];
} RunReport;
