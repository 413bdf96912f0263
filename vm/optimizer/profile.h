// What a compiler that may undo its work would assume from how the program has run. Code that is optimised on these
// assumptions is only looked at, and never runs.
#pragma once

#include "vm/classfile/body.h"
#include "vm/model/vm.h"

typedef struct {
    const Method *method;
    uint64_t bci;
} CallKey;

// Holds no longer than the loaded classes stay as they are.
typedef struct {
    const Vm *vm;
    struct {
        CallKey key;
        const Method *value; // NULL if there were several
    } * callees;             // hash map, from the tracker's hot stacks
    struct {
        const Method *key;
        Method *value;
    } * sole_targets; // hash map, as far as they were asked for
} Profile;

Profile profile_create(const Vm *vm);
void profile_free(Profile *profile);

// The one method under which the call was seen to allocate, or NULL.
const Method *profile_callee(Profile *profile, const Body *body, const Instruction *call);
// The one method that a virtual call has been seen to run, or NULL.
Method *profile_target(Profile *profile, const Body *body, const Instruction *call, Method *resolved);
// Cuts off the paths of a body that is just decoded which have never run, and the cache of a box's valueOf.
void profile_prune(const Profile *profile, const Method *method, Body *body);
