// Reads the objects straight from their chunks, which for millions of them is far quicker than SQL.
#pragma once

#include "analyzer/trace/trace.h"
#include "schemas/words.h"

// As a row of the table `objects`. An id is 0 for none.
typedef struct {
    uint64_t context, stack, size, birth_bytes;
    int64_t length; // of an array, or -1
    uint32_t thread;
    Fate fate;
    uint64_t lifetime_bytes; // of the dead
    uint64_t escape;         // see fate_escape; unless its fate is unknown
    uint64_t promoted_gc, collected_gc;
    uint32_t last_age;    // in a survivor space, or 0
    MoveReason promotion; // MOVE_SURVIVED if it was not promoted
} TraceObject;

typedef struct {
    uint64_t first_tick, last_tick;
    bool (*wants_context)(void *context, uint64_t id); // NULL for all
    void (*visit)(void *context, const TraceObject *object);
    void *context;
} ObjectVisitor;

// Shows the objects born in the range of ticks, in order. Fails on damage.
bool objects_visit(const Trace *trace, ObjectVisitor visitor, Error *err);
