// The debugger's engine, inside the sandbox: what its two faces, the terminal and JDWP, build on.
//
// A process only ever runs forwards. To go elsewhere, it has the broker fork a snapshot, and hands that the session:
// the requests and the face's own state. Looking changes nothing, and calls are made in a copy (copy.h).
#pragma once

#include "vm/debugger/engine/errand.h"
#include "vm/debugger/engine/watching.h"

typedef enum {
    HALT_START,
    HALT_HIT,
    HALT_ARRIVED,   // after a travel
    HALT_ATTENTION, // the user wants it
    HALT_END,       // of the run; there is no going on
    HALT_CUT,       // the trace ends, or its replay fails, right after this
} Halt;

// Embed it as the first member of its own state.
typedef struct Face Face;
struct Face {
    // The run stands at Debugger.event, and goes on when this returns.
    void (*halt)(Face *self, Debugger *d, Halt why);
    bool (*holds)(Face *self, Debugger *d, const char *condition);
    // Its state, for the next process.
    void (*pack)(const Face *self, uint8_t **bytes);
    void (*unpack)(Face *self, ByteReader *in);
    bool interrupts_travel; // whether attention is given during one
};

typedef struct DebugSetup {
    Face *face;
    const char *java_version, *jdk_home;
    struct JdkImage *image; // of that JDK, or NULL if it is gone or is no longer the one that was recorded
} DebugSetup;

typedef struct {
    uint64_t tick, bits;
} Sample;

// When to offer a snapshot, and to ask after the user.
typedef struct {
    int64_t look_nanos, next_look_nanos; // between two, and on the monotonic clock
    int64_t cpu_nanos;                   // of this process, at the latest snapshot
    uint64_t tick;                       // of that
    uint64_t collections;                // at the latest checkpoint
    bool has_garbage;                    // a collection has emptied memory that is not yet released
    bool shares_young;                   // with a snapshot
    bool has_approached;                 // it has passed the place for a snapshot just before its goal
} Pace;

struct Debugger {
    Vm *vm;
    Face *face;
    const DebugSetup *setup;
    int channel;

    Request *requests; // growable array; change it through the functions below
    Position start;    // of the program; its tick is 0 until that is known
    Event event;
    int32_t *hits; // growable array: the requests that it hit, by index
    int exit_status;

    Errand errand;
    Finding finding;
    Sample sample;
    bool is_alert; // the requests count
    bool sees_all; // every bytecode of a watched method is an event
    bool wants_attention;
    Watching watching;
    Pace pace;
    uint64_t printed;        // bytes of output
    uint64_t first_uncaught; // that exception's id, or 0
    uint64_t copies;         // that this process has made
    bool has_copy;
};

// Takes it over.
void debugger_add_request(Debugger *d, Request request);
void debugger_remove_request(Debugger *d, ptrdiff_t index);
// Sets `hits` for the event.
void debugger_match(Debugger *d);

uint64_t debugger_progress(const Debugger *d, Progress measure);
// Ends the session, and all its processes.
_Noreturn void debugger_quit(Debugger *d);
