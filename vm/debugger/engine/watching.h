// Which methods leave their fast code: those in which a request could be hit, and the few that a step or an arrival
// passes through. Nothing here collects.
#pragma once

#include "vm/debugger/engine/requests.h"

typedef struct {
    const MethodInfo *key;
    bool *value; // by bci: whether a request concerns it. NULL if none does anywhere
} MethodMarks;

typedef struct {
    const Request *request;
    const Method *method;
} Admission;

typedef struct {
    bool is_stale;      // the requests have changed since the methods were translated
    MethodMarks *marks; // hash maps
    MethodMarks latest;
    struct {
        const Method *key;
    } * near;
    struct {
        Admission key;
        bool value;
    } * admissions;
    struct {
        int64_t key;    // method_id
        uint64_t value; // the tick of its translation, which its first call does not precede
    } * first_calls;
} Watching;

// For Probes.wants_bytecodes.
bool watching_wants(const Vm *vm, const Method *method);
// Whether a request concerns the bytecode at the top frame's pc.
bool watching_marks(Debugger *d, const Thread *t);
// As request_admits, remembered until the next watching_reset.
bool watching_admits_step(Debugger *d, const Request *request, const Method *method);

// The first three take effect at watching_apply.
void watching_reset(Debugger *d);
void watching_add_method(Debugger *d, const Method *method);
void watching_add_stack(Debugger *d, const Thread *t);
void watching_apply(Debugger *d);
