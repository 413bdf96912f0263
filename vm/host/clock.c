#include "vm/host/clock.h"

#include "support/text.h"
#include "vm/host/door.h"

#include <stdlib.h>
#include <sys/param.h>

#define SECOND INT64_C(1000000000)
// How far the date may be from the world's when the program looks at a file, and when it may be writing a date in one.
#define LOOKING_TOLERANCE (60 * SECOND)
#define WRITING_TOLERANCE (3 * SECOND)
// How long, in all, a run waits for the world to catch up with it.
#define PATIENCE (5 * SECOND)
#define LONGEST_STEP (INT64_C(1) << 60)

enum {
    RESOLUTION = 1000, // of real time: a finer one would fill the log with noise
    // The date is kept between these two distances ahead of the world's, so that no file is stamped in its future.
    LEAST_LEAD = 10000,
    GREATEST_LEAD = 1000000,
    // What a call is taken to cost while the clock counts ticks, in nanoseconds.
    CALL_COST = 500,
    SYNC_COST = 200000,
    BYTES_PER_NANO = 4,
};

int64_t os_nanos(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * SECOND + now.tv_nsec;
}

void host_set_clock(Host *host, HostClock clock) {
    host->clock =
        (WorldClock){.program = clock, .is_turning = clock.starts_real, .has_news = true, .patience = PATIENCE};
    if (door_is_live(host)) host->clock.first_stamp = os_nanos(CLOCK_REALTIME_COARSE);
    file_clock_reset(host);
}

void clock_resume_after_fork(Host *host) {
    host->clock.first_stamp = os_nanos(CLOCK_REALTIME_COARSE);
    host->clock.latest_reading = os_nanos(CLOCK_MONOTONIC);
}

// Whether the clock counts ticks and may yet have to stop that.
static bool is_watchful(const Host *host) {
    const WorldClock *clock = &host->clock;
    return clock->program.may_turn_real && door_is_live(host) && !clock->is_real && !clock->is_turning;
}

static ProgramTime program_time(const WorldClock *clock) { return clock->program.read(clock->program.context); }

static int64_t world_date(const WorldClock *clock) {
    return os_nanos(CLOCK_REALTIME) - clock->program.start_millis * (SECOND / 1000);
}

// Returns false if patience ran out first.
static bool await_world(WorldClock *clock, int64_t nanos) {
    if (nanos <= 0) return true;
    int64_t waited = MIN(nanos, clock->patience);
    clock->patience -= waited;
    struct timespec left = {waited / SECOND, waited % SECOND};
    while (nanosleep(&left, &left) != 0 && errno == EINTR) continue;
    return waited == nanos;
}

// ---- Reasons to turn real

void clock_meet_process(Host *host) { host->clock.is_turning |= is_watchful(host); }

static void require_date_within(Host *host, int64_t tolerance) {
    WorldClock *clock = &host->clock;
    if (is_watchful(host) && !clock->program.is_dated)
        clock->is_turning = llabs(program_time(clock).date - world_date(clock)) >= tolerance;
}

// A date that skips idle time is off by design, and must survive the loading of classes.
static void look_at_file(Host *host, int64_t tolerance) {
    if (!host->clock.program.skips_idle_time) require_date_within(host, tolerance);
}

void host_clock_meet_file(Host *host, const char *path, const HostStat *stat) {
    WorldClock *clock = &host->clock;
    if (!is_watchful(host) || clock->program.is_dated) return;
    int64_t changed;
    clock->is_turning = time_to_nanos(stat->changed, &changed) && changed >= clock->first_stamp;
    if (!path || !text_ends_with(path, ".jar")) require_date_within(host, LOOKING_TOLERANCE);
}

void clock_before_change(Host *host) {
    file_clock_before_change(host);
    if (is_watchful(host) && program_time(&host->clock).date_shown != INT64_MIN) look_at_file(host, WRITING_TOLERANCE);
}

// Ticks can outrun real time, and end a timeout early. The thread that met it must not show that to the outside.
static void await_due_moment(Host *host) {
    WorldClock *clock = &host->clock;
    if (!is_watchful(host)) return;
    HostMoment due = program_time(clock).due;
    if (due.nanos && !await_world(clock, due.nanos - os_nanos(CLOCK_MONOTONIC))) clock->is_turning = true;
}

