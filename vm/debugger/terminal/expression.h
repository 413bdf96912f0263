// Java expressions over a frame: literals, variables, fields, elements, operators and calls. One that makes a call is
// evaluated in a copy of the process, so it changes nothing.
#pragma once

#include "support/error.h"
#include "vm/debugger/engine/debugger.h"
#include "vm/debugger/terminal/names.h"

typedef enum { WANT_TEXT, WANT_TRUTH, WANT_OBJECT, WANT_VARIABLE } Want;

// Only what was wanted is set.
typedef struct {
    char *text; // the caller frees it
    bool is_true;
    uint64_t object_id;
    Variable variable;
    const Field *field; // of the variable, or NULL for an element
} Outcome;

// `walk` is a frame of `t`, or has no method.
bool expression_evaluate(Debugger *d, Thread *t, StackWalk walk, const char *text, Want want, Outcome *outcome,
                         Error *err);
// Whether it is well formed.
bool expression_check(const char *text, Error *err);
