#include "vm/natives/library.h"

#include "support/containers.h"
#include "vm/foreign/foreign.h"
#include "vm/instrument/attach.h"
#include "vm/scheduler/scheduler.h"
#include "vm/threads/signals.h"

static const NativeClass *const families[] = {
#define NATIVE_FAMILY(name) name##_family,
#include "vm/natives/families.def"
#undef NATIVE_FAMILY
    NULL,
};

static void natives_create(Vm *vm) {
    vm->natives = NEW(NativeState);
    vm->natives->memory = host_native_memory(vm->host);
}

static void natives_start(Thread *t) {
    t->vm->natives->switches_at_accesses = scheduler_switches_at_accesses(t->vm);
    signals_start_dispatcher(t, attach_wake_listener);
    attach_allow(t->vm);
}

static void natives_destroy(Vm *vm) {
    hmfree(vm->natives->stack_walks);
    arrfree(vm->natives->notifications.queue);
    free(vm->natives);
}

const NativeLibrary native_library = {families,        natives_create,      natives_start,
                                      natives_destroy, foreign_call_native, downcall_method};