HostMoment host_moment_after(const Host *host, HostMoment earlier, int64_t nanos) {
    if (!is_watchful(host) || host->clock.program.skips_idle_time) return (HostMoment){0};
    int64_t now = os_nanos(CLOCK_MONOTONIC);
    return (HostMoment){MIN(MAX(now, earlier.nanos), now + LONGEST_STEP) + MIN(nanos, LONGEST_STEP)};
}

void clock_before_call(Host *host, CallKind kind) {
    host->clock.has_news = true;
    if (kind == CALL_IS_OWN) return;
    if (rules_have(host->rules, RULE_WORK_TAKES_TIME))
        host->clock.work_nanos += kind == CALL_SYNCS ? SYNC_COST : CALL_COST;
    await_due_moment(host);
    if (kind == CALL_MEETS_PROCESS) clock_meet_process(host);
    if (kind == CALL_LOOKS_AT_FILE || kind == CALL_CHANGES_FILE) look_at_file(host, LOOKING_TOLERANCE);
    if (kind == CALL_CHANGES_FILE || kind == CALL_SYNCS || kind == CALL_MEETS_PROCESS) clock_before_change(host);
}

void clock_count_bytes(Host *host, int64_t count) {
    if (count > 0 && rules_have(host->rules, RULE_WORK_TAKES_TIME))
        host->clock.work_nanos += MIN(count, DOOR_BLOB_LIMIT) / BYTES_PER_NANO;
}

// ---- Following real time

// A date that has run ahead is taken back as far as Java cannot tell. For the rest, the world gets time to catch up.
static int64_t first_date_shift(WorldClock *clock) {
    ProgramTime time = program_time(clock);
    if (time.date_shown == INT64_MIN) return world_date(clock) + LEAST_LEAD - time.date;
    if (!clock->program.skips_idle_time) await_world(clock, time.date_shown - world_date(clock));
    int64_t world = world_date(clock) + LEAST_LEAD;
    return MAX(world, time.date_shown) - time.date;
}

// A date that is still ahead, or whose world has been set back, runs at half speed.
static int64_t next_date_shift(const WorldClock *clock, int64_t passed) {
    int64_t lead = program_time(clock).date + passed - world_date(clock);
    if (lead < 0) return LEAST_LEAD - lead;
    return lead > GREATEST_LEAD ? -MIN(lead - LEAST_LEAD, passed / 2) : 0;
}

// Returns what the log holds: 0 while ticks count, and else 1 + twice the time passed + whether a shift follows.
static int64_t step_now(WorldClock *clock, int64_t *shift) {
    int64_t units = 0;
    if (clock->is_real) {
        units = (os_nanos(CLOCK_MONOTONIC) - clock->latest_reading) / RESOLUTION;
        clock->latest_reading += units * RESOLUTION;
        if (units > 0 && !clock->program.is_dated) *shift = next_date_shift(clock, units * RESOLUTION);
    } else if (clock->is_turning) {
        if (!clock->program.is_dated) *shift = first_date_shift(clock);
        clock->latest_reading = os_nanos(CLOCK_MONOTONIC);
    } else {
        return 0;
    }
    return 1 + 2 * units + (*shift != 0);
}

HostClockStep host_clock_step(Host *host) {
    WorldClock *clock = &host->clock;
    HostClockStep step = {.passed_nanos = clock->work_nanos};
    clock->work_nanos = 0;
    if (!clock->program.may_turn_real || !(clock->is_real || clock->has_news)) return step;
    int64_t logged = DOOR(host, CLOCK, LONGEST_STEP / RESOLUTION, step_now(clock, &step.date_shift));
    clock->has_news = false;
    door_require(host, logged >= clock->is_real);
    if (logged == 0) return step;
    if ((logged - 1) % 2) door_numbers(host, &step.date_shift, sizeof step.date_shift);
    clock->is_real = step.is_real = true;
    step.passed_nanos = (logged - 1) / 2 * RESOLUTION;
    return step;
}
