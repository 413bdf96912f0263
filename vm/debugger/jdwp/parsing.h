// What can be told of a command without a VM: whether it is well formed, and what an event request asks for.
#pragma once

#include "vm/debugger/engine/requests.h"
#include "vm/debugger/jdwp/packet.h"

typedef enum {
    KIND_STEP = 1,
    KIND_BREAKPOINT = 2,
    KIND_EXCEPTION = 4,
    KIND_THREAD_START = 6,
    KIND_THREAD_DEATH = 7,
    KIND_CLASS_PREPARE = 8,
    KIND_CLASS_UNLOAD = 9,
    KIND_FIELD_ACCESS = 20,
    KIND_FIELD_MODIFICATION = 21,
    KIND_METHOD_ENTRY = 40,
    KIND_METHOD_EXIT = 41,
    KIND_METHOD_EXIT_WITH_VALUE = 42,
    KIND_VM_START = 90,
    KIND_VM_DEATH = 99,
} JdwpEventKind;

typedef enum { SUSPEND_NONE, SUSPEND_THREAD, SUSPEND_ALL } SuspendPolicy;

// `index` is the command's place in commands.def.
JdwpError command_identify(const Packet *packet, size_t *index);

// The data of EventRequest.Set. The caller frees the request, even after a failure, and still has to look up two
// things: a FILTER_FIELD has the field's id and no name, and a step has only its thread's FILTER_THREAD_OBJECT, which
// comes first.
JdwpError request_parse(ByteReader data, Request *request);
