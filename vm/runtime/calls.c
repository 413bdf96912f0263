#include "vm/runtime/calls.h"

#include "vm/heap/heap.h"
#include "vm/interpreter/interpreter.h"
#include "vm/model/object.h"
#include "vm/runtime/dispatch.h"
#include "vm/runtime/entry.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/handle.h"
#include "vm/runtime/initialize.h"
#include "vm/runtime/jdk_lookup.h"

bool entry_push(Thread *t) {
    Value *base = stack_top(t);
    if ((const Frame *)(base + ENTRY_SLOTS) > t->stack_limit) return throw_stack_overflow(t);
    entry_push_at(t, base);
    return true;
}

static Value argument_value(const Argument *argument) {
    return argument->handle.slot ? value_ref(handle_get(argument->handle)) : argument->value;
}

// `receiver` is NULL for a static method.
static Value call(Thread *t, Method *method, const Argument *receiver, const Argument *parameters) {
    ASSERT(!t->exception, "calling %s with an exception pending", method->name->text);
    Code *code = method_code(t, method);
    if (!code || !entry_push(t)) return value_none();
    Value *args = stack_top(t), *slot = args;
    if (receiver) *slot++ = argument_value(receiver);
    for (const char *p = method->descriptor->text + 1; *p != ')'; p = descriptor_skip(p)) {
        *slot = argument_value(parameters++);
        slot += basic_type_slots(descriptor_type(p));
    }
    Value result = interpreter_run(t, code, args);
    entry_pop(t);
    return result;
}

Value call_method(Thread *t, Method *method, const Argument *args) {
    return method_is_static(method) ? call(t, method, NULL, args) : call(t, method, args, args + 1);
}

Value call_virtual(Thread *t, Method *method, const Argument *args) {
    Method *selected = method_select(t, object_class(t->vm, handle_get(args[0].handle)), method);
    return selected ? call_method(t, selected, args) : value_none();
}

Value call_jdk(Thread *t, JdkMethod id, const Argument *args) {
    Method *method = jdk_method(t, id);
    if (!method) return value_none();
    return method_is_static(method) ? call_method(t, method, args) : call_virtual(t, method, args);
}

Object *construct(Thread *t, Method *constructor, const Argument *args) {
    HANDLE_SCOPE(t);
    if (!class_initialize(t, constructor->owner)) return NULL;
    const Argument instance = pass_ref(handle_new(t, object_new(t, constructor->owner)));
    if (thread_has_exception(t)) return NULL;
    call(t, constructor, &instance, args);
    return thread_has_exception(t) ? NULL : handle_get(instance.handle);
}

Object *construct_jdk(Thread *t, JdkMethod id, const Argument *args) {
    Method *constructor = jdk_method(t, id);
    return constructor ? construct(t, constructor, args) : NULL;
}
