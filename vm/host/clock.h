// Keeps the program's clock from doing harm where it meets the world's. See host.h for the conventions.
//
// The program's clock counts ticks until that could matter, and then follows real time for good. Only a live Host
// decides when; a replay reads it from the log, so the reasons are free to change.
#pragma once

#include "vm/host/files.h"

// A reading of the host's monotonic clock, which nothing but the Host may look into. 0 is long ago.
typedef struct {
    int64_t nanos;
} HostMoment;

// Dates are in nanoseconds since HostClock.start_millis.
typedef struct {
    int64_t date;
    int64_t date_shown; // the latest that Java has read, or INT64_MIN
    HostMoment due;     // when the running thread's latest timeout would really have run out
} ProgramTime;

typedef struct {
    bool may_turn_real, starts_real;
    bool skips_idle_time; // while it counts ticks
    bool is_dated;        // the user chose the start time, so the date is not meant to be the world's
    int64_t start_millis;
    const void *context;
    ProgramTime (*read)(const void *context);
} HostClock;

// A zeroed clock never turns real, and shows the times of files as they are.
void host_set_clock(Host *host, HostClock clock);

typedef struct {
    bool is_real;
    int64_t passed_nanos; // since the previous step: real time, or else what the host's calls are taken to cost
    int64_t date_shift;   // on top of that, to bring the date to the world's; it never undoes a date that was shown
} HostClockStep;

// Logs nothing while the clock counts ticks and no other call has been made. As it turns real, it may wait.
HostClockStep host_clock_step(Host *host);
// For ProgramTime.due: `nanos` after now, or after `earlier` if that is still to come.
HostMoment host_moment_after(const Host *host, HostMoment earlier, int64_t nanos);
// The times in `stat` are about to be shown to Java. `path` may be NULL.
void host_clock_meet_file(Host *host, const char *path, const HostStat *stat);
