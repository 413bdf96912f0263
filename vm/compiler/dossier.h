// What the compiler keeps for a translation, and what the interpreter's running of it tells.
#pragma once

#include "vm/compiler/frontend/flow_graph.h"
#include "vm/compiler/target.h"

typedef struct {
    uint32_t cell;
    uint32_t turns;     // in the interpreter
    CompiledUnit *unit; // or NULL
} LoopDossier;

typedef struct Dossier {
    FlowGraph *flow; // these two are made when first needed
    uint64_t *liveness;
    CompiledUnit *unit; // for calls, or NULL
    LoopDossier *loops; // growable array
    uint32_t generation;
    bool was_hot, is_refused;
} Dossier;

// Makes it if need be.
Dossier *dossier_of(Code *code);
void dossier_free(Code *code);

const FlowGraph *dossier_flow(Code *code);
const uint64_t *dossier_liveness(const Vm *vm, Code *code);
// Valid until the next is asked for.
LoopDossier *dossier_loop(Code *code, uint32_t cell);

// Whether a user may look at locals that the program has finished with.
static inline bool locals_are_shown(const Vm *vm) { return vm->debugger || vm->inspector; }

// False for code that is watched, that counts for -XX:+DoEscapeAnalysis, or that is huge.
bool dossier_can_compile(const Code *code);
// The share of the calls that make a method hot that it has had, up to 1.
float dossier_warmth(const Vm *vm, const Code *code);
