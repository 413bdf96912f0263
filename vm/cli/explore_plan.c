// A bug needs a few switches in the right places, and the fewer places a run chooses among, the likelier it hits them.
// So most runs focus on a part of the points where threads were seen to meet. The rest act anywhere, since a meeting
// may have been missed.
#include "vm/cli/explore_plan.h"

#include "schemas/support/containers.h"
#include "schemas/support/text_stream.h"
#include "vm/threads/random.h"

#include <inttypes.h>

enum { MAX_FOCUS = 256, UNFOCUSED_EVERY = 5 };

struct KnownPoint {
    uint32_t key, variable;
    bool in_program;
    uint64_t runs, visits[COUNTED_THREADS]; // summed over those runs
};

void plan_learn(Plan *plan, const RunReport *report) {
    plan->saw_short_timeouts |= report->has_short_timeouts;
    for (uint32_t i = 0; i < report->point_count && i < MAX_RACE_POINTS; i++) {
        const RacePoint *seen = &report->points[i];
        if (hmgeti(plan->points, seen->key) < 0) hmputs(plan->points, ((KnownPoint){.key = seen->key}));
        KnownPoint *known = hmgetp(plan->points, seen->key);
        if (seen->variable > known->variable) known->variable = seen->variable; // it can differ for an array access
        known->in_program |= seen->in_program;
        known->runs++;
        for (size_t id = 0; id < COUNTED_THREADS; id++) known->visits[id] += seen->visits[id];
    }
}

static int compare_keys(const void *a, const void *b) {
    uint32_t first = ((const KnownPoint *)a)->key, second = ((const KnownPoint *)b)->key;
    return (first > second) - (first < second);
}

void plan_settle(Plan *plan) {
    plan->starving_pays = plan->saw_short_timeouts;
    arrclear(plan->usable);
    for (size_t i = 0; i < hmlenu(plan->points); i++) arrput(plan->usable, plan->points[i]);
    if (plan->usable) qsort(plan->usable, arrlenu(plan->usable), sizeof(KnownPoint), compare_keys);
}

void plan_free(Plan *plan) {
    hmfree(plan->points);
    arrfree(plan->usable);
}

// One of the program's own points, three times in four that it has any.
static const KnownPoint *draw_point(const Plan *plan, Random *random) {
    const KnownPoint *chosen = &plan->usable[random_below(random, arrlenu(plan->usable))];
    if (random_one_in(random, 4)) return chosen;
    uint64_t seen = 0;
    for (size_t i = 0; i < arrlenu(plan->usable); i++) {
        if (plan->usable[i].in_program && random_one_in(random, ++seen)) chosen = &plan->usable[i];
    }
    return chosen;
}

typedef enum { FOCUS_ONE_VARIABLE, FOCUS_TWO_VARIABLES, FOCUS_ONE_SIDE, FOCUS_EVERYTHING, FOCUS_KINDS } FocusKind;

// A growable array that is not empty.
static const KnownPoint **draw_focus(const Plan *plan, Random *random) {
    FocusKind kind = (FocusKind)random_below(random, FOCUS_KINDS);
    const KnownPoint *first = draw_point(plan, random);
    const KnownPoint *second = kind == FOCUS_TWO_VARIABLES ? draw_point(plan, random) : first;
    const KnownPoint **focus = NULL;
    uint64_t seen = 0;
    for (const KnownPoint *point = plan->usable; point < plan->usable + arrlen(plan->usable); point++) {
        bool wanted = kind == FOCUS_EVERYTHING || (kind == FOCUS_ONE_SIDE && point->in_program == first->in_program) ||
                      point->variable == first->variable || point->variable == second->variable;
        if (!wanted) continue;
        uint64_t place = random_below(random, ++seen);
        if (seen <= MAX_FOCUS) {
            arrput(focus, point);
        } else if (place < MAX_FOCUS) {
            focus[place] = point;
        }
    }
    return focus;
}

static void set_numbers(CommandLine *line, const char *option, const uint64_t *numbers, size_t count) {
    TextStream stream;
    FILE *out = text_stream_open(&stream);
    for (size_t i = 0; i < count; i++) fprintf(out, "%s%" PRIu64, i ? "," : "", numbers[i]);
    OWNED_TEXT text = text_stream_close(&stream);
    command_line_set_value(line, option, text);
}

// Returns the steps that all threads together are expected to take.
static uint64_t set_focus(const Plan *plan, Random *random, CommandLine *line) {
    const KnownPoint **focus = draw_focus(plan, random);
    uint64_t keys[MAX_FOCUS] = {0}, steps[COUNTED_THREADS] = {0};
    size_t last_id = 1;
    for (size_t i = 0; i < arrlenu(focus); i++) {
        keys[i] = focus[i]->key;
        for (size_t id = 1; id < COUNTED_THREADS; id++) {
            steps[id] += (focus[i]->visits[id] + focus[i]->runs - 1) / focus[i]->runs;
            if (steps[id] > 0 && id > last_id) last_id = id;
        }
    }
    set_numbers(line, "--focus", keys, arrlenu(focus));
    set_numbers(line, "--focus-steps", steps + 1, last_id);
    arrfree(focus);
    uint64_t total = 0;
    for (size_t id = 1; id <= last_id; id++) total += steps[id];
    return total;
}

// Drawing evenly from all interleavings is best while they are few. Among many, those with few switches matter most.
static const char *focused_schedule(uint64_t steps, Random *random) {
    uint64_t percent_even = steps <= 16 ? 85 : steps <= 64 ? 65 : 45;
    return random_below(random, 100) < percent_even ? "random" : "pct";
}

void plan_run(const Plan *plan, uint64_t seed, CommandLine *line) {
    static const char *const unfocused[] = {"random", "pct", "random", "starve"};
    Random random = random_seeded(~seed); // the run itself draws from `seed`
    const char *schedule = unfocused[seed % 4];
    if (arrlen(plan->usable) > 0 && seed % UNFOCUSED_EVERY != 0)
        schedule = focused_schedule(set_focus(plan, &random, line), &random);
    if (plan->starving_pays && random_one_in(&random, 4)) schedule = "starve";
    set_numbers(line, "--seed", &seed, 1);
    if (!command_line_value(line, "--schedule")) command_line_set_value(line, "--schedule", schedule);
}
