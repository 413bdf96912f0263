#include "vm/compiler/dossier.h"

#include "vm/compiler/frontend/liveness.h"
#include "vm/interpreter/operations.h"

Dossier *dossier_of(Code *code) {
    if (!code->compiler) code->compiler = NEW(Dossier);
    return code->compiler;
}

void dossier_free(Code *code) {
    Dossier *dossier = code->compiler;
    if (!dossier) return;
    flow_graph_free(dossier->flow);
    free(dossier->liveness);
    arrfree(dossier->loops);
    free(dossier);
    code->compiler = NULL;
}

const FlowGraph *dossier_flow(Code *code) {
    Dossier *dossier = dossier_of(code);
    if (!dossier->flow) dossier->flow = flow_graph_make(code, 1);
    return dossier->flow;
}

const uint64_t *dossier_liveness(const Vm *vm, Code *code) {
    Dossier *dossier = dossier_of(code);
    const LivenessRules rules = {.references_at_returns = vm->tracker, .all_locals = locals_are_shown(vm)};
    if (!dossier->liveness) dossier->liveness = liveness_find(code, rules);
    return dossier->liveness;
}

LoopDossier *dossier_loop(Code *code, uint32_t cell) {
    Dossier *dossier = dossier_of(code);
    for (ptrdiff_t i = 0; i < arrlen(dossier->loops); i++) {
        if (dossier->loops[i].cell == cell) return &dossier->loops[i];
    }
    arrput(dossier->loops, (LoopDossier){.cell = cell});
    return &arrlast(dossier->loops);
}

bool dossier_can_compile(const Code *code) {
    enum { MOST_MAP_WORDS = 8, MOST_ARGUMENT_SLOTS = 63 };
    return !code->watch && !code->optimization && code->cell_count <= MOST_CELLS && code->map_words <= MOST_MAP_WORDS &&
           code->method->argument_slots <= MOST_ARGUMENT_SLOTS;
}

float dossier_warmth(const Vm *vm, const Code *code) {
    if (code->calls_left <= 0 || (code->compiler && code->compiler->was_hot)) return 1;
    return 1 - (float)code->calls_left / (float)vm->interpreter->heat.calls;
}
