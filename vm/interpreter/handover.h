// How the interpreter and compiled code pass a thread between them. Neither calls the other, so the C stack stays flat.
#pragma once

#include "vm/model/code.h"

// Each concerns the thread's top frame.
typedef enum {
    HANDOVER_CALL,     // at its pc it calls `code`, with the arguments at `slots`, to return to `return_address`
    HANDOVER_RETURN,   // its callee, whose slots those were, has returned `value` to `return_address`
    HANDOVER_CONTINUE, // at its pc; in cells[0], the tick of its entry has yet to be spent
    HANDOVER_THROW,    // an exception is pending
} HandoverKind;

typedef struct {
    HandoverKind kind;
    union {
        Code *code;
        Value value;
    };
    Value *slots;
    const uint8_t *return_address; // NULL for the interpreter
} Handover;

typedef struct {
    // Runs what it can, which may be nothing, and leaves what the interpreter has to do next. May collect.
    void (*take_over)(Thread *t, Handover *handover);
    // The code is no longer its method's. Never collects.
    void (*code_replaced)(Vm *vm, Code *code);
} CompilerUpcalls;

// What a new translation starts with; see Code.
typedef struct {
    int64_t calls, turns;
    const uint8_t *entry;
} Heat;
