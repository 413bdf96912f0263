// The exploring schedules:
// - random. Without a focus, a switch at each step with a probability drawn for the run. With one, every thread runs up
//   to its next step, and one is drawn to go on. Either it takes one step, and is drawn in proportion to the steps it
//   has left, which makes all interleavings about equally likely; or it takes a burst of them, which favours those
//   with few switches however many steps there are.
// - pct. The ready thread of highest priority runs, and drops to the lowest at a few steps drawn in advance
//   (Burckhardt, Kothari, Musuvathi and Nagarakatte, 2010).
// - starve. At a few such steps, or as it begins, a thread stalls for some virtual time, which outlasts short sleeps.
// - hold. Every thread that comes to one place stalls there while the others run, so that however many there are, none
//   gets past it before the rest have had their chance (after Sen's RaceFuzzer, 2008).
// - script. See script.h.
// None of them is fair by itself, so under each a thread that is seen to spin gives way.
#include "vm/scheduler/schedule.h"

#include "vm/options/options.h"
#include "vm/scheduler/script.h"

#include <sys/param.h>

enum {
    LEAST_QUANTUM = 1000,
    QUANTUM_SPREAD = 20000,
    MAX_TURNING_POINTS = 4,
    FEW_STEPS = 12,        // up to here, the interleavings are few enough to draw evenly from
    MAX_CANDIDATES = 64,   // a choice looks at the head of a queue only, to keep its cost bounded
    STALL_TICKS = 1 << 18, // that the others may run during a stall; they may be waiting busily for its end
    // After this many switches in a row from spinner to spinner, they likely all wait for a timer or the outside.
    // Switching costs far more than spinning, so from then on only one spin in SPINS_PER_LATE_TURN gives way.
    EAGER_TURNS = 1024,
    SPINS_PER_LATE_TURN = 32,
    MAX_SPINNER_DELAY = 32, // accesses
    // A spinner that writes, as to count its tries, looks like a worker. So an exploring schedule's quanta shrink as
    // more of them are used up, though one now and then still lets a thread get far ahead.
    QUANTA_PER_HALVING = 8,
    LEAST_SHRUNK_QUANTUM = 256,
    FULL_QUANTUM_ODDS = 128,
    SCRIPT_QUANTUM = 1 << 15,
};

typedef struct {
    uint32_t key;
} FocusEntry;

typedef struct {
    uint32_t site, visit;
} Hold;

struct Schedule {
    bool is_starting;
    ScheduleKind kind;
    Random random;
    uint64_t least_quantum, quantum_spread;

    FocusEntry *focus; // hash set; NULL for none
    bool skips_library;
    uint64_t switch_odds;
    bool in_bursts;
    uint32_t burster;    // the id of the thread whose burst is the latest
    uint64_t burst_left; // steps

    uint64_t steps, turning_points[MAX_TURNING_POINTS]; // the first step is 1
    int64_t lowest_priority, stall_allowance;
    int32_t program_threads; // alive, and started after start-up

    Hold holds[MAX_HOLDS];
    size_t hold_count;
    int64_t release_time; // of the threads that are held
    Script *script;       // NULL unless that is the kind

    bool is_fair;            // RULE_FAIR_SPINNING
    bool spinner_gave_way;   // since the last choice
    uint64_t spins;          // since the last choice that had another cause
    uint64_t used_quanta;    // that ran out while another thread was ready; counted only if they are to shrink
    uint64_t stall_end_tick; // 0 for none
};

static void draw_turning_points(Schedule *schedule, uint64_t length) {
    Random *random = &schedule->random;
    if (length == 0) length = random_magnitude(random, 3, schedule->skips_library ? 9 : 14);
    uint64_t count = 1 + random_below(random, MAX_TURNING_POINTS);
    for (uint64_t i = 0; i < count; i++) schedule->turning_points[i] = 1 + random_below(random, length);
}

static void draw_exploring_habits(Schedule *schedule, const Options *options) {
    Random *random = &schedule->random;
    for (size_t i = 0; i < arrlenu(options->focus); i++) hmputs(schedule->focus, (FocusEntry){options->focus[i]});
    schedule->skips_library = !schedule->focus && random_one_in(random, 2);
    schedule->switch_odds = random_magnitude(random, 1, schedule->skips_library ? 5 : 10);
    uint64_t length = 0;
    for (size_t i = 0; i < arrlenu(options->focus_steps); i++) length += options->focus_steps[i];
    schedule->in_bursts = schedule->focus && random_below(random, 10) < (length <= FEW_STEPS ? 4 : 7);
    schedule->stall_allowance = STALL_ALLOWANCE;
    // Short quanta split what no step does, such as two calls of natives. Long ones let a thread get far ahead.
    bool short_quanta = schedule->kind == SCHEDULE_RANDOM && !schedule->focus && random_one_in(random, 4);
    schedule->least_quantum = short_quanta ? 1 : random_magnitude(random, 13, 17);
    schedule->quantum_spread = short_quanta ? random_magnitude(random, 3, 9) : schedule->least_quantum;
    draw_turning_points(schedule, length);
}

