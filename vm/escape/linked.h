// What an instruction refers to, as far as is known without loading a class. Nothing here throws or collects.
#pragma once

#include "vm/model/code.h"
#include "vm/model/vm.h"

// These return NULL unless the entry has been resolved, and so has passed its access checks.
Class *linked_class(const Vm *vm, const Body *body, const Instruction *instruction);
Field *linked_field(const Vm *vm, const Body *body, const Instruction *instruction);
Method *linked_method(const Vm *vm, const Body *body, const Instruction *instruction);

// The same, or else what the entry would resolve to among the classes that are loaded.
Class *loaded_class(const Vm *vm, const Body *body, const Instruction *instruction);
Method *loaded_method(const Vm *vm, const Body *body, const Instruction *instruction);

// The one method that a call can run, whatever is loaded later, or NULL. `receiver` is its exact class, or NULL.
Method *linked_call_target(const Vm *vm, const Body *body, const Instruction *call, Method *resolved, Class *receiver);

// Whether the VM itself takes hold of the class's instances: to finalize them, or as references to process.
static inline bool class_is_watched(const Class *cls) { return cls->has_finalizer || cls->strength != STRENGTH_NONE; }

// Whether a loaded class with an id from `first_id` on may override the method.
bool method_is_overridden(const Vm *vm, const Method *method, uint32_t first_id);
