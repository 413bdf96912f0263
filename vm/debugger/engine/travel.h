// Going to another moment of the run. A travel that succeeds does not return: the session goes on in another process,
// where Face.halt is called. Any may be interrupted by the user, and then fails.
#pragma once

#include "support/error.h"
#include "vm/debugger/engine/debugger.h"
#include "vm/options/places.h"

bool travel_to(Debugger *d, Position position, Error *err);
bool travel_to_place(Debugger *d, const Place *place, Error *err);

typedef enum { SEARCH_FOUND, SEARCH_EXHAUSTED, SEARCH_FAILED } SearchResult;

// The latest hit of those requests before the present, back to the start of the program. For ON_LINE, that is the start
// of a stay on a line. `is_near` says that one is likely within a few calls.
SearchResult search_back(Debugger *d, const Request *requests, bool is_near, Position *found, Error *err);
// Just before the latest store into a field or, with a NULL `field`, an element.
SearchResult search_last_write(Debugger *d, Variable variable, const Field *field, Position *found, Error *err);
// The call that a frame is making, before it was made.
SearchResult search_call(Debugger *d, const Thread *t, StackWalk caller, Position *found, Error *err);
