// What a call does to the objects that it is given, worked out once for each method and exact class of receiver.
// A summary holds whatever is loaded later: a call with more than one possible target lets its arguments escape.
#pragma once

#include "schemas/words.h"
#include "vm/model/vm.h"

// The nodes that a method shares with its caller. Its own allocations and calls get the rest, while they last.
enum {
    NODE_GLOBAL, // every object that anyone may reach
    NODE_RESULT, // new objects that the method returns
    NODE_FRESH,  // other new objects that outlive it
    NODE_FIRST_PARAMETER,
    MAX_TRACKED_PARAMETERS = 8, // references; any more are global
    SHARED_NODES = NODE_FIRST_PARAMETER + 2 * MAX_TRACKED_PARAMETERS,
    MAX_NODES = 128,
};

__extension__ typedef unsigned __int128 NodeSet;

static inline NodeSet node_bit(int32_t node) { return (NodeSet)1 << node; }
// The object passed as the reference parameter of this number, and all that the caller had made reachable from it.
static inline int32_t node_of_parameter(int32_t number) { return NODE_FIRST_PARAMETER + 2 * number; }
static inline int32_t node_behind_parameter(int32_t number) { return node_of_parameter(number) + 1; }

// Removes the lowest node from a set that is not empty, and returns it.
static inline int32_t node_set_take(NodeSet *set) {
    int32_t node = (uint64_t)*set ? __builtin_ctzll((uint64_t)*set) : 64 + __builtin_ctzll((uint64_t)(*set >> 64));
    *set &= *set - 1;
    return node;
}

// Each set is of shared nodes.
typedef struct {
    uint32_t stores[SHARED_NODES]; // what may be stored into each
    uint32_t passed, returned;
    Class *result_class; // the exact class of NODE_RESULT, or NULL
} Summary;

typedef struct {
    const Method *method;
    const Class *receiver;
} SummaryKey;

typedef struct {
    SummaryKey key;
    Summary *value; // NULL if unknown, or still being worked out
} SummaryEntry;

// Start with {vm}. It must be freed before the next collection, which may unload classes.
typedef struct {
    const Vm *vm;
    SummaryEntry *known; // hash map
    int32_t depth;
} Summaries;

// NULL if the method may do anything.
const Summary *summary_of(Summaries *summaries, const Method *method, Class *receiver);
// That of clone() on an array.
const Summary *summary_of_array_clone(void);
void summaries_free(Summaries *summaries);
