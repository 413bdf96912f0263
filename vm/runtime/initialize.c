#include "vm/runtime/initialize.h"

#include <string.h>

#include "support/containers.h"
#include "vm/heap/store.h"
#include "vm/model/invariants.h"
#include "vm/runtime/calls.h"
#include "vm/runtime/entry.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/handle.h"
#include "vm/runtime/kept.h"
#include "vm/runtime/loading.h"
#include "vm/runtime/strings.h"
#include "vm/scheduler/scheduler.h"

static bool set_constant_values(Thread *t, Class *cls) {
    for (uint16_t i = 0; i < cls->file->field_count; i++) {
        const Field *field = &cls->fields[i];
        const uint16_t index = field->info->constant_value;
        if (!index || !field_is_static(field)) continue;
        const Value value = field->type == TYPE_REFERENCE
                                ? value_ref(string_interned(t, constant_text(cls->file, index)->text))
                                : (Value){.bits = cls->file->constants[index].bits};
        if (thread_has_exception(t)) return false;
        object_store(t, cls->mirror, field->offset, field->type, value);
    }
    return true;
}

static bool has_instance_code(const Class *interface) {
    for (uint32_t i = 0; i < interface->method_count; i++) {
        if (!(interface->methods[i].access & (ACC_ABSTRACT | ACC_STATIC))) return true;
    }
    return false;
}

static bool initialize_interfaces(Thread *t, const Class *cls) {
    if (!entry_push(t)) return false;
    for (ptrdiff_t i = 0; i < arrlen(cls->interfaces) && !thread_has_exception(t); i++) {
        Class *interface = cls->interfaces[i];
        if (initialize_interfaces(t, interface) && has_instance_code(interface)) class_initialize(t, interface);
    }
    entry_pop(t);
    return !thread_has_exception(t);
}

static bool initialize_supertypes(Thread *t, const Class *cls) {
    if (class_is_interface(cls) || !cls->super) return true;
    return class_initialize(t, cls->super) && initialize_interfaces(t, cls);
}

static Method *find_initializer(const Class *cls) {
    for (uint32_t i = 0; i < cls->method_count; i++) {
        Method *method = &cls->methods[i];
        if (method_is_static(method) && method->argument_slots == 0 && strcmp(method->name->text, "<clinit>") == 0) {
            return method;
        }
    }
    return NULL;
}

static char *describe_failure(const Thread *t, const Object *exception) {
    const Vm *vm = t->vm;
    const Object *message = JDK_REF(vm, exception, Throwable_detailMessage);
    OWNED_TEXT class_name = class_java_name(object_class(vm, exception));
    OWNED_TEXT text = message ? string_to_modified_utf8(vm, message) : text_copy("");
    OWNED_TEXT thread = t->object ? string_to_modified_utf8(vm, JDK_REF(vm, t->object, Thread_name)) : text_copy("");
    return text_format("Exception %s%s%s [in thread \"%s\"]", class_name, message ? ": " : "", text, thread);
}

// Keeps an account of the pending exception, as the cause of the errors that later uses of the class will get.
static void remember_failure(Thread *t, Class *cls) {
    HANDLE_SCOPE(t);
    Handle exception = handle_new(t, exception_take(t));
    OWNED_TEXT description = describe_failure(t, handle_get(exception));
    throw_new(t, CLASS_ExceptionInInitializerError, "%s", description);
    if (exception_is(t, CLASS_ExceptionInInitializerError)) {
        Handle account = handle_new(t, exception_take(t));
        Object *trace = CALL_JDK(t, Throwable_getStackTrace, pass_ref(exception)).ref;
        if (trace) {
            JDK_STORE_REF(t, handle_get(account), Throwable_stackTrace, trace);
            cls->kept_cause = class_keep(t, cls, account);
        }
    }
    exception_take(t);
    t->exception = handle_get(exception);
}

static bool throw_erroneous(Thread *t, const Class *cls) {
    OWNED_TEXT name = class_java_name(cls);
    throw_new(t, CLASS_NoClassDefFoundError, "Could not initialize class %s", name);
    if (cls->kept_cause && exception_is(t, CLASS_NoClassDefFoundError)) {
        JDK_STORE_REF(t, t->exception, Throwable_cause, class_kept(t->vm, cls, cls->kept_cause));
    }
    return false;
}

// Steps 6 to 12 of JVMS 5.5.
static bool run_initialization(Thread *t, Class *cls) {
    ASSERT(cls->state == STATE_LINKED && !cls->initializer, "initializing %s in state %d", cls->name->text, cls->state);
    cls->state = STATE_INITIALIZING;
    cls->initializer = t;
    Method *initializer = find_initializer(cls);
    if (set_constant_values(t, cls) && initialize_supertypes(t, cls) && initializer) call_method(t, initializer, NULL);
    if (initializer && t->vm->probes.at_initializer_end) t->vm->probes.at_initializer_end(t, cls);
    const bool failed = thread_has_exception(t);
    if (failed && t->vm->phase >= PHASE_MODULES) remember_failure(t, cls);
    ASSERT(cls->state == STATE_INITIALIZING && cls->initializer == t, "%s changed hands while it was initialized",
           cls->name->text);
    cls->state = failed ? STATE_ERRONEOUS : STATE_INITIALIZED;
    cls->initializer = NULL;
    scheduler_initialization_ended(t, cls);
    if (failed && !exception_is(t, CLASS_Error)) throw_wrapped(t, CLASS_ExceptionInInitializerError, NULL);
    return !failed;
}

static bool initialize(Thread *t, Class *cls) {
    if (!class_link(t, cls)) return false;
    if (t->vm->probes.before_initialization) t->vm->probes.before_initialization(t, cls);
    while (cls->state == STATE_INITIALIZING && cls->initializer != t) scheduler_await_initialization(t, cls);
    if (cls->state == STATE_ERRONEOUS) return throw_erroneous(t, cls);
    return cls->state != STATE_LINKED || run_initialization(t, cls);
}

static bool ensure_initialized(Thread *t, Class *cls) {
    if (cls->state == STATE_INITIALIZED || cls->initializer == t) return true;
    HANDLE_SCOPE(t);
    handle_new(t, cls->mirror);
    if (!entry_push(t)) return false;
    const bool initialized = initialize(t, cls);
    entry_pop(t);
    ASSERT_FAILS_BY_THROWING(t, initialized);
    return initialized;
}

bool class_initialize(Thread *t, Class *cls) {
    CHECK_MAY_COLLECT(t);
    const bool initialized = ensure_initialized(t, cls);
    if (initialized && t->vm->probes.at_class_use) t->vm->probes.at_class_use(t, cls);
    return initialized;
}
