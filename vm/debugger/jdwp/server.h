// What the files of this folder share.
//
// An object's id is that of the trace, and a class's that of the VM, so both hold in every process. What exists only in
// the copy that makes calls has the copy's number in its high bits, and a command that names it is passed on there.
#pragma once

#include "vm/debugger/engine/variables.h"
#include "vm/debugger/jdwp/jdwp.h"
#include "vm/debugger/jdwp/parsing.h"

typedef struct {
    uint64_t key;  // a thread's object
    int32_t value; // its count of suspensions, less that of the whole VM
} Suspension;

typedef struct {
    Face face;
    Debugger *d;
    const Place *first_place;
    // What goes along to the next process.
    struct {
        int32_t last_request_id, suspensions;
        uint32_t copies;
        uint32_t popping_id; // of the command that the travel is for
        bool has_started, holds_events;
    } baggage;
    Suspension *suspensions; // hash map; it goes along too
    // As of the copy's making.
    uint64_t last_real_object, last_real_class;
} Server;

// One command being answered, or one set of events being written.
typedef struct {
    Server *server;
    Vm *vm;
    uint32_t id;
    ByteReader in; // which has the command's shape
    PacketWriter out;
    JdwpError error;
    bool needs_copy, quits;
} Call;

typedef void CommandHandler(Call *c);
#define COMMAND(set, number, shape, handler) CommandHandler jdwp_##handler;
#include "vm/debugger/jdwp/commands.def"

// Keeps the first error. Returns NULL.
void *call_fail(Call *c, JdwpError error);
// Whether this is the copy. If not, the command will be passed on there.
bool call_is_in_copy(Call *c);

// ---- server.c

// Finishes and frees it.
void server_send(const Server *s, PacketWriter *out, JdwpError error);
// Answers commands for as long as the run is to stand still.
void server_serve(Server *s);

// ---- suspension.c

int32_t suspension_count(Server *s, uint64_t thread_id);
void suspension_apply(Server *s, SuspendPolicy policy, const Thread *t);
bool suspension_lets_run(Server *s);

// ---- events.c

void events_announce_start(Server *s);
// Sends what the debugger's hits call for, and waits as they say.
void events_report(Server *s);
void events_announce_death(Server *s);

// ---- ids.c. Each `take` reads an id, and returns NULL with the call failed if it names no such thing.

Object *take_object(Call *c);
// Returns NULL for null too.
Object *take_object_or_null(Call *c);
Object *take_instance(Call *c, JdkClass cls, JdwpError error);
Class *take_class(Call *c);
Method *take_method(Call *c);
const Field *take_field(Call *c);
const Field *field_of_id(Call *c, uint64_t id);
// An untagged one.
Value take_value(Call *c, BasicType type);

void put_object(Call *c, const Object *object);
void put_tagged_object(Call *c, const Object *object);
void put_class(Call *c, const Class *cls);
void put_tagged_class(Call *c, const Class *cls);
void put_field(Call *c, const Field *field);
void put_value(Call *c, BasicType type, Value value);
// Both put "" for NULL.
void put_symbol(Call *c, const Symbol *symbol);
void put_java_string(Call *c, const Object *string);
// Takes a NULL method.
void put_location(Call *c, const Method *method, uint32_t bci);

// ---- objects.c

Object *take_array(Call *c);
// The first index and the count, which is -1 for all the rest.
bool take_range(Call *c, const Object *array, uint32_t *first, uint32_t *count);

// ---- threads.c

const Thread *take_suspended_thread(Call *c);

// ---- types.c

// The caller frees it.
char *class_signature(const Class *cls);
int32_t class_status(const Class *cls);
// Whether a client may know of it: it is an array class, or is linked.
bool class_is_listed(const Class *cls);
