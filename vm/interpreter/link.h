// Linking an instruction when it first runs: resolving its constant, and choosing what it becomes.
#pragma once

#include "vm/interpreter/operations.h"

typedef struct {
    Operation operation; // to run now; DO_link if an exception is pending
    bool lasting;        // false while a class is being initialized, or if there was no need to resolve yet
} Linked;

// Links the instruction of the top frame, and fills in its cells. May collect and switch threads.
Linked link_instruction(Thread *t);

// The instruction being linked.
typedef struct {
    Thread *thread;
    Cell *cell;
    const Value *slots;
    Method *method; // whose bytecode it is, which inlining can make another than the frame's
    Edition *from;  // the method's when linking began: the class may be redefined meanwhile
    uint16_t index, bci;
    Opcode opcode;
} LinkSite;

Linked link_call(const LinkSite *site);

static inline Linked link_failed(void) { return (Linked){DO_link, false}; }

// For an instruction that needs the class initialized.
Linked link_after_initializing(Thread *t, Class *cls, Operation operation);
