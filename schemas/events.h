// The event streams of a trace, listed once. The recorder writes them as column chunks (chunk.h), and the analyzer
// serves them as virtual tables (tables.h). Stream ids and column order are stored in traces: never renumber.
//
// Every field is a uint64_t. An id of 0 means "none". Rows are numbered from 1 within their stream.
#pragma once

#include "schemas/words.h"

#include <stdbool.h>
#include <stdint.h>

// What becomes of a column.
enum {
    COLUMN_PLAIN = 0,
    COLUMN_DELTA = 1 << 0,     // stored as the difference from the row before
    COLUMN_TRANSIENT = 1 << 1, // not stored: it feeds the totals or the chunk index
    COLUMN_REPLAYED = 1 << 2,  // part of the digest, and compared by replay
    COLUMN_KEY = 1 << 3,       // ascends within a chunk, which is indexed by it in place of the row number
    COLUMN_TIME = 1 << 4,      // never descends; chunks are indexed by it
    COLUMN_MEMBERS = 1 << 5,   // the chunk index lists its distinct values
    COLUMN_BASE = 1 << 6,      // the chunk index holds its first value
    COLUMN_ANCHORED = 1 << 7,  // below 2^62; stored as it is, or if that is smaller, relative to the last large value
    COLUMN_WATCHED = 1 << 8,   // part of the full digest as it is; a replay does not compare it
    COLUMN_TICK = COLUMN_DELTA | COLUMN_TIME | COLUMN_REPLAYED,
};

// clang-format off
// One for each allocation; the row number is the object's id.
#define BIRTH_COLUMNS(X) \
    X(tick,    COLUMN_TICK) \
    X(context, COLUMN_MEMBERS | COLUMN_WATCHED) \
    X(stack,   COLUMN_DELTA) \
    X(size,    COLUMN_REPLAYED) \
    X(shape,   COLUMN_REPLAYED)                /* see birth_shape */ \
    X(clock,   COLUMN_TRANSIENT | COLUMN_BASE) /* the allocation clock, this object included */ \
    X(phase,   COLUMN_TRANSIENT) \
    X(calls,   COLUMN_TRANSIENT | COLUMN_WATCHED) /* a hash of what the stack holds, whatever its id */

// One for each object, when its memory is collected or the program ends.
#define FATE_COLUMNS(X) \
    X(object,       COLUMN_KEY | COLUMN_DELTA | COLUMN_WATCHED) \
    X(gc,           COLUMN_WATCHED)   /* the collection that took it */ \
    X(lifetime,     COLUMN_ANCHORED | COLUMN_WATCHED) /* 0 if live, else 1 + lifetime_bytes / 8 */ \
    X(escape,       COLUMN_PLAIN)     /* see fate_escape */ \
    X(context,      COLUMN_TRANSIENT) \
    X(size,         COLUMN_TRANSIENT) \
    X(birth_clock,  COLUMN_TRANSIENT) \
    X(old_lifetime, COLUMN_TRANSIENT) /* 0 if it was not promoted or outlived every collection, else 1 + the
                                         collections after its promotion at which it was still reachable; and PROMOTED_DEAD */
enum { PROMOTED_DEAD = 1 << 8 }; // it was unreachable by then

#define MOVE_COLUMNS(X) \
    X(object,  COLUMN_KEY | COLUMN_DELTA | COLUMN_REPLAYED) \
    X(gc,      COLUMN_TIME | COLUMN_REPLAYED) \
    X(route,   COLUMN_REPLAYED) /* see move_route */ \
    X(context, COLUMN_TRANSIENT) \
    X(size,    COLUMN_TRANSIENT)

#define LOCK_COLUMNS(X) \
    X(tick,       COLUMN_TICK) \
    X(object,     COLUMN_DELTA | COLUMN_REPLAYED) \
    X(context,    COLUMN_MEMBERS | COLUMN_WATCHED) \
    X(change,     COLUMN_REPLAYED) /* see lock_change */ \
    X(wait_ticks, COLUMN_WATCHED)

#define SWITCH_COLUMNS(X) \
    X(tick,   COLUMN_TICK) \
    X(thread, COLUMN_REPLAYED) \
    X(reason, COLUMN_REPLAYED)

// One for each write to stdout or stderr.
#define OUTPUT_COLUMNS(X) \
    X(tick,       COLUMN_TICK) \
    X(descriptor, COLUMN_REPLAYED) \
    X(size,       COLUMN_REPLAYED) \
    X(hash,       COLUMN_REPLAYED)

// One for each node of the call stack tree; the row number is its id.
#define FRAME_COLUMNS(X) \
    X(parent_distance, COLUMN_PLAIN) /* its id less its parent's, or 0 for a root */ \
    X(site,            COLUMN_PLAIN)

// Written by the recorder itself, from the births.
#define STACK_TOTAL_COLUMNS(X) \
    X(stack,   COLUMN_DELTA) \
    X(phase,   COLUMN_PLAIN) \
    X(objects, COLUMN_PLAIN) \
    X(bytes,   COLUMN_PLAIN)

// Only in a light trace, which has no other events but its outputs: what its replay must find now and then.
#define CHECKPOINT_COLUMNS(X) \
    X(tick,        COLUMN_TICK) \
    X(thread,      COLUMN_REPLAYED) \
    X(collections, COLUMN_DELTA | COLUMN_REPLAYED) \
    X(heap_bytes,  COLUMN_DELTA | COLUMN_REPLAYED)

