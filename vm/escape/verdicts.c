// The verdicts of sites.static_escape. They are given as late as possible, when the most callees are loaded.
#include "vm/escape/escape.h"
#include "vm/escape/report.h"
#include "vm/options/options.h"
#include "vm/tracking/tracking.h"

typedef struct ClassVerdicts {
    uint32_t method_count;
    bool is_judged[]; // by Method.index
} ClassVerdicts;

static bool *is_judged(const Method *method) {
    Class *cls = method->owner;
    if (!cls->escape) {
        cls->escape = memory_zeroed(1, sizeof(ClassVerdicts) + cls->method_count);
        cls->escape->method_count = cls->method_count;
    }
    CHECK(method->index < cls->escape->method_count, "%s has gained methods", cls->name->text);
    return &cls->escape->is_judged[method->index];
}

static bool has_allocation(const Code *code) {
    for (uint32_t i = 1; i < code->cell_count; i++)
        if (instruction_allocates(&(Instruction){.opcode = code->points[i].opcode})) return true;
    return false;
}

// The copies of a subroutine share their site, which gets the gravest of their verdicts.
static bool has_graver_copy(const PointsTo *graph, int32_t allocation, EscapeState state) {
    const Body *body = graph->values->body;
    for (int32_t i = 0; body->had_subroutines && i < graph->values->length; i++)
        if (body->instructions[i].bci == body->instructions[allocation].bci &&
            instruction_allocates(&body->instructions[i]) && points_to_verdict(graph, i).state > state)
            return true;
    return false;
}

static void judge_body(Vm *vm, Summaries *summaries, const Method *method, const Body *body, bool prints) {
    Values values;
    if (!values_build(&values, body)) return;
    PointsTo *graph = points_to_solve(summaries, &values, NULL);
    for (int32_t i = 0; i < values.length; i++) {
        if (!instruction_allocates(&body->instructions[i])) continue;
        Verdict verdict = points_to_verdict(graph, i);
        if (has_graver_copy(graph, i, verdict.state)) continue;
        if (vm->tracker) track_static_escape(vm, method, body->instructions[i].bci, verdict.state);
        if (prints) report_verdict(vm, body, i, verdict);
    }
    points_to_free(graph);
    values_free(&values);
}

static void judge_method(Vm *vm, Summaries *summaries, const Method *method) {
    const Class *owner = method->owner;
    bool prints =
        vm->options->flags.PrintEscapeAnalysis && method->code && !owner->loader->is_privileged && !*is_judged(method);
    *is_judged(method) = true;
    Body body;
    Error err;
    if (prints ? !has_allocation(method->code) : !vm->tracker || !track_wants_verdicts(vm, method)) return;
    if (!body_decode(&body, method_file(method), method->info, owner->id, &err)) return;
    judge_body(vm, summaries, method, &body, prints);
    body_free(&body);
}

// The latest edition comes first, since only that one is printed.
static void judge_editions(Vm *vm, Summaries *summaries, const Method *method) {
    for (ptrdiff_t i = arrlen(method->owner->editions); i-- > 0;) {
        const Method *version = &method->owner->editions[i]->methods[method->index];
        if (version->code || version->ran_before) judge_method(vm, summaries, version);
    }
}

static void judge(Vm *vm, bool is_exit) {
    if (!vm->tracker && !vm->options->flags.PrintEscapeAnalysis) return;
    Summaries summaries = {.vm = vm};
    for (uint32_t id = 1; id < vm->class_count; id++) {
        const Class *cls = vm->classes[id];
        if (!cls || cls->state < STATE_LINKED || (!is_exit && cls->loader->is_builtin)) continue;
        for (uint32_t i = 0; i < cls->method_count; i++) {
            const Method *method = &cls->methods[i];
            if ((method->code || method->ran_before) && !method->is_hidden && (is_exit || !*is_judged(method)))
                judge_editions(vm, &summaries, method);
        }
    }
    summaries_free(&summaries);
}

void escape_judge_all(Vm *vm) { judge(vm, true); }
void escape_judge_unloadable(Vm *vm) { judge(vm, false); }
