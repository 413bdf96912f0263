// The instruction set of translated code, and what the files of vm/interpreter share.
#pragma once

#include "vm/interpreter/handover.h"
#include "vm/model/frame.h"
#include "vm/model/vm.h"

typedef enum {
#define OPERATION(name, cells, stops) DO_##name,
#define BYTECODE(name, stops) DO_##name,
#define WITH_CONSTANT(name, stops) DO_##name, DO_##name##_constant,
#include "vm/interpreter/operations.def"
    OPERATION_COUNT
} Operation;

// In the order of ifeq .. ifle, so that flipping the low bit negates one.
typedef enum { IF_EQ, IF_NE, IF_LT, IF_GE, IF_GT, IF_LE } Condition;

enum { CALL_CELLS = 3 };
enum { MANY_RECEIVERS = -1 };                                    // in place of a dispatched call's other class
enum { SWITCH_LOW, SWITCH_COUNT, SWITCH_DEFAULT, SWITCH_JUMPS }; // positions in a switch's table

// The loop is compiled three times. Called with no thread, each stores the addresses of its handlers instead.
typedef Value Loop(Thread *t, Code *code, Value *args, const void *const **handlers);
Loop loop_untracked, loop_tracked; // for the default object layout
Loop loop_general;

struct Interpreter {
    Loop *loop;
    const void *const *handlers;     // by Operation
    Cell entry[CALL_CELLS + 1];      // what an entry frame seems to be running: a call, then return_to_c
    const CompilerUpcalls *compiler; // NULL without one
    Heat heat;
    CodeWatch watch; // the least that any translation has
    Code **retired;  // growable array: replaced, and still run by a frame when last looked at
};

static inline Operation cell_operation(const Code *code, const Cell *cell) {
    return (Operation)code->points[cell - code->cells].operation;
}

// For an operation of as many cells, or fewer.
static inline void cell_set_operation(const Vm *vm, Code *code, Cell *cell, Operation operation) {
    const void *const *handlers = vm->interpreter->handlers;
    if (cell->handler != handlers[DO_migrate]) cell->handler = handlers[operation];
    code->points[cell - code->cells].operation = (uint16_t)operation;
}

// A dispatched call has now met two classes, of which it will have `kept` cached.
static inline void call_note_other_receiver(Cell *call, uint32_t kept, uint32_t other) {
    const bool is_third = call[2].index && call[2].index != (int32_t)kept && call[2].index != (int32_t)other;
    call[2].index = is_third ? MANY_RECEIVERS : (int32_t)other;
}

// A linked call keeps its callee, or its latest one, in its second cell.
static inline bool operation_is_call(Operation operation) {
    return operation >= DO_call_static && operation <= DO_call_object_constructor;
}
