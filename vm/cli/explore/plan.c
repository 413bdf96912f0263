// A bug needs a few switches in the right places, and the fewer places a run chooses among, the likelier it hits them.
// So most runs focus on a part of the points where threads were seen to meet. The rest act anywhere, since a meeting
// may have been missed.
// No random choice among a crowd of threads keeps every one of them from passing a point, though, so some runs hold all
// threads at one site, and take the sites in turn.
#include "vm/cli/explore/plan.h"

#include "support/containers.h"
#include "support/fatal.h"
#include "support/text_stream.h"
#include "vm/scheduler/random.h"

#include <inttypes.h>
#include <sys/param.h>

enum { MAX_FOCUS = 256, MAX_DRAWS = 8, UNFOCUSED_EVERY = 5, CROWD = 8 };

struct KnownSite {
    uint32_t key, threads, visits; // as in RaceSite
    uint64_t holds;                // runs that were planned for it
};

struct KnownPoint {
    uint32_t key, variable, caller;
    bool in_program;
    uint64_t runs, visits[COUNTED_THREADS]; // summed over those runs
};

void plan_learn(Plan *plan, const RunReport *report) {
    plan->saw_short_timeouts |= report->has_short_timeouts;
    for (uint32_t i = 0; i < report->site_count && i < MAX_RACE_POINTS; i++) {
        const RaceSite seen = report->sites[i], known = hmgets(plan->seen_sites, seen.key);
        hmputs(plan->seen_sites,
               ((RaceSite){seen.key, MAX(seen.threads, known.threads), MAX(seen.visits, known.visits)}));
    }
    for (uint32_t i = 0; i < report->point_count && i < MAX_RACE_POINTS; i++) {
        const RacePoint *seen = &report->points[i];
        if (hmgeti(plan->points, seen->key) < 0) hmputs(plan->points, ((KnownPoint){.key = seen->key}));
        KnownPoint *known = hmgetp(plan->points, seen->key);
        if (seen->variable > known->variable) known->variable = seen->variable; // an array access can have many
        known->in_program |= seen->in_program;
        known->caller = seen->caller;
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
    for (ptrdiff_t i = 0; i < hmlen(plan->seen_sites); i++) {
        const RaceSite *site = &plan->seen_sites[i];
        const uint64_t holds = hmgets(plan->sites, site->key).holds;
        hmputs(plan->sites, ((KnownSite){site->key, site->threads, site->visits, holds}));
        plan->has_crowd |= site->threads >= CROWD;
    }
}

void plan_free(Plan *plan) {
    hmfree(plan->points);
    arrfree(plan->usable);
    hmfree(plan->sites);
    hmfree(plan->seen_sites);
}

// Each point counts for more the nearer it is to the program.
static const KnownPoint *draw_point(const Plan *plan, Random *random) {
    const KnownPoint *chosen = plan->usable;
    uint64_t total = 0;
    for (const KnownPoint *point = plan->usable; point < arrend(plan->usable); point++) {
        uint64_t weight = point->in_program ? 32 : point->caller ? 4 : 1;
        total += weight;
        if (random_below(random, total) < weight) chosen = point;
    }
    return chosen;
}

typedef enum { FOCUS_VARIABLES, FOCUS_METHODS, FOCUS_SIDE, FOCUS_EVERYTHING, FOCUS_KINDS } FocusKind;

static bool belongs_with(const KnownPoint *point, const KnownPoint *drawn, FocusKind kind) {
    switch (kind) {
    case FOCUS_VARIABLES: return point->variable == drawn->variable;
    case FOCUS_METHODS: return point->caller == drawn->caller;
    case FOCUS_SIDE: return point->in_program == drawn->in_program && !point->caller == !drawn->caller;
    default: return true;
    }
}

// A growable array that is not empty.
static const KnownPoint **draw_focus(const Plan *plan, Random *random) {
    FocusKind kind = (FocusKind)random_below(random, FOCUS_KINDS);
    const KnownPoint *first = draw_point(plan, random);
    const KnownPoint *second = kind == FOCUS_METHODS || random_one_in(random, 2) ? draw_point(plan, random) : first;
    const KnownPoint **focus = NULL;
    uint64_t seen = 0;
    for (const KnownPoint *point = plan->usable; point < arrend(plan->usable); point++) {
        if (!belongs_with(point, first, kind) && !belongs_with(point, second, kind)) continue;
        uint64_t place = random_below(random, ++seen);
        if (seen <= MAX_FOCUS) {
            arrput(focus, point);
        } else if (place < MAX_FOCUS) {
            focus[place] = point;
        }
    }
    return focus;
}

static bool involves_two_threads(const KnownPoint *const *focus) {
    size_t threads = 0;
    for (size_t id = 1; id < COUNTED_THREADS; id++) {
        bool visits = false;
        for (size_t i = 0; i < arrlenu(focus); i++) visits |= focus[i]->visits[id] > 0;
        threads += visits;
    }
    return threads >= 2;
}

static void set_numbers(CommandLine *line, const char *option, const uint64_t *numbers, size_t count) {
    TextStream stream;
    FILE *out = text_stream_open(&stream);
    for (size_t i = 0; i < count; i++) fprintf(out, "%s%" PRIu64, i ? "," : "", numbers[i]);
    OWNED_TEXT text = text_stream_close(&stream);
    command_line_set_value(line, option, text);
}

static void set_focus(const Plan *plan, Random *random, CommandLine *line) {
    const KnownPoint **focus = draw_focus(plan, random);
    for (int32_t draws = 1; draws < MAX_DRAWS && !involves_two_threads(focus); draws++) {
        arrfree(focus);
        focus = draw_focus(plan, random);
    }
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
}

// The more threads pass a site, the more often it has its turn.
static KnownSite *next_site(const Plan *plan) {
    KnownSite *chosen = plan->sites;
    for (ptrdiff_t i = 0; i < hmlen(plan->sites); i++) {
        KnownSite *site = &plan->sites[i];
        if ((site->holds + 1) * MIN(chosen->threads + 1, CROWD) < (chosen->holds + 1) * MIN(site->threads + 1, CROWD))
            chosen = site;
    }
    return chosen;
}

// At a site's first access, then its second, and then at any; later still, sometimes at another site too.
static void set_hold(Plan *plan, Random *random, CommandLine *line) {
    KnownSite *site = next_site(plan);
    const uint64_t tries = site->holds++, visits = MAX(site->visits, 1);
    const KnownSite *other = &plan->sites[random_below(random, hmlenu(plan->sites))];
    const uint64_t numbers[] = {site->key, 1 + (tries < 2 ? tries % visits : random_below(random, visits)), other->key,
                                1};
    set_numbers(line, "--hold", numbers, tries >= 2 && random_one_in(random, 3) ? 4 : 2);
}

static bool is_for_holding(const Plan *plan, uint64_t seed) {
    if (hmlen(plan->sites) == 0 || plan->has_own_schedule) return hmlen(plan->sites) > 0 && plan->only_holds;
    return plan->has_crowd ? seed % 2 == 1 : seed % 7 == 6;
}

void plan_repeat(const CommandLine *line, CommandLine *tactic) {
    static const char *const names[] = {"--seed", "--schedule", "--focus", "--focus-steps", "--hold"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (command_line_value(line, names[i]))
            command_line_set_value(tactic, names[i], command_line_value(line, names[i]));
}

void plan_script(const Turn *turns, const char *seed, CommandLine *tactic) {
    uint64_t *numbers = NULL;
    for (const Turn *turn = turns; turn < arrend(turns); turn++) {
        const uint64_t own[TURN_NUMBERS] = {turn->thread, turn->key, turn->visit, turn->follows_timeout};
        memcpy(arraddnptr(numbers, TURN_NUMBERS), own, sizeof own);
    }
    command_line_set_value(tactic, "--seed", seed);
    command_line_set_value(tactic, "--schedule", "script");
    set_numbers(tactic, "--turns", numbers, arrlenu(numbers));
    arrfree(numbers);
}

void plan_run(Plan *plan, uint64_t seed, CommandLine *tactic) {
    static const char *const unfocused[] = {"random", "pct", "random", "starve"};
    Random random = random_seeded(~seed); // the run itself draws from `seed`
    const char *schedule = unfocused[seed % 4];
    const bool holds = is_for_holding(plan, seed);
    if (holds) {
        set_hold(plan, &random, tactic);
        schedule = "hold";
    } else if (arrlen(plan->usable) > 0 && seed % UNFOCUSED_EVERY != 0) {
        set_focus(plan, &random, tactic);
        schedule = random_one_in(&random, 6) ? "pct" : "random";
    }
    if (!holds && plan->starving_pays && random_one_in(&random, 4)) schedule = "starve";
    set_numbers(tactic, "--seed", &seed, 1);
    if (!plan->has_own_schedule) command_line_set_value(tactic, "--schedule", schedule);
}
