// A cache of answers about classes, in which compiled code finds one with a single comparison.
// Nothing here collects, throws or translates a method.
#pragma once

#include "vm/model/code.h"
#include "vm/model/vm.h"

// A key is the class's id plus the question times this. Its low bits are its place in the table.
#define LOOKUP_STRIDE ((INT64_C(1) << 32) + 0x9e37)
enum { LOOKUP_ENTRIES = 1 << 14 };

// A question is one of these, plus QUESTION_KINDS times a number.
typedef enum {
    ASKS_CALLEE,   // the Code that a call selects, or 0. See lookups_selector
    ASKS_SUBTYPE,  // of the class with that id
    ASKS_STORABLE, // in an array of the class with that id
    ASKS_PLACE,    // a PlaceAnswer. The number is a BasicType, plus TYPE_LIMIT times the offset modulo PLACE_OFFSETS
    QUESTION_KINDS,
} QuestionKind;

// Whether Unsafe can simply read and write a value of that type there.
typedef enum {
    PLACE_OTHER,
    PLACE_FIELD,   // if the offset is below PLACE_OFFSETS
    PLACE_ELEMENT, // plus the shift of an element's size: if the offset is within the elements
} PlaceAnswer;
enum { PLACE_OFFSETS = 256 };

typedef struct {
    int64_t key;
    uint64_t answer;
} LookupEntry;

typedef struct {
    int64_t resolved; // its method_id
    int64_t named;    // the id of an interface, or 0
} Selector;

typedef struct {
    LookupEntry *entries;
    struct {
        Selector key;
    } * selectors; // hash set, in order of their numbers
    const Vm *vm;
    bool has_callees;
} Lookups;

void lookups_create(Lookups *lookups, const Vm *vm);
void lookups_free(Lookups *lookups);
// For when a method gets other code.
void lookups_forget_callees(Lookups *lookups);

// The number for ASKS_CALLEE.
int64_t lookups_selector(Lookups *lookups, const Method *resolved, const Class *named);
// Works the answer out, and enters it.
uint64_t lookups_miss(Lookups *lookups, int64_t key);

// What a virtual or interface call runs, or NULL if the interpreter has work to do first. `named` may be NULL.
Code *select_quietly(Class *receiver, Method *resolved, const Class *named);
