// A request is five texts, each ended by a NUL: the version, a command and three arguments. The reply is a status on a
// line of its own, and then text until the connection closes.
#include "vm/instrument/attach.h"

#include "vm/host/attach.h"
#include "vm/host/descriptors.h"
#include "vm/instrument/agents.h"
#include "vm/options/options.h"
#include "vm/runtime/calls.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/handle.h"
#include "vm/threads/java_thread.h"

#include <errno.h>

enum { VERSION, COMMAND, LIBRARY, IS_ABSOLUTE, LIBRARY_OPTIONS, REQUEST_PARTS };
enum { STATUS_DONE = 0, STATUS_FAILED = -1, STATUS_BAD_VERSION = 101 };
enum { LONGEST_REQUEST = 1 << 16 };

// A client that stalls would keep all others out.
static const int64_t PATIENCE_NANOS = INT64_C(60000) * NANOS_PER_MILLI;

static bool waits(Thread *t, int32_t fd, int64_t count, int16_t events) {
    return count == -EAGAIN && scheduler_await_descriptor(t, fd, events, PATIENCE_NANOS);
}

// Points the parts into `buffer`. Of a request in another version, only that is read.
static bool read_request(Thread *t, int32_t fd, char *buffer, const char *parts[REQUEST_PARTS]) {
    size_t size = 0, ended = 0;
    for (const char *start = buffer; size < LONGEST_REQUEST;) {
        const int64_t count =
            host_read(t->vm->host, fd, (uint8_t *)buffer + size, LONGEST_REQUEST - size, HOST_AT_POSITION);
        if (waits(t, fd, count, POLLIN)) continue;
        if (count <= 0) return false;
        for (const size_t end = size + (size_t)count; size < end; size++) {
            if (buffer[size]) continue;
            parts[ended++] = start;
            start = buffer + size + 1;
            if (ended == REQUEST_PARTS || strcmp(parts[VERSION], "1") != 0) return true;
        }
    }
    return false;
}

static void reply(Thread *t, int32_t fd, int32_t status, const char *text) {
    OWNED_TEXT whole = text_format("%d\n%s", status, text);
    for (const char *rest = whole; *rest;) {
        const int64_t count = host_write(t->vm->host, fd, (const uint8_t *)rest, strlen(rest), HOST_AT_POSITION);
        if (count > 0)
            rest += count;
        else if (!waits(t, fd, count, POLLOUT))
            return;
    }
}

static void report_exception(Thread *t) {
    if (!thread_has_exception(t)) return;
    Handle thrown = handle_new(t, exception_take(t));
    CALL_JDK(t, Thread_dispatchUncaughtException, pass_ref((Handle){&t->object}), pass_ref(thrown));
    exception_take(t);
}

static void load(Thread *t, int32_t fd, const char *const *parts) {
    if (!t->vm->options->flags.EnableDynamicAgentLoading) {
        reply(t, fd, STATUS_FAILED,
              "Dynamic agent loading is not enabled. Use -XX:+EnableDynamicAgentLoading to launch target VM.");
    } else if (strcmp(parts[LIBRARY], "instrument") != 0) {
        reply(t, fd, STATUS_FAILED, "a native agent needs JVMTI, which Tenure does not have");
    } else {
        OWNED_TEXT text = text_format("return code: %d\n", agent_start_attached(t, parts[LIBRARY_OPTIONS]));
        report_exception(t);
        reply(t, fd, STATUS_DONE, text);
    }
}

static void send_properties(Thread *t, int32_t fd, JdkMethod serializer) {
    const Object *bytes = call_jdk(t, serializer, (ArgumentList){0}).ref;
    OWNED_TEXT text =
        bytes ? text_format("%.*s", array_length(t->vm, bytes), ARRAY_ELEMENTS(const char, t->vm, bytes)) : NULL;
    report_exception(t);
    reply(t, fd, text ? STATUS_DONE : STATUS_FAILED, text ? text : "");
}

static void serve(Thread *t, int32_t fd) {
    HANDLE_SCOPE(t);
    OWNED_TEXT buffer = memory_alloc(LONGEST_REQUEST);
    const char *parts[REQUEST_PARTS] = {"", "", "", "", ""};
    if (!read_request(t, fd, buffer, parts)) return;
    if (strcmp(parts[VERSION], "1") != 0)
        reply(t, fd, STATUS_BAD_VERSION, "");
    else if (strcmp(parts[COMMAND], "load") == 0)
        load(t, fd, parts);
    else if (strcmp(parts[COMMAND], "properties") == 0)
        send_properties(t, fd, METHOD_VMSupport_properties);
    else if (strcmp(parts[COMMAND], "agentProperties") == 0)
        send_properties(t, fd, METHOD_VMSupport_agentProperties);
    else
        reply(t, fd, STATUS_FAILED, "Tenure only loads Java agents and lists properties; ask a replay for the rest\n");
}

static void listen_for_requests(Thread *t) {
    for (;;) {
        const int32_t fd = host_attach_accept(t->vm->host);
        if (fd < 0) {
            scheduler_idle(t);
            continue;
        }
        serve(t, fd);
        host_close_descriptor(t->vm->host, fd);
    }
}

// Under -Xrs the SIGQUIT of a client would end the process.
void attach_allow(Vm *vm) {
    const Options *options = vm->options;
    if (!options->flags.DisableAttachMechanism)
        host_attach_allow(vm->host, options->flags.StartAttachListener || options->reduce_signal_use);
}

void attach_wake_listener(Thread *t) {
    Instrumentation *all = instrumentation_of(t->vm);
    if (all->attach_listener)
        scheduler_resume_idle(all->attach_listener);
    else
        all->attach_listener = java_thread_start_service(t, "Attach Listener", listen_for_requests);
}