static void adopt(Schedule *schedule, const Options *options, ScheduleKind kind, uint64_t seed) {
    schedule->kind = kind;
    schedule->random = random_seeded(seed);
    schedule->least_quantum = LEAST_QUANTUM;
    schedule->quantum_spread = QUANTUM_SPREAD;
    if (schedule->kind != SCHEDULE_DEFAULT) draw_exploring_habits(schedule, options);
    for (size_t i = 0; kind == SCHEDULE_HOLD && i < MIN(arrlenu(options->hold) / 2, MAX_HOLDS); i++)
        schedule->holds[schedule->hold_count++] = (Hold){options->hold[2 * i], options->hold[2 * i + 1]};
    if (kind == SCHEDULE_SCRIPT) {
        schedule->script = script_new(options->turns, arrlenu(options->turns));
        schedule->least_quantum = SCRIPT_QUANTUM;
        schedule->quantum_spread = 1;
    }
    if (options->flags.SwitchEveryTick) schedule->least_quantum = schedule->quantum_spread = 1;
}

bool schedule_has_shared_start(const Options *options) {
    return options->exploring && rules_have(options->rules, RULE_SHARED_START);
}

bool schedule_is_starting(const Vm *vm) { return vm->scheduler->schedule->is_starting; }

Schedule *schedule_new(const Options *options) {
    Schedule *schedule = NEW(Schedule);
    schedule->is_fair = rules_have(options->rules, RULE_FAIR_SPINNING);
    schedule->is_starting = schedule_has_shared_start(options);
    if (schedule->is_starting) {
        adopt(schedule, options, SCHEDULE_DEFAULT, 0);
    } else {
        adopt(schedule, options, options->schedule, options->seed);
    }
    return schedule;
}

void schedule_free(Schedule *schedule) {
    script_free(schedule->script);
    hmfree(schedule->focus);
    free(schedule);
}

int64_t schedule_quantum(Schedule *schedule) {
    uint64_t quantum = schedule->least_quantum + random_below(&schedule->random, schedule->quantum_spread);
    uint64_t halvings = schedule->used_quanta / QUANTA_PER_HALVING;
    if (halvings > 0 && random_one_in(&schedule->random, FULL_QUANTUM_ODDS)) halvings = 0;
    for (; halvings > 0 && quantum / 2 >= LEAST_SHRUNK_QUANTUM; halvings--) quantum /= 2;
    return (int64_t)quantum;
}

// ---- Choosing a thread

static Thread *choose_any(Schedule *schedule, const ThreadQueue *queue) {
    Thread *chosen = queue->first;
    uint64_t seen = 1;
    for (Thread *t = chosen->scheduling->next; t && seen < MAX_CANDIDATES; t = t->scheduling->next) {
        if (random_one_in(&schedule->random, ++seen)) chosen = t;
    }
    return chosen;
}

static Thread *choose_by_priority(const ThreadQueue *ready) {
    Thread *chosen = ready->first;
    uint64_t seen = 1;
    for (Thread *t = chosen->scheduling->next; t && seen < MAX_CANDIDATES; t = t->scheduling->next, seen++) {
        if (t->scheduling->standing.priority > chosen->scheduling->standing.priority) chosen = t;
    }
    return chosen;
}

static Thread *choose_by_weight(Schedule *schedule, const ThreadQueue *ready) {
    Thread *chosen = ready->first;
    uint64_t total = 0, seen = 0;
    for (Thread *t = ready->first; t && seen < MAX_CANDIDATES; t = t->scheduling->next, seen++) {
        const ThreadStanding *standing = &t->scheduling->standing;
        if (!standing->poised) return t;
        bool rests = schedule->in_bursts && t->id == schedule->burster;
        uint64_t weight = rests ? 0 : schedule->in_bursts ? 1 : standing->steps_left;
        total += weight;
        if (weight > 0 && random_below(&schedule->random, total) < weight) chosen = t;
    }
    return chosen;
}

Thread *schedule_choose(Scheduler *s) {
    Schedule *schedule = s->schedule;
    bool in_turn = schedule->spinner_gave_way;
    schedule->spinner_gave_way = false;
    if (!in_turn) schedule->spins = 0;
    if (schedule->kind == SCHEDULE_DEFAULT) return s->ready.first;
    if (schedule->kind == SCHEDULE_PCT) return choose_by_priority(&s->ready);
    if (schedule->script) return script_choose(schedule->script, &s->ready);
    if (schedule->kind != SCHEDULE_RANDOM || !schedule->focus)
        return in_turn ? s->ready.first : choose_any(schedule, &s->ready);
    Thread *chosen = in_turn ? s->ready.first : choose_by_weight(schedule, &s->ready);
    chosen->scheduling->standing.poised = false;
    return chosen;
}

