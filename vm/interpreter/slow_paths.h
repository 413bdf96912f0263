// What the loop leaves to C. Each needs the top frame and its pc to be current, and may collect.
#pragma once

#include "vm/interpreter/operations.h"

// Pops frames until one handles the pending exception, and returns the handler, with the exception on its stack.
// Returns NULL, with the exception still pending, on reaching an entry frame.
Cell *unwind_to_handler(Thread *t);

// These return NULL with an exception pending.
// The code that a call_virtual or call_interface runs on this class, which its cells then remember.
Code *select_for_call(Thread *t, Cell *call, Class *receiver);
// The code that invokeBasic or a linkTo method passes its arguments on to.
Code *select_for_handle(Thread *t, Cell *call, const Value *args);
Object *new_array_checked(Thread *t, Class *cls, int32_t length);
Object *new_matrix(Thread *t, Class *cls, const Value *lengths, int32_t count);

void throw_out_of_bounds(Thread *t, int32_t index, int32_t length) __attribute__((cold));
void throw_bad_cast(Thread *t, const Class *cls, const Class *target) __attribute__((cold));
void throw_bad_element(Thread *t, const Class *cls) __attribute__((cold));
