// The inside of the compiler, for the files of this folder.
#pragma once

#include "vm/compiler/code_space.h"
#include "vm/compiler/dossier.h"
#include "vm/compiler/lookups.h"

struct Compiler {
    Vm *vm;
    CodeSpace space;
    const uint8_t *stubs[STUB_COUNT];
    Lookups lookups;
    CompiledUnit **units;          // growable array: those that calls and loops enter
    CompiledUnit **retired;        // growable array: the rest, into which a frame may still return
    uint64_t bytes, retired_bytes; // of all units, with their tables
    uint32_t unit_count;           // ever made
    int32_t forced_exit_countdown; // for -XX:+ExitOften
    uint32_t forced_exits;
};
