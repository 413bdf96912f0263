// Passing class files through the agents' transformers. These run Java code, and leave no exception pending: a
// transformer that fails has changed nothing.
#pragma once

#include "vm/instrument/agents.h"
#include "vm/runtime/define.h"

Transformed transform_on_loading(Thread *t, const ClassDefinition *definition);
// The rounds from `first` on, for new bytes of a loaded class.
Transformed transform_again(Thread *t, Class *cls, ClassBytes bytes, Round first);

// Lets a named module's code reach the classes of agents.
void transform_note_module(Thread *t, Module *module);

// A copy of a byte[], which the caller frees. Never collects.
ClassBytes class_bytes_of_array(const Vm *vm, const Object *array);
