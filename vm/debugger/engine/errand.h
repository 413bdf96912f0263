// What a process is running the program for. Each starts as a fork of a snapshot, with an errand from the session.
#pragma once

#include "vm/debugger/engine/event.h"
#include "vm/debugger/link/message.h"

typedef enum {
    // For the session's own process.
    ERRAND_RUN,    // until a request is hit
    ERRAND_ARRIVE, // at `limit`; or with a milestone, at the first bytecode of that tick that has reached it
    // For a scout, which answers with a Finding and ends.
    ERRAND_FIRST,   // hit
    ERRAND_LAST,    // hit, or change of `variable`, before `limit`. The milestone says where searching should end
    ERRAND_MEASURE, // the last tick that has not reached the milestone
    ERRAND_PRINT,   // until the broker has seen `text`
    // For a copy.
    ERRAND_CALL,
} ErrandKind;

typedef struct {
    Progress measure;
    uint64_t value; // 0 for none
} Milestone;

// A field or an element.
typedef struct {
    uint64_t holder_id, offset; // the id is 0 for none
    BasicType type;
} Variable;

enum { SOUGHT_TEXT_LIMIT = 1024 };
#define NO_LIMIT ((Position){.tick = UINT64_MAX, .juncture = AT_END})

typedef struct {
    ErrandKind kind;
    Position limit;
    uint64_t first_tick;  // before which nothing is looked at; 0 for none
    bool samples_closely; // it looks at the milestone or the variable at each tick, and not just at checkpoints
    bool is_to_cut;       // the run fails right after `limit`
    Milestone milestone;
    Variable variable;
    char text[SOUGHT_TEXT_LIMIT];
} Errand;

// A frame's stay on one line.
typedef struct {
    uint64_t depth;
    int64_t method;
    uint32_t thread_id;
    int32_t line;
} Stay;

static inline bool stay_equals(Stay a, Stay b) {
    return a.depth == b.depth && a.method == b.method && a.thread_id == b.thread_id && a.line == b.line;
}

typedef struct {
    bool is_found, is_interrupted;
    Position position;
    uint64_t value; // the id of the event's object; or the progress, at the end or once the text was printed

    // Of ERRAND_LAST.
    uint64_t first_tick; // that it looked at
    bool is_earliest;    // that is before the milestone
    bool is_unsure;      // the stay that starts at `position` may have started before `first_tick`
    uint64_t vague_end;  // 0, or the variable changed between `position` and the end of this tick
    Stay last_stay;      // its method is 0 if there was none
} Finding;
