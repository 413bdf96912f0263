// The run is made once more, to write down its turns. Then ever smaller parts of that script are left out, for as long
// as it still fails (delta debugging: Zeller and Hildebrandt, 2002).
#include "vm/cli/explore/shrink.h"

#include "support/containers.h"
#include "vm/cli/explore/plan.h"

#include <string.h>
#include <sys/param.h>

enum { MAX_TRIES = 300, BUDGET = 200000000 }; // the second in RunReport.cost

typedef struct {
    Runner *runner;
    Shrunk result;
    Turn *turns; // growable array: the script of result.run
    uint64_t spent;
    bool has_stopped;
} Shrinker;

static bool fails_alike(const Run *run, const Run *failure) {
    const RunReport *report = &run->outcome.report;
    return run->outcome.is_complete && run->status == failure->status && !report->cut_short &&
           strcmp(report->uncaught_class, failure->outcome.report.uncaught_class) == 0;
}

// Returns the run if it fails alike.
static Run *attempt(Shrinker *shrinker, const CommandLine *tactic, RunPurpose purpose) {
    shrinker->has_stopped |= shrinker->result.tries == MAX_TRIES || shrinker->spent >= BUDGET;
    if (shrinker->has_stopped) return NULL;
    Error ignored; // the failure in hand is still worth its report
    Run *run = runner_start(shrinker->runner, tactic->options, purpose, &ignored);
    shrinker->has_stopped = !run || run_await(shrinker->runner, run) != 0;
    if (!shrinker->has_stopped) {
        shrinker->result.tries++;
        shrinker->spent += run->outcome.report.cost;
        if (fails_alike(run, shrinker->result.run)) return run;
    }
    run_discard(shrinker->runner, run);
    return NULL;
}

// Takes over `turns`, and keeps them if they fail.
static bool try_script(Shrinker *shrinker, Turn *turns) {
    CommandLine tactic = {0};
    plan_script(turns, command_line_value(&shrinker->result.run->line, "--seed"), &tactic);
    Run *run = attempt(shrinker, &tactic, RUN_ONLY_ENDS);
    command_line_free(&tactic);
    if (!run) {
        arrfree(turns);
        return false;
    }
    run_discard(shrinker->runner, shrinker->result.run);
    arrfree(shrinker->turns);
    shrinker->turns = turns;
    shrinker->result.run = run;
    return shrinker->result.is_shrunk = true;
}

// A copy without those from `start` to before `end`.
static Turn *turns_without(const Turn *turns, size_t count, size_t start, size_t end) {
    Turn *copy = NULL;
    for (size_t i = 0; i < count; i++)
        if (i < start || i >= end) arrput(copy, turns[i]);
    return copy;
}

static size_t count_preemptions(const Turn *turns, size_t count) {
    size_t preemptions = 0;
    for (size_t i = 0; i < count; i++) preemptions += turns[i].visit != 0;
    return preemptions;
}

static bool write_script(Shrinker *shrinker) {
    CommandLine tactic = {0};
    plan_repeat(&shrinker->result.run->line, &tactic);
    Run *run = attempt(shrinker, &tactic, RUN_NOTES_TURNS);
    command_line_free(&tactic);
    const size_t count = run ? run->outcome.report.turn_count : 0;
    const bool has_turns = count > 0 && count <= MAX_TURNS;
    Turn *turns = has_turns ? turns_without(run->outcome.report.turns, count, 0, 0) : NULL;
    run_discard(shrinker->runner, run);
    shrinker->result.first_preemptions = count_preemptions(turns, arrlenu(turns));
    return has_turns && try_script(shrinker, turns);
}

// From the end, where those after the failure are. The first turn stays, since its thread is running anyway.
static bool drop_turns(Shrinker *shrinker, size_t size) {
    bool has_dropped = false;
    for (size_t end = arrlenu(shrinker->turns); end > 1 && !shrinker->has_stopped;) {
        const size_t start = end > size ? end - size : 1;
        has_dropped |= try_script(shrinker, turns_without(shrinker->turns, arrlenu(shrinker->turns), start, end));
        end = start;
    }
    return has_dropped;
}

static bool drop_preemptions(Shrinker *shrinker) {
    bool has_dropped = false;
    for (size_t i = 0; i < arrlenu(shrinker->turns) && !shrinker->has_stopped; i++) {
        if (shrinker->turns[i].visit == 0) continue;
        Turn *turns = turns_without(shrinker->turns, arrlenu(shrinker->turns), 0, 0);
        turns[i].key = turns[i].visit = 0;
        has_dropped |= try_script(shrinker, turns);
    }
    return has_dropped;
}

Shrunk shrink_failure(Runner *runner, Run *failure) {
    Shrinker shrinker = {.runner = runner, .result = {.run = failure}};
    if (!write_script(&shrinker)) return shrinker.result;
    for (size_t size = arrlenu(shrinker.turns); size > 1; size = MIN(size, arrlenu(shrinker.turns)) / 2)
        drop_turns(&shrinker, size);
    drop_turns(&shrinker, 1);
    for (bool has_dropped = true; has_dropped;) {
        has_dropped = drop_preemptions(&shrinker);
        has_dropped |= drop_turns(&shrinker, 1);
    }
    shrinker.result.preemptions = count_preemptions(shrinker.turns, arrlenu(shrinker.turns));
    shrinker.result.is_least = !shrinker.has_stopped;
    arrfree(shrinker.turns);
    return shrinker.result;
}
