#include "vm/exploring/exploring.h"

#include "support/printable.h"
#include "vm/exploring/collisions.h"
#include "vm/exploring/spinning.h"
#include "vm/exploring/survey.h"
#include "vm/exploring/switch_log.h"
#include "vm/exploring/turn_log.h"
#include "vm/model/object.h"
#include "vm/options/options.h"
#include "vm/probes/probes.h"
#include "vm/scheduler/schedule.h"
#include "vm/threads/hang.h"
#include "vm/threads/thread_dump.h"

enum { OUTSIDE_NANOS_PER_TICK = 100 };

struct Exploration {
    AccessListener listener;
    bool failed;
    SwitchLog *log; // NULL unless this is a run of `explore`
    Survey *survey; // NULL unless there is a report to fill
    TurnLog turns;
    Collisions *collisions; // NULL unless the run is to explain itself
    uint64_t first_tick;    // at which an access could race; 0 until then
};

static bool has_purpose(const Vm *vm, RunPurpose purpose) {
    return vm->options->report && vm->options->report->purpose == purpose;
}

// Nothing is spent on start-up, on a program with one thread, or on loading and linking.
static bool may_race(const Thread *t) { return schedule_has_program_threads(t->vm) && !t->linking_depth; }

static bool is_spinning(Thread *t, const SharedAccess *access) {
    if (!rules_have(t->vm->options->rules, RULE_FAIR_SPINNING)) return false;
    if (!t->exploring) t->exploring = NEW(SpinWatch);
    return schedule_spinner_is_due(t, spin_watch_note(t->exploring, t->vm, access));
}

static void offer(Exploration *exploration, Thread *t, const SharedAccess *access) {
    const bool has_script = t->vm->options->schedule == SCHEDULE_SCRIPT;
    const bool notes_turns = has_purpose(t->vm, RUN_NOTES_TURNS);
    const uint32_t visit = has_script || notes_turns ? turn_log_visit(&exploration->turns, t, access->key) : 0;
    if (has_script) schedule_offer_visit(t, access->key, visit);
    if (is_spinning(t, access) && schedule_spinner_gives_way(t)) {
        scheduler_yield(t);
    } else if (!has_script) {
        const bool holds = t->vm->options->schedule == SCHEDULE_HOLD;
        schedule_offer_step(t, holds ? access_site(t) : access->key, access->in_program);
    }
    if (notes_turns) turn_log_pass(&exploration->turns, t);
}

static void before_access(AccessListener *self, Thread *t, const SharedAccess *access) {
    Exploration *exploration = (Exploration *)self;
    if (!exploration->first_tick) exploration->first_tick = clock_ticks(t->vm);
    if (has_purpose(t->vm, RUN_SURVEYS)) survey_note(exploration->survey, t, access);
    Collisions *collisions = exploration->failed ? NULL : exploration->collisions;
    if (collisions) collisions_approach(collisions, t, access);
    offer(exploration, t, access);
    if (collisions) collisions_pass(collisions, t);
}

static void at_switch(Thread *from, Thread *to, SwitchReason reason) {
    Exploration *exploration = from->vm->exploration;
    if (has_purpose(from->vm, RUN_NOTES_TURNS) && !schedule_is_starting(from->vm))
        turn_log_switch(&exploration->turns, from, to, reason);
    const bool is_shown = !from->vm->options->report || has_purpose(from->vm, RUN_EXPLAINS);
    if (!is_shown || exploration->failed || !schedule_has_program_threads(from->vm)) return;
    switch_log_add(exploration->log, from, to, reason);
    if (exploration->collisions && reason == SWITCH_PREEMPT) collisions_preempt(exploration->collisions, from);
}

static void at_uncaught(Thread *t, const Object *exception) {
    const Vm *vm = t->vm;
    RunReport *report = vm->options->report;
    if (vm->exploration->failed || object_is_instance(vm, exception, vm->jdk.classes[CLASS_ThreadDeath])) return;
    vm->exploration->failed = true;
    if (!report) return;
    OWNED_TEXT thread = thread_dump_name(t);
    OWNED_TEXT name = class_java_name(object_class(vm, exception));
    OWNED_TEXT shown = text_printable(name);
    snprintf(report->uncaught_class, sizeof report->uncaught_class, "%s", shown);
    snprintf(report->uncaught, sizeof report->uncaught, "%s in thread \"%s\"", shown, thread);
}

static void at_timeout(Thread *t, int64_t deadline) {
    if (!may_race(t) || t->scheduling->state == THREAD_STALLED) return;
    t->vm->options->report->has_short_timeouts |= deadline - clock_uptime_nanos(t->vm) < STALL_ALLOWANCE;
}

void exploring_create(Vm *vm) {
    const Options *options = vm->options;
    if (!scheduler_switches_at_accesses(vm) && !options->exploring) return;
    Exploration *exploration = vm->exploration = NEW(Exploration);
    exploration->listener = (AccessListener){may_race, before_access};
    if (scheduler_switches_at_accesses(vm)) probes_listen(vm, &exploration->listener);
    if (!options->exploring) return;
    exploration->log = switch_log_new();
    vm->probes.at_switch = at_switch;
    vm->probes.at_uncaught = at_uncaught;
    if (!options->report) return;
    exploration->survey = survey_new();
    if (has_purpose(vm, RUN_EXPLAINS)) exploration->collisions = collisions_new();
    vm->probes.at_timeout = at_timeout;
}

void exploring_finish(Vm *vm, int exit_status) {
    const Exploration *exploration = vm->exploration;
    if (!exploration) return;
    if (exploration->survey) {
        RunReport *report = vm->options->report;
        host_end_sharing(vm->host); // the program has started no thread
        survey_report(exploration->survey, report);
        turn_log_report(&exploration->turns, report);
        report->cost =
            clock_ticks(vm) - exploration->first_tick + (uint64_t)vm->scheduler->outside_nanos / OUTSIDE_NANOS_PER_TICK;
        report->length = hang_run_length(vm);
        report->cut_short = hang_was_cut_short(vm);
    }
    if (!exploration->log || (!exploration->failed && exit_status == 0)) return;
    switch_log_print(exploration->log, vm, stderr);
    if (exploration->collisions) collisions_print(exploration->collisions, stderr);
}

void exploring_free(Vm *vm) {
    if (!vm->exploration) return;
    switch_log_free(vm->exploration->log);
    survey_free(vm->exploration->survey);
    turn_log_free(&vm->exploration->turns);
    collisions_free(vm->exploration->collisions);
    free(vm->exploration);
}
