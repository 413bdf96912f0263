// The access to shared memory that a thread is about to make. Nothing here collects or switches threads.
#pragma once

#include "vm/model/vm.h"

enum { MONITOR_OFFSET = 0, INITIALIZATION_OFFSET = 1 }; // which no field has

typedef struct {
    uint32_t key, variable, caller; // as in RacePoint
    const Object *object;           // NULL if it is not known
    uint64_t offset;
    bool writes, in_program;
    bool is_volatile; // a volatile field, or any access by Unsafe
} SharedAccess;

// The key of an instruction. `caller` is the program's nearest call, which may be the same; or NULL.
uint32_t access_key(const Method *method, uint16_t bci, const Method *caller, uint16_t caller_bci);

// As RaceSite.key, for where the thread is now.
uint32_t access_site(const Thread *t);

// The field that a constant names, found without loading or resolving anything; or NULL.
const Field *access_peek_field(const Edition *from, uint16_t index);

// Each returns false for an access that cannot race, such as one to a final field.

// The field or array access at the top frame's pc, which must run the plain translation.
bool access_of_bytecode(const Thread *t, SharedAccess *access);
bool access_of_monitor(const Thread *t, const Object *object, SharedAccess *access);
bool access_of_unsafe(const Thread *t, const Object *object, uint64_t offset, bool writes, SharedAccess *access);
bool access_of_initialization(const Thread *t, const Class *cls, SharedAccess *access);
