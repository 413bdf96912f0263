// The moments of a run that a user can name, for --stop-at and the debugger's `goto`.
#pragma once

#include "support/error.h"

#include <stdint.h>

typedef enum {
    PLACE_NONE,
    PLACE_TICK,
    PLACE_GC,
    PLACE_OBJECT,
    PLACE_METHOD,
    PLACE_OUTPUT,
    PLACE_FULLEST, // for a snapshot with no place: the first OutOfMemoryError, or else just before the end
    // Only the debugger has these.
    PLACE_START,
    PLACE_END,
    PLACE_UNCAUGHT,
} PlaceKind;

typedef struct {
    PlaceKind kind;
    uint64_t number; // the tick, collection or object
    char *text;      // the method, as "a.B$C.name", or the output; the caller frees it
} Place;

bool place_parse(Place *place, const char *text, bool is_for_debugger, Error *err);
