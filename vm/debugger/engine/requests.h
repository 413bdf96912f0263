// What the user wants to stop at: a breakpoint, a watchpoint, a step and so on. A request is a trigger and filters, as
// in JDWP. It names things by id or by name, so it holds in every process and before its class is loaded.
#pragma once

#include "vm/classfile/reader.h"
#include "vm/debugger/engine/event.h"

typedef enum {
    // Of the event's class or method alone.
    FILTER_SUBTYPE,       // `id` of a class
    FILTER_CLASS_MATCH,   // `text`, with a * at either end or none
    FILTER_CLASS_EXCLUDE, // the same
    FILTER_SOURCE_MATCH,  // the same, for the name of its source file
    FILTER_METHOD,        // `id`, as method_id
    FILTER_METHOD_NAME,   // `text`: "Class.name"
    FILTER_FILE,          // `text`: the end of its source file's path
    FILTER_PROGRAM,       // method_is_programs
    FIRST_DYNAMIC_FILTER,

    FILTER_BCI = FIRST_DYNAMIC_FILTER, // `id`
    FILTER_LINE,                       // `id`: see method_breaks_at
    FILTER_THREAD,                     // `id`, as Thread.id
    FILTER_THREAD_OBJECT,              // `id`
    FILTER_PLATFORM,                   // no virtual thread
    FILTER_DEPTH,                      // `id` at most
    FILTER_RECEIVER,                   // `id` of `this`
    FILTER_OBJECT,                     // `id` of Event.object
    FILTER_OFFSET,                     // `id`
    FILTER_OPCODE,                     // `id`
    FILTER_FIELD,                      // `text` is its name, and `id` that of its class, or 0 for any
    FILTER_FIELD_CLASS,                // `text` names the class of the field, or one that inherits it
    FILTER_EXCEPTION,                  // `id` of its class or a superclass
    FILTER_EXCEPTION_NAME,             // `text` likewise
    FILTER_CAUGHT,                     // `id` is 1 if it must be, and 0 if it must not
    FILTER_NEVER,
    FILTER_COUNT,     // `id`: passes that occurrence alone
    FILTER_CONDITION, // `text`, for Face.holds
} FilterKind;

typedef struct {
    FilterKind kind;
    uint64_t id;
    char *text; // its own, or NULL
} Filter;

typedef enum { STEP_INTO, STEP_OVER, STEP_OUT } StepReach; // as JDWP numbers them

// Where a step began, or the frame that it has been following since.
typedef struct {
    uint32_t thread_id, linking_depth;
    StepReach reach;
    bool is_by_line;
    bool has_left; // that frame has returned
    uint64_t depth;
    int64_t method;
    int32_t line;
} Step;

typedef struct {
    int32_t id;
    Trigger trigger;
    uint8_t kind, policy; // for the face
    Step step;            // for ON_STEP
    Filter *filters;      // growable array: applied in order
} Request;

// Copies the text, which may be NULL.
void request_filter(Request *request, FilterKind kind, uint64_t id, const char *text);
void request_free(Request *request);
// Frees a growable array of them.
void requests_free(Request **requests);
// Adds them to a growable array of bytes, for another process; and reads them there.
void requests_pack(const Request *requests, uint8_t **bytes);
Request *requests_unpack(ByteReader *in);

void pack_bytes(uint8_t **bytes, const void *value, size_t size);
void unpack_bytes(ByteReader *in, void *value, size_t size);
#define PACK(bytes, value) pack_bytes(bytes, &(value), sizeof(value))
#define UNPACK(in, value) unpack_bytes(in, &(value), sizeof(value))

// ---- filters.c

typedef struct Debugger Debugger;

// Whether its static filters let the method pass.
bool request_admits(const Request *request, const Vm *vm, const Method *method);
// Whether it could be hit at that bytecode of a method that it admits.
bool request_concerns(const Request *request, const Method *method, uint32_t bci);
// Whether it is hit by the debugger's event. This advances its counts and its step.
bool request_matches(Request *request, Debugger *d);

// ---- steps.c

// From a frame of the thread, or from before its first.
Step step_from(const Thread *t, StackWalk walk, StepReach reach, bool is_by_line);
// Whether the step ends at the bytecode. If so, it begins anew there.
bool step_ends(Step *step, const Event *event, bool is_admitted);
// Whether it is a step whose count has not run out.
bool request_is_stepping(const Request *request);
// Whether it may end in a method that is not on the stack yet.
static inline bool step_follows_calls(const Step *step) { return step->reach == STEP_INTO || step->has_left; }
