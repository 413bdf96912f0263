// The OS stamps files with real time, while --start-time gives Java another date. So that the two agree, a stamp made
// during such a run is shown as what Java's clock read at that moment. The files keep their real stamps, and the log
// holds what was shown, so a replay needs none of this.
#include "support/containers.h"
#include "vm/host/door.h"

#include <time.h>

enum {
    NANOS_PER_SECOND = 1000000000,
    READING_INTERVAL_NANOS = 1000000,
    JUMP_NANOS = 10000000, // a tick of the slowest kernel clock
    SETTLING_PAUSE_NANOS = 500000,
};

bool time_to_nanos(HostTime time, int64_t *nanos) {
    return !__builtin_mul_overflow(time.seconds, NANOS_PER_SECOND, nanos) &&
           !__builtin_add_overflow(*nanos, time.nanos, nanos);
}

static int64_t java_now(const Host *host) {
    const HostClock *program = &host->clock.program;
    return (int64_t)((uint64_t)program->start_millis * 1000000 + (uint64_t)program->read(program->context).date);
}

static void take_reading(Host *host, int64_t min_interval) {
    FileClock *clock = &host->file_clock;
    ClockReading last = arrlast(clock->readings), now = {.java = java_now(host)};
    if (now.java < last.java) return; // it has wrapped around, in the year 2262
    uint64_t passed = (uint64_t)now.java - (uint64_t)last.java;
    if (passed < (uint64_t)min_interval) return;
    now.real = os_nanos(CLOCK_REALTIME);
    if (now.real < last.real) return; // the machine's clock was set back
    if (passed >= (uint64_t)(now.real - last.real) + JUMP_NANOS) clock->unsettled_jump = now.real;
    arrput(clock->readings, now);
}

void file_clock_reset(Host *host) {
    FileClock *clock = &host->file_clock;
    arrfree(clock->readings);
    hmfree(clock->assigned);
    *clock = (FileClock){0};
    if (!host->clock.program.is_dated || !door_is_live(host)) return;
    ClockReading first = {os_nanos(CLOCK_REALTIME), java_now(host)};
    arrput(clock->readings, first);
    clock->unsettled_jump = first.real;
}

void file_clock_before_change(Host *host) {
    FileClock *clock = &host->file_clock;
    if (!clock->readings) return;
    take_reading(host, READING_INTERVAL_NANOS);
    // The kernel stamps files from a clock that lags by a tick, which would put this change before the jump.
    while (clock->unsettled_jump && os_nanos(CLOCK_REALTIME_COARSE) < clock->unsettled_jump &&
           os_nanos(CLOCK_REALTIME) >= clock->unsettled_jump)
        nanosleep(&(struct timespec){.tv_nsec = SETTLING_PAUSE_NANOS}, NULL);
    clock->unsettled_jump = 0;
}

void file_clock_assigned(Host *host, HostTime time) {
    FileClock *clock = &host->file_clock;
    int64_t nanos;
    if (clock->readings && time_to_nanos(time, &nanos) && nanos >= clock->readings[0].real)
        hmput(clock->assigned, nanos, true);
}

// For a stamp from the first reading to before the last. Later stamps never give earlier times.
static int64_t java_time(const ClockReading *readings, int64_t stamp) {
    ptrdiff_t before = 0, after = arrlen(readings) - 1;
    while (after - before > 1) {
        ptrdiff_t middle = before + (after - before) / 2;
        if (readings[middle].real <= stamp)
            before = middle;
        else
            after = middle;
    }
    int64_t since = stamp - readings[before].real;
    uint64_t room = (uint64_t)readings[after].java - (uint64_t)readings[before].java;
    return (uint64_t)since < room ? readings[before].java + since : readings[after].java;
}

HostTime file_clock_show(Host *host, HostTime time) {
    FileClock *clock = &host->file_clock;
    int64_t stamp;
    if (!clock->readings || !time_to_nanos(time, &stamp) || stamp < clock->readings[0].real) return time;
    if (hmgeti(clock->assigned, stamp) >= 0 || stamp > os_nanos(CLOCK_REALTIME)) return time;
    if (stamp >= arrlast(clock->readings).real) take_reading(host, 0);
    if (stamp >= arrlast(clock->readings).real) return time;
    int64_t nanos = java_time(clock->readings, stamp);
    HostTime shown = {nanos / NANOS_PER_SECOND, nanos % NANOS_PER_SECOND};
    return shown.nanos < 0 ? (HostTime){shown.seconds - 1, shown.nanos + NANOS_PER_SECOND} : shown;
}
