#include "vm/runtime/exceptions.h"

#include <string.h>

#include "vm/heap/heap.h"
#include "vm/heap/store.h"
#include "vm/runtime/backtrace.h"
#include "vm/runtime/calls.h"
#include "vm/runtime/handle.h"
#include "vm/runtime/initialize.h"
#include "vm/runtime/jdk_lookup.h"
#include "vm/runtime/loading.h"
#include "vm/runtime/runtime.h"
#include "vm/runtime/state.h"
#include "vm/runtime/strings.h"

enum { RESERVED_TRACE_DEPTH = 32 };

static const char *const reserved_messages[RESERVED_MESSAGES] = {
    "Java heap space",
    "Requested array size exceeds VM limit",
    "Metaspace",
    "Compressed class space",
};

bool exception_is(const Thread *t, JdkClass cls) {
    return object_is_instance(t->vm, t->exception, t->vm->jdk.classes[cls]);
}

Object *exception_take(Thread *t) {
    Object *exception = t->exception;
    if (exception && t->vm->tracker) track_release(t, exception);
    t->exception = NULL;
    return exception;
}

// Until the first errors are set aside, there is nothing to make an exception with.
static void require_throwables(Thread *t, const char *class_name, const char *message) {
    if (!t->vm->runtime->plain_errors[RESERVED_MESSAGES - 1].slot) runtime_fail_to_start(t, class_name, message);
}

static Method *find_constructor(const Vm *vm, const Class *cls, const char *descriptor) {
    const Symbol *name = vm->jdk.methods[METHOD_Object_new]->name;
    const Symbol *type = symbol_find(vm->symbols, descriptor, strlen(descriptor));
    Method *constructor = type ? class_declared_method(cls, name, type) : NULL;
    ASSERT(constructor, "%s has no constructor %s", cls->name->text, descriptor);
    return constructor;
}

Object *exception_new(Thread *t, Class *cls, Handle message) {
    const char *descriptor = handle_get(message) ? "(Ljava/lang/String;)V" : "()V";
    return construct(t, find_constructor(t->vm, cls, descriptor), (const Argument[]){pass_ref(message)});
}

static bool throw_class(Thread *t, Class *cls, const char *message) {
    HANDLE_SCOPE(t);
    Handle text = handle_new(t, cls && message ? string_new(t, message) : NULL);
    if (!cls || thread_has_exception(t)) return false;
    Object *exception = exception_new(t, cls, text);
    if (exception) t->exception = exception;
    return false;
}

bool throw_named(Thread *t, const char *class_name, const char *message) {
    require_throwables(t, class_name, message);
    exception_take(t);
    const Symbol *name = symbol_of(t->vm->symbols, class_name);
    Class *cls = class_load(t, t->vm->boot_loader, name);
    symbol_release(t->vm->symbols, name);
    return throw_class(t, cls, message);
}

bool throw_plain(Thread *t, JdkClass cls) { return throw_named(t, jdk_class_name(t->vm->jdk.names, cls), NULL); }

bool throw_new(Thread *t, JdkClass cls, const char *format, ...) {
    va_list args;
    va_start(args, format);
    OWNED_TEXT message = text_format_list(format, args);
    va_end(args);
    return throw_named(t, jdk_class_name(t->vm->jdk.names, cls), message);
}

bool throw_wrapped(Thread *t, JdkClass id, const char *message) {
    HANDLE_SCOPE(t);
    Handle cause = handle_new(t, exception_take(t));
    Class *cls = jdk_class(t, id);
    if (!cls) return false;
    if (!message) {
        Method *constructor = find_constructor(t->vm, cls, "(Ljava/lang/Throwable;)V");
        Object *exception = construct(t, constructor, (const Argument[]){pass_ref(cause)});
        if (exception) t->exception = exception;
        return false;
    }
    throw_class(t, cls, message);
    if (exception_is(t, id)) JDK_STORE_REF(t, t->exception, Throwable_cause, handle_get(cause));
    return false;
}

// The overflow may have left them half changed. The library finds the bindings again on the stack.
static void forget_scoped_values(Thread *t) {
    if (!t->object || !JDK_HAS(t->vm, Thread_scopedValueBindings)) return;
    Object **cache = &thread_platform(t)->scoped_value_cache;
    if (t->vm->tracker) track_root(t, *cache, NULL);
    *cache = NULL;
    JDK_STORE_REF(t, t->object, Thread_scopedValueBindings, NULL);
}

bool throw_stack_overflow(Thread *t) {
    require_throwables(t, jdk_class_name(t->vm->jdk.names, CLASS_StackOverflowError), NULL);
    HANDLE_SCOPE(t);
    Handle error = handle_new(t, object_new(t, t->vm->jdk.classes[CLASS_StackOverflowError]));
    if (!handle_get(error)) return false;
    forget_scoped_values(t);
    backtrace_fill(t, error);
    t->exception = handle_get(error);
    return false;
}

bool throw_out_of_memory(Thread *t, const char *message) {
    require_throwables(t, jdk_class_name(t->vm->jdk.names, CLASS_OutOfMemoryError), message);
    Runtime *runtime = t->vm->runtime;
    size_t kind = 0;
    while (kind < RESERVED_MESSAGES && strcmp(reserved_messages[kind], message) != 0) kind++;
    if (kind == RESERVED_MESSAGES) return throw_new(t, CLASS_OutOfMemoryError, "%s", message);

    exception_take(t);
    Object *plain = handle_get(runtime->plain_errors[kind]);
    t->exception = plain;
    if (runtime->traced_errors_used < RESERVED_TRACED_ERRORS) {
        Handle reserved = runtime->traced_errors[runtime->traced_errors_used++];
        Object *error = handle_get(reserved);
        JDK_STORE_REF(t, error, Throwable_detailMessage, JDK_REF(t->vm, plain, Throwable_detailMessage));
        backtrace_fill_reserved(t, error, JDK_REF(t->vm, error, Throwable_backtrace));
        t->exception = error;
        root_set(t, reserved, NULL);
    }
    return false;
}

// A failure in here ends the VM, through require_throwables.
void exceptions_reserve(Thread *t) {
    Runtime *runtime = t->vm->runtime;
    jdk_class(t, CLASS_StackOverflowError);
    Class *cls = jdk_class(t, CLASS_OutOfMemoryError);
    for (size_t i = 0; i < RESERVED_TRACED_ERRORS; i++) {
        runtime->traced_errors[i] = root_new(t, object_new(t, cls));
        Object *backtrace = backtrace_new(t, RESERVED_TRACE_DEPTH);
        JDK_STORE_REF(t, handle_get(runtime->traced_errors[i]), Throwable_backtrace, backtrace);
    }
    for (size_t i = 0; i < RESERVED_MESSAGES; i++) {
        Handle error = root_new(t, object_new(t, cls));
        Object *message = string_new(t, reserved_messages[i]);
        JDK_STORE_REF(t, handle_get(error), Throwable_detailMessage, message);
        runtime->plain_errors[i] = error;
    }
}
