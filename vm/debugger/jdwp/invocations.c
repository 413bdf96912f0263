// The commands that run Java or make objects, which the copy carries out. Only what it has made can be changed.
#include "vm/debugger/engine/copy.h"
#include "vm/debugger/jdwp/server.h"
#include "vm/heap/heap.h"
#include "vm/heap/store.h"
#include "vm/runtime/calls.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/handle.h"
#include "vm/runtime/initialize.h"
#include "vm/runtime/strings.h"

enum { INVOKE_NONVIRTUAL = 2 };

typedef enum { INVOKE_STATIC, INVOKE_INSTANCE, INVOKE_CONSTRUCTOR } Invocation;

static Thread *caller_of(const Call *c) { return c->server->d->event.thread; }

// Of an allocation.
static Object *made(Call *c, Object *object) {
    if (object) return object;
    exception_take(caller_of(c));
    return call_fail(c, JDWP_OUT_OF_MEMORY);
}

void jdwp_vm_create_string(Call *c) {
    if (!call_is_in_copy(c)) return;
    OWNED_TEXT text = read_string(&c->in);
    put_object(c, made(c, string_new(caller_of(c), text)));
}

void jdwp_type_new_array(Call *c) {
    Class *cls = take_class(c);
    const int32_t length = (int32_t)read_u4(&c->in);
    if (cls && (!class_is_array(cls) || length < 0)) call_fail(c, JDWP_ILLEGAL_ARGUMENT);
    if (!c->error && call_is_in_copy(c)) put_tagged_object(c, made(c, array_new(caller_of(c), cls, length)));
}

static bool take_arguments(Call *c, const Method *method, Argument *arguments) {
    if (read_u4(&c->in) != descriptor_parameter_count(method->descriptor->text))
        return call_fail(c, JDWP_ILLEGAL_ARGUMENT);
    FOR_EACH_PARAMETER(p, method->descriptor->text, 0) {
        const uint8_t tag = read_u1(&c->in);
        if (p.type == TYPE_REFERENCE ? !strchr("L[stglc", tag) : tag != (uint8_t)*p.text)
            return call_fail(c, JDWP_TYPE_MISMATCH);
        const Value value = take_value(c, p.type);
        arguments[p.index] = p.type == TYPE_REFERENCE ? pass_ref(handle_new(caller_of(c), value.ref))
                                                      : (Argument){.value = value, .type = basic_type_on_stack(p.type)};
    }
    return !c->error;
}

static bool suits(const Call *c, const Method *method, Invocation kind, const Object *receiver) {
    if (method->polymorphic || method_is_static(method) != (kind == INVOKE_STATIC)) return false;
    if (kind == INVOKE_CONSTRUCTOR) return method->is_constructor && !(method->owner->access & ACC_ABSTRACT);
    return method->name->text[0] != '<' &&
           (kind == INVOKE_STATIC || object_is_instance(c->vm, receiver, method->owner));
}

// The receiver, if any, is the first of the arguments.
static Value run(Call *c, Method *method, Invocation kind, const Argument *arguments) {
    Thread *t = caller_of(c);
    const bool is_virtual = kind == INVOKE_INSTANCE && !(read_u4(&c->in) & INVOKE_NONVIRTUAL);
    if (kind == INVOKE_CONSTRUCTOR) return value_ref(construct(t, method, arguments + 1));
    if (kind == INVOKE_STATIC)
        return class_initialize(t, method->owner) ? call_method(t, method, arguments + 1) : value_none();
    return is_virtual ? call_virtual(t, method, arguments) : call_method(t, method, arguments);
}

static void invoke(Call *c, Invocation kind, Object *receiver) {
    Method *method = take_method(c);
    if (method && !suits(c, method, kind, receiver)) call_fail(c, JDWP_INVALID_METHOD);
    if (!method || c->error || !call_is_in_copy(c)) return;
    Thread *t = caller_of(c);
    HANDLE_SCOPE(t);
    Argument *arguments = NEW_ARRAY(Argument, 1 + method->argument_slots);
    arguments[0] = pass_ref(handle_new(t, receiver));
    if (take_arguments(c, method, arguments + 1)) {
        const Value result = run(c, method, kind, arguments);
        put_value(c, kind == INVOKE_CONSTRUCTOR ? TYPE_REFERENCE : method->return_type, result);
        put_tagged_object(c, exception_take(t));
    }
    free(arguments);
}

static void invoke_on_class(Call *c, Invocation kind) {
    take_class(c);
    take_instance(c, CLASS_Thread, JDWP_INVALID_THREAD);
    invoke(c, kind, NULL);
}

void jdwp_type_invoke(Call *c) { invoke_on_class(c, INVOKE_STATIC); }
void jdwp_type_construct(Call *c) { invoke_on_class(c, INVOKE_CONSTRUCTOR); }

void jdwp_object_invoke(Call *c) {
    Object *receiver = take_object(c);
    take_instance(c, CLASS_Thread, JDWP_INVALID_THREAD);
    take_class(c);
    invoke(c, INVOKE_INSTANCE, receiver);
}

// The command reaches the copy only by naming something that the copy has made.
static bool may_change(Call *c, const Object *object) {
    const bool is_new =
        object && debugger_is_copy(c->server->d) && tracker_object_id(c->vm, object) > c->server->last_real_object;
    return is_new || call_fail(c, JDWP_NOT_IMPLEMENTED);
}

static void store(Call *c, Object *holder, uint64_t offset, BasicType type, const Class *wanted) {
    const Value value = take_value(c, type);
    if (c->in.overrun) call_fail(c, JDWP_INVALID_LENGTH);
    if (type == TYPE_REFERENCE && value.ref && wanted && !object_is_instance(c->vm, value.ref, wanted))
        call_fail(c, JDWP_TYPE_MISMATCH);
    if (!c->error) object_store(caller_of(c), holder, offset, type, value);
}

void jdwp_object_set_values(Call *c) {
    Object *object = take_object(c);
    if (!may_change(c, object)) return;
    for (uint32_t count = read_u4(&c->in); count > 0 && !c->error; count--) {
        const Field *field = take_field(c);
        if (field && !field_is_static(field) && object_is_instance(c->vm, object, field->owner)) {
            store(c, object, field->offset, field->type, NULL);
        } else {
            call_fail(c, JDWP_INVALID_FIELD);
        }
    }
}

void jdwp_array_set_values(Call *c) {
    Object *array = take_array(c);
    uint32_t first, count;
    if (!may_change(c, array) || !take_range(c, array, &first, &count)) return;
    const Class *cls = object_class(c->vm, array);
    for (uint64_t i = first; i < first + count && !c->error; i++)
        store(c, array, array_class_base(c->vm, cls) + (i << cls->element_shift), cls->element_type, cls->component);
}
