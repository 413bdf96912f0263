// The races of one run, as text and numbers that outlive the VM. The list owns all of it.
#pragma once

#include "support/string_list.h"

#include <stdint.h>

// Where an access is made. Each text is spelled "a.B.run(B.java:12)", and is safe to print.
typedef struct {
    char *place;
    char *program_place; // the nearest call that is not the JDK's, which may be `place`; NULL if there is none
    uint32_t key;        // the SharedAccess.key of a field or array instruction there, which is the same in every run
    bool writes;
} RacePosition;

typedef struct {
    RacePosition first, second; // in the order in which they happened
} RacePair;

typedef struct {
    char *thread;
    uint32_t thread_id;
    uint64_t tick;
    StringList stack, locks; // innermost first
} RaceAccess;

// One field of the program. A field of the library, or an array, has one for each line that allocates such objects.
typedef struct {
    char *variable;           // "a.B$C.field" by the declaring class, or an array's type
    uint64_t count;           // of the accesses that found an earlier one unordered
    RacePair *pairs;          // growable array: the first MAX_RACE_PAIRS that differ
    RaceAccess first, second; // of pairs[0]; the rest is of that moment too
    int32_t index;            // of an array's element, or -1
    char *object;             // "a.B#12"; NULL for a static field
    char *allocated_at;       // NULL if it is not known
    char *fix;                // a sentence
} Race;

enum { MAX_RACE_PAIRS = 32 };

// Starts zeroed.
typedef struct RaceList {
    Race *races; // growable array, in the order in which they were found
} RaceList;

// Removes each race whose variable fits the pattern, or in each of whose pairs a program's method does, as in
// "a.B.run". A star stands for any text. Returns how many.
int32_t race_list_suppress(RaceList *list, const char *pattern);
void race_list_free(RaceList *list);