Thread *schedule_choose_waiter(Schedule *schedule, const ThreadQueue *waiting) {
    if (schedule->script) return script_choose_waiter(schedule->script, waiting);
    return schedule->kind == SCHEDULE_DEFAULT ? waiting->first : choose_any(schedule, waiting);
}

// Above that of any thread that has been demoted.
static int64_t draw_priority(Schedule *schedule) { return (int64_t)(random_next(&schedule->random) >> 1); }

static ThreadStanding draw_standing(Schedule *schedule, const Thread *t) {
    const uint32_t *expected = t->vm->options->focus_steps;
    return (ThreadStanding){
        .priority = draw_priority(schedule),
        .steps_left = t->id <= arrlenu(expected) && expected[t->id - 1] > 0 ? expected[t->id - 1] : 1,
    };
}

void schedule_end_start(Vm *vm) {
    Schedule *schedule = vm->scheduler->schedule;
    if (vm->host) host_end_sharing(vm->host); // which gives a forked run its options
    schedule->is_starting = false;
    adopt(schedule, vm->options, vm->options->schedule, vm->options->seed);
    for (size_t i = 0; i < thread_count(vm); i++)
        thread_at(vm, i)->scheduling->standing = draw_standing(schedule, thread_at(vm, i));
}

void schedule_admit(Thread *t) {
    Vm *vm = t->vm;
    Schedule *schedule = vm->scheduler->schedule;
    if (schedule->is_starting && vm->phase >= PHASE_PROGRAM) schedule_end_start(vm);
    if (schedule->kind == SCHEDULE_DEFAULT) return;
    const Thread *starter = vm->current_thread;
    // What start-up did to the main thread's priority must not decide the first race.
    if (starter && schedule->program_threads == 0) starter->scheduling->standing.priority = draw_priority(schedule);
    ThreadStanding *standing = &t->scheduling->standing;
    *standing = draw_standing(schedule, t);
    standing->is_program = vm->phase >= PHASE_PROGRAM;
    standing->starter = starter ? starter->id : 0;
    standing->start_tick = clock_ticks(vm);
    schedule->program_threads += standing->is_program;
}

void schedule_dismiss(Thread *t) { t->vm->scheduler->schedule->program_threads -= t->scheduling->standing.is_program; }

static void end_stalls(const Vm *vm) {
    vm->scheduler->schedule->stall_end_tick = 0;
    vm->scheduler->schedule->release_time = 0;
    for (size_t i = 0; i < arrlenu(vm->threads); i++) {
        if (vm->threads[i]->scheduling->state == THREAD_STALLED) thread_wake(vm->threads[i]);
    }
}

bool schedule_spinner_gives_way(Thread *t) {
    Scheduler *s = t->vm->scheduler;
    Schedule *schedule = s->schedule;
    if (!s->ready.first) return false;
    if (++schedule->spins > EAGER_TURNS && schedule->spins % SPINS_PER_LATE_TURN != 0) return false;
    t->scheduling->standing.steps_left = 1; // the steps that earlier runs counted were mostly spins
    return schedule->spinner_gave_way = true;
}

static void keep_fair(const Vm *vm, uint64_t now) {
    const Scheduler *s = vm->scheduler;
    Schedule *schedule = s->schedule;
    if (schedule->stall_end_tick && now >= schedule->stall_end_tick) end_stalls(vm);
    schedule->used_quanta += now >= s->quantum_limit && s->ready.first && !schedule->spinner_gave_way;
}

void schedule_demote(Thread *t) {
    Schedule *schedule = t->vm->scheduler->schedule;
    if (schedule->is_fair && schedule->kind != SCHEDULE_DEFAULT) keep_fair(t->vm, clock_ticks(t->vm));
    t->scheduling->standing.priority = --schedule->lowest_priority;
    t->scheduling->standing.poised = true;
    schedule->burst_left = 0;
    if (schedule->script) script_note_giving_way(schedule->script);
}

// ---- Steps

static void stall(Thread *t, Schedule *schedule) {
    int64_t nanos = (int64_t)(random_one_in(&schedule->random, 2) ? random_magnitude(&schedule->random, 26, 29)
                                                                  : random_magnitude(&schedule->random, 14, 26));
    if (nanos > schedule->stall_allowance) nanos = schedule->stall_allowance;
    schedule->stall_allowance -= nanos;
    if (nanos == 0) return;
    if (schedule->is_fair) schedule->stall_end_tick = clock_ticks(t->vm) + STALL_TICKS;
    thread_block(t, THREAD_STALLED, clock_deadline(t->vm, nanos));
}

