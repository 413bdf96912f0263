// Translating a method's instructions. Each function takes the emitter's current instruction, and may take more.
#pragma once

#include "vm/interpreter/emitter.h"

// The first two return NULL and fill `err` if the code is ill-formed or its frame too large. None sets Method.code.
Code *translate_method(Vm *vm, Method *method, CodeWatch watch, Error *err);
Code *translate_body(Vm *vm, Method *method, CodeWatch watch, const Body *body, IntrinsicFunction *intrinsic,
                     Error *err);
// Translates a method that has bytecode and has run, and keeps only the outline.
Outline translate_outline(Vm *vm, Method *method, CodeWatch watch);
void outline_free(Outline *outline);
Code *translate_native(Vm *vm, Method *method, CodeWatch watch, NativeFunction *function, IntrinsicFunction *intrinsic);

// Loads, stores, constants, shuffles of the stack, and arithmetic.
void translate_computation(Emitter *e);
void translate_branch(Emitter *e);
void translate_switch(Emitter *e);
void translate_pseudo_instruction(Emitter *e);
// These two return false if the next instruction is not a branch that they can be fused with.
bool translate_comparison_and_branch(Emitter *e);
bool translate_increment_and_loop(Emitter *e);
