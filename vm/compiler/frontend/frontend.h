// From a translation to a graph.
#pragma once

#include "vm/compiler/ir/ir.h"
#include "vm/model/vm.h"

typedef struct {
    Code *code;
    uint32_t entry_cell; // 0 for a call, or the start of a loop
    uint32_t generation; // how often the method has been compiled again for a wrong guess
} BuildRequest;

// What the code will need for as long as it lives. The caller owns both growable arrays.
typedef struct {
    Method **methods; // it is right only while these keep their code, and have no more overriders than now
    Frame **places;   // each from malloc: stand-ins for frames, which tell the tracker a site
} Reliance;

// Reads the heap, and changes nothing that Java can see. The code is one that dossier_can_compile accepts.
void frontend_build(Vm *vm, const BuildRequest *request, IrGraph *graph, Reliance *reliance);