void schedule_thread_begins(Thread *t) {
    Schedule *schedule = t->vm->scheduler->schedule;
    if (schedule->kind == SCHEDULE_STARVE && t->scheduling->standing.is_program &&
        random_one_in(&schedule->random, 3)) {
        stall(t, schedule);
    }
}

static bool is_turning_point(const Schedule *schedule) {
    for (size_t i = 0; i < MAX_TURNING_POINTS; i++) {
        if (schedule->turning_points[i] == schedule->steps) return true;
    }
    return false;
}

// It lasts until any one of the thread's later steps, or one time in three until the thread blocks or ends.
static void begin_burst(const Thread *t, Schedule *schedule) {
    uint64_t later_steps = t->scheduling->standing.steps_left - 1;
    bool is_endless = random_one_in(&schedule->random, 3);
    schedule->burster = t->id;
    schedule->burst_left = is_endless ? UINT64_MAX : random_below(&schedule->random, later_steps ? later_steps : 1);
}

static void take_focused_step(Thread *t, Schedule *schedule, bool has_rival) {
    ThreadStanding *standing = &t->scheduling->standing;
    if (schedule->burster == t->id && schedule->burst_left > 0) {
        schedule->burst_left--;
    } else if (has_rival) {
        standing->poised = true;
        thread_step_aside(t, SWITCH_PREEMPT);
        if (schedule->in_bursts) begin_burst(t, schedule);
    }
    if (standing->steps_left > 1) standing->steps_left--;
}

static void take_step(Thread *t, Schedule *schedule) {
    const ThreadQueue *ready = &t->vm->scheduler->ready;
    schedule->steps++;
    if (schedule->kind == SCHEDULE_RANDOM && schedule->focus) {
        take_focused_step(t, schedule, ready->first != NULL);
    } else if (schedule->kind == SCHEDULE_RANDOM) {
        if (ready->first && random_one_in(&schedule->random, schedule->switch_odds))
            thread_step_aside(t, SWITCH_PREEMPT);
    } else if (schedule->kind == SCHEDULE_STARVE) {
        if (is_turning_point(schedule)) stall(t, schedule);
    } else {
        if (is_turning_point(schedule)) schedule_demote(t);
        if (ready->first &&
            choose_by_priority(ready)->scheduling->standing.priority > t->scheduling->standing.priority) {
            thread_step_aside(t, SWITCH_PREEMPT);
        }
    }
}

bool schedule_has_program_threads(const Vm *vm) { return vm->scheduler->schedule->program_threads > 0; }

// The delay varies, or a spinner that polls under a lock could hold it every time that it gives way.
bool schedule_spinner_is_due(Thread *t, bool seems_to_spin) {
    ThreadStanding *standing = &t->scheduling->standing;
    if (seems_to_spin && standing->accesses_to_go == 0)
        standing->accesses_to_go = 1 + random_below(&t->vm->scheduler->schedule->random, MAX_SPINNER_DELAY);
    return standing->accesses_to_go > 0 && --standing->accesses_to_go == 0;
}

// The threads that are held go on together, and each such round takes half of the time that is left.
static void hold(Thread *t, Schedule *schedule) {
    const int64_t now = clock_deadline(t->vm, 0);
    if (schedule->release_time <= now) {
        schedule->stall_allowance /= 2;
        schedule->release_time = now + schedule->stall_allowance;
    }
    schedule->stall_end_tick = clock_ticks(t->vm) + STALL_TICKS;
    thread_block(t, THREAD_STALLED, schedule->release_time);
}

// With no place given, it takes that of a step drawn in advance.
static void offer_hold(Thread *t, Schedule *schedule, uint32_t site) {
    if (schedule->hold_count == 0 && ++schedule->steps == schedule->turning_points[0])
        schedule->holds[schedule->hold_count++] = (Hold){site, 1};
    for (size_t i = 0; i < schedule->hold_count; i++) {
        if (schedule->holds[i].site == site && ++t->scheduling->standing.hold_visits[i] == schedule->holds[i].visit)
            hold(t, schedule);
    }
}

void schedule_offer_visit(Thread *t, uint32_t key, uint32_t visit) {
    if (script_ends_turn(t->vm->scheduler->schedule->script, t, key, visit)) thread_step_aside(t, SWITCH_PREEMPT);
}

void schedule_offer_step(Thread *t, uint32_t key, bool in_program) {
    Schedule *schedule = t->vm->scheduler->schedule;
    if (schedule->kind == SCHEDULE_HOLD) {
        if (key) offer_hold(t, schedule, key);
        return;
    }
    bool is_step = schedule->focus ? hmgeti(schedule->focus, key) >= 0 : in_program || !schedule->skips_library;
    if (is_step) take_step(t, schedule);
}

bool scheduler_switches_at_accesses(const Vm *vm) { return vm->options->schedule != SCHEDULE_DEFAULT; }
