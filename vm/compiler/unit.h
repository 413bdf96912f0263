// A piece of compiled code, from its making to its end. Nothing here collects or switches threads.
#pragma once

#include "vm/compiler/frontend/frontend.h"
#include "vm/compiler/state.h"

typedef struct {
    Code *code;
    uint32_t base;
    uint16_t caller, call_cell; // the caller's number
} SavedActivation;

typedef struct {
    uint16_t slot;
    Location location; // NO_LOCATION for a constant
    uint32_t constant; // index into CompiledUnit.constants
} SavedSlot;

typedef struct {
    uint32_t first_slot;
    uint16_t slot_count, activation, cell;
    bool is_guess;
    int32_t refund;
} SavedExit;

struct CompiledUnit {
    Code *code;
    uint32_t entry_cell, highest_frame; // as in IrGraph
    CodeRange range;
    Reliance reliance;
    SavedActivation *activations; // by number
    SavedExit *exits;
    SavedSlot *slots;
    uint64_t *constants; // growable array
    uint64_t bytes;      // in all
    uint32_t wrong_guesses_left;
    bool is_retired;
};

// NULL if the method is too much for the compiler, or there is no room.
CompiledUnit *unit_make(Compiler *compiler, Code *code, uint32_t entry_cell);
void unit_free(Compiler *compiler, CompiledUnit *unit);

// Nothing enters it any more. Its frames stay in it until the next sweep.
void unit_retire(Compiler *compiler, CompiledUnit *unit);
// Hands the frames of retired units to the interpreter. No compiled code may be in a call of C.
void units_sweep(Compiler *compiler);

// These two are the StubCallees.
void unit_exit(Thread *t, CompiledUnit *unit, uint32_t number, const uint64_t *saved, Value *slots);
NativeReturn run_native_for_compiled(Thread *t, Code *code, Frame *caller, Value *slots, const uint8_t *return_address);
// Keeps what the exits of a graph need.
void unit_save_exits(CompiledUnit *unit, const IrGraph *graph, IrExit *const *exits);
