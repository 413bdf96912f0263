#include "vm/probes/probes.h"

#include "support/containers.h"
#include "vm/model/invariants.h"

// `describe` fills in `access`, and says whether that could race.
#define TELL_LISTENERS(t, describe)                                                           \
    for (ptrdiff_t i = 0; i < arrlen((t)->vm->access_listeners); i++) {                       \
        AccessListener *listener = (t)->vm->access_listeners[i];                              \
        SharedAccess access;                                                                  \
        if (listener->is_interested(t) && (describe)) listener->before(listener, t, &access); \
    }

static void before_access(Thread *t) {
    CHECK_MAY_COLLECT(t);
    CHECK_FRAME_CURRENT(t);
    TELL_LISTENERS(t, access_of_bytecode(t, &access))
}

static void before_unsafe_access(Thread *t, Handle object, uint64_t offset, bool writes) {
    CHECK_MAY_COLLECT(t);
    TELL_LISTENERS(t, access_of_unsafe(t, handle_get(object), offset, writes, &access))
}

static void before_initialization(Thread *t, const Class *cls) {
    TELL_LISTENERS(t, access_of_initialization(t, cls, &access))
}

static void before_monitor(Thread *t, Handle object) {
    TELL_LISTENERS(t, access_of_monitor(t, handle_get(object), &access))
}

void probes_listen(Vm *vm, AccessListener *listener) {
    ASSERT(!vm->interpreter, "code that is already translated would not call the probes");
    arrput(vm->access_listeners, listener);
    vm->probes.before_access = before_access;
    vm->probes.before_unsafe_access = before_unsafe_access;
    vm->probes.before_initialization = before_initialization;
    vm->probes.before_monitor = before_monitor;
}

void probes_free(Vm *vm) { arrfree(vm->access_listeners); }
