#include "vm/runtime/calls.h"

#include "vm/heap/heap.h"
#include "vm/model/invariants.h"
#include "vm/model/object.h"
#include "vm/runtime/dispatch.h"
#include "vm/runtime/entry.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/handle.h"
#include "vm/runtime/initialize.h"
#include "vm/runtime/jdk_lookup.h"
#include "vm/runtime/state.h"

bool entry_push(Thread *t) {
    Value *base = stack_top(t);
    if ((const Frame *)(base + ENTRY_SLOTS) > t->stack.limit) return throw_stack_overflow(t);
    entry_push_at(t, base);
    return true;
}

static Value argument_value(const Argument *argument) {
    return argument->handle.slot ? value_ref(handle_get(argument->handle)) : argument->value;
}

// `receiver` is NULL for a static method.
static Value call(Thread *t, Method *method, const Argument *receiver, const Argument *parameters) {
    const bool has_receiver = !method_is_static(method);
    ASSERT(!t->exception, "calling %s with an exception pending", method->name->text);
    ASSERT_MAY_COLLECT(t);
    CHECK_FRAME_CURRENT(t);
    const RuntimeUpcalls *upcalls = t->vm->runtime->upcalls;
    Code *code = method->code ? method->code : upcalls->translate(t, method);
    if (!code || !entry_push(t)) return value_none();
    Value *args = stack_top(t);
    if (has_receiver) args[0] = argument_value(receiver);
    FOR_EACH_PARAMETER(p, method->descriptor->text, has_receiver) args[p.slot] = argument_value(&parameters[p.index]);
    const Frame *entry = t->stack.frame;
    Object *const *handle_top = t->stack.handle_top;
    Value result = upcalls->run(t, code, args);
    ASSERT(t->stack.frame == entry && t->stack.handle_top == handle_top, "%s has left frames or handles behind",
           method->name->text);
    entry_pop(t);
    return result;
}

Value call_method(Thread *t, Method *method, const Argument *args) {
    return method_is_static(method) ? call(t, method, NULL, args) : call(t, method, args, args + 1);
}

bool method_prepare(Thread *t, Method *method) { return method->code || t->vm->runtime->upcalls->translate(t, method); }

void call_on_empty_stack(Thread *t, Method *method, const Argument *args) {
    ASSERT(!t->stack.frame->caller, "thread %u has frames", t->id);
    Value *slots = (Value *)(t->stack.frame + 1);
    FOR_EACH_PARAMETER(p, method->descriptor->text, 0) slots[p.slot] = argument_value(&args[p.index]);
    t->vm->runtime->upcalls->run(t, method->code, slots);
}

void call_resume(Thread *t) { t->vm->runtime->upcalls->run(t, NULL, NULL); }

Value call_virtual(Thread *t, Method *method, const Argument *args) {
    Method *selected = method_select(t, object_class(t->vm, handle_get(args[0].handle)), method);
    return selected ? call_method(t, selected, args) : value_none();
}

static void check_arguments(const Method *method, bool has_receiver, ArgumentList args) {
    const char *name = method->name->text, *descriptor = method->descriptor->text;
    ASSERT(args.count == has_receiver + descriptor_parameter_count(descriptor), "%s%s is given %zu arguments", name,
           descriptor, args.count);
    ASSERT(!has_receiver || args.items[0].handle.slot, "%s%s is given no receiver", name, descriptor);
    FOR_EACH_PARAMETER(p, descriptor, 0) {
        const BasicType given = args.items[has_receiver + p.index].type;
        ASSERT(given == basic_type_on_stack(p.type), "%s%s is given %s for parameter %u", name, descriptor,
               basic_type_name(given), p.index + 1);
    }
}

Value call_jdk(Thread *t, JdkMethod id, ArgumentList args) {
    Method *method = jdk_method(t, id);
    if (!method) return value_none();
    check_arguments(method, !method_is_static(method), args);
    const bool is_exact = method_is_static(method) || method->is_constructor;
    return is_exact ? call_method(t, method, args.items) : call_virtual(t, method, args.items);
}

Object *construct(Thread *t, Method *constructor, const Argument *args) {
    HANDLE_SCOPE(t);
    if (!class_initialize(t, constructor->owner)) return NULL;
    const Argument instance = pass_ref(handle_new(t, object_new(t, constructor->owner)));
    if (thread_has_exception(t)) return NULL;
    call(t, constructor, &instance, args);
    return thread_has_exception(t) ? NULL : handle_get(instance.handle);
}

Object *construct_jdk(Thread *t, JdkMethod id, ArgumentList args) {
    Method *constructor = jdk_method(t, id);
    if (!constructor) return NULL;
    check_arguments(constructor, false, args);
    return construct(t, constructor, args.items);
}