// A stream refers only to streams listed after it.
#define STREAM_LIST(X) /* kind, id, row type, what a row is called, columns */ \
    X(OUTPUTS,      1, OutputRow,     "output",        OUTPUT_COLUMNS) \
    X(SWITCHES,     2, SwitchRow,     "thread switch", SWITCH_COLUMNS) \
    X(LOCKS,        3, LockRow,       "lock event",    LOCK_COLUMNS) \
    X(FATES,        4, FateRow,       "fate",          FATE_COLUMNS) \
    X(MOVES,        5, MoveRow,       "move",          MOVE_COLUMNS) \
    X(BIRTHS,       6, BirthRow,      "allocation",    BIRTH_COLUMNS) \
    X(STACK_TOTALS, 7, StackTotalRow, "stack total",   STACK_TOTAL_COLUMNS) \
    X(FRAMES,       8, FrameRow,      "frame",         FRAME_COLUMNS) \
    X(CHECKPOINTS,  9, CheckpointRow, "checkpoint",    CHECKPOINT_COLUMNS)
// clang-format on

#define STREAM_AS_ENUMERATOR(kind, id, Row, noun, COLUMNS) STREAM_##kind = (id),
typedef enum {
    STREAM_INPUTS = 0, // bytes, not rows: all that the program read
    STREAM_LIST(STREAM_AS_ENUMERATOR) STREAM_COUNT,
    FIRST_EVENT_STREAM = STREAM_INPUTS + 1,
} StreamId;
enum { STREAM_MAX_COLUMNS = 8 };

#define COLUMN_AS_FIELD(name, flags) uint64_t name;
#define STREAM_AS_ROW_TYPE(kind, id, Row, noun, COLUMNS) \
    typedef struct {                                     \
        COLUMNS(COLUMN_AS_FIELD)                         \
    } Row; // NOLINT(bugprone-macro-parentheses): a type's name
STREAM_LIST(STREAM_AS_ROW_TYPE)

// The position of a field among its stream's columns.
#define COLUMN_OF(Row, field) ((int)(__builtin_offsetof(Row, field) / sizeof(uint64_t)))

typedef struct {
    const char *name;
    uint32_t flags;
} ColumnInfo;

typedef struct {
    const char *noun;
    int column_count;
    ColumnInfo columns[STREAM_MAX_COLUMNS];
} StreamInfo;

extern const StreamInfo stream_info[STREAM_COUNT];

// The first column that has `flag`, or -1.
int stream_column_with(StreamId stream, uint32_t flag);

// Past the first few, virtual threads share their contexts, which have this for their thread. Then an event's `shape`
// or `change` has the thread's own id in its high bits.
enum { POOLED_THREAD = 0, THREAD_ID_LIMIT = (1 << 30) - 1, POOLED_THREAD_SHIFT = 34 };
static inline uint64_t with_pooled_thread(uint64_t value, uint32_t id) {
    return (uint64_t)id << POOLED_THREAD_SHIFT | value;
}
static inline uint32_t pooled_thread(uint64_t value) { return (uint32_t)(value >> POOLED_THREAD_SHIFT); }

// Small values that change together share a column. `length` is -1 for an object that is not an array.
static inline uint64_t birth_shape(int32_t length, bool in_old, bool in_tlab) {
    return (uint64_t)((int64_t)length + 1) << 2 | (in_old ? 2 : 0) | in_tlab;
}
static inline int64_t shape_length(uint64_t shape) { return (int64_t)(uint32_t)(shape >> 2) - 1; }
static inline TraceSpace shape_space(uint64_t shape) { return shape & 2 ? TRACE_OLD : TRACE_EDEN; }
static inline bool shape_in_tlab(uint64_t shape) { return shape & 1; }

static inline uint64_t fate_lifetime(uint64_t lifetime_bytes) { return 1 + lifetime_bytes / 8; }
static inline uint64_t lifetime_in_bytes(uint64_t lifetime) { return (lifetime - 1) * 8; }

static inline uint64_t fate_escape(EscapeReason reason, uint32_t site, bool shared) {
    return (uint64_t)site << 4 | (uint64_t)shared << 3 | reason;
}
static inline EscapeReason escape_reason(uint64_t escape) { return (EscapeReason)(escape & 7); }
static inline bool escape_shared(uint64_t escape) { return escape & 8; }
static inline uint64_t escape_site(uint64_t escape) { return escape >> 4; }
static inline EscapeState escape_state(uint64_t escape) {
    EscapeReason reason = escape_reason(escape);
    return reason == ESCAPED_NOT ? ESCAPE_NONE : reason == ESCAPED_ARGUMENT ? ESCAPE_ARG : ESCAPE_GLOBAL;
}

static inline uint64_t move_route(TraceSpace from, TraceSpace to, MoveReason reason, uint32_t age) {
    return (uint64_t)age << 6 | (uint64_t)reason << 4 | (uint64_t)to << 2 | from;
}
static inline TraceSpace route_from(uint64_t route) { return (TraceSpace)(route & 3); }
static inline TraceSpace route_to(uint64_t route) { return (TraceSpace)(route >> 2 & 3); }
static inline MoveReason route_reason(uint64_t route) { return (MoveReason)(route >> 4 & 3); }
static inline uint32_t route_age(uint64_t route) { return route >> 6 & 15; }

static inline uint64_t lock_change(LockEvent event, LockState from, LockState to) {
    return (uint64_t)event << 6 | (uint64_t)to << 3 | from;
}
static inline LockEvent change_event(uint64_t change) { return (LockEvent)(change >> 6 & 15); }
static inline LockState change_from(uint64_t change) { return (LockState)(change & 7); }
static inline LockState change_to(uint64_t change) { return (LockState)(change >> 3 & 7); }
