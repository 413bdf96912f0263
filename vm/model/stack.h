// An execution stack: Java frames, the handles of the C code between them, and the monitors that they hold.
// A Thread carries one. It is plain data, which refers to no thread and can be moved from one to another.
#pragma once

#include "vm/model/value.h"

// One for each entry into a monitor that has not been left, re-entries included.
typedef struct {
    Object *object;     // NULL once left out of order
    const Frame *frame; // on top at the entry
    uint64_t displaced; // of a thin lock's outermost record: the object's mark word
    bool outermost;     // unknown, and false, while the object is biased
} LockRecord;

typedef struct {
    const Frame *limit;         // a Frame above this is a stack overflow
    Frame *frame;               // the top one; never NULL
    const Frame *watched_frame; // popping this frame, or one below it, is reported to the tracker
    Object **handles, **handle_top, **handle_end;
    LockRecord *locks;
    uint32_t lock_count, lock_capacity;
    Value *base;
    size_t
        size; // as -Xss or the Thread's constructor asked; 0 for a virtual thread, whose `base` is lent or from malloc
} ExecutionStack;

// Makes an empty stack of `size` bytes. False if the host has no room.
bool execution_stack_create(ExecutionStack *stack, size_t size);
void execution_stack_free(ExecutionStack *stack);
// The size of a C stack that no Java recursion on this one, through natives or not, can overflow.
size_t execution_stack_c_size(const ExecutionStack *stack);

// Copies the first `slots` to another place, and makes that the base. It has no handles.
void execution_stack_move(ExecutionStack *stack, Value *to, size_t slots);
// Whether C has called Java anywhere above its bottom.
bool execution_stack_has_c_calls(const ExecutionStack *stack);

// Visits the references of its frames and its handles.
void execution_stack_visit(ExecutionStack *stack, RootVisitor *visitor);
// The outermost record for the object, or NULL.
LockRecord *lock_record_find(const ExecutionStack *stack, const Object *object);
