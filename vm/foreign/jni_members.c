// JNI's use of fields, methods and constructors.
#include "vm/foreign/jni.h"
#include "vm/heap/heap.h"
#include "vm/heap/store.h"
#include "vm/probes/touch.h"
#include "vm/runtime/initialize.h"
#include "vm/runtime/strings.h"

static bool is_ready(Thread *t, Class *cls) { return cls->state == STATE_INITIALIZED || class_initialize(t, cls); }

// ---- Fields

static const Field *typed_field(const JniCall *call, bool is_static) {
    const Field *field = jni_field(call, call->words[1]);
    if (field->type != call->type || field_is_static(field) != is_static)
        jni_refuse(call, "the field %s%s %s.%s", field_is_static(field) ? "static " : "",
                   descriptor_type_name(field->descriptor->text), class_java_name(field->owner), field->name->text);
    return field;
}

// C knows a descriptor by the OS's number, and Java by Tenure's.
static bool is_descriptor(const Vm *vm, const Field *field) {
    return field->owner == vm->jdk.classes[CLASS_FileDescriptor] && !field_is_static(field) &&
           field->offset == vm->jdk.offsets[FIELD_FileDescriptor_fd];
}

uint64_t jni_get_field(const JniCall *call) {
    Thread *t = call->t;
    const Vm *vm = t->vm;
    const Field *field = typed_field(call, false);
    const Object *holder = jni_instance(call, call->words[0], field->owner);
    touch_variable(vm, holder, field->offset, false);
    Value value = object_load(vm, holder, field->offset, field->type);
    if (is_descriptor(vm, field)) value = value_int(host_c_descriptor(vm->host, value.i));
    if (vm->tracker && field->type == TYPE_REFERENCE && value.ref &&
        (const uint8_t *)holder + field->offset == referent_slot(vm, holder))
        track_revival(t, value.ref);
    return jni_reply(call, field->type, value);
}

uint64_t jni_get_static(const JniCall *call) {
    const Field *field = typed_field(call, true);
    if (!is_ready(call->t, field->owner)) return 0;
    touch_variable(call->t->vm, field->owner->mirror, field->offset, false);
    return jni_reply(call, field->type, object_load(call->t->vm, field->owner->mirror, field->offset, field->type));
}

// May collect, and leave an exception pending.
static Value stored_value(const JniCall *call, const Field *field) {
    const Vm *vm = call->t->vm;
    const uint64_t word = call->words[2];
    if (field->type == TYPE_REFERENCE)
        return value_ref(handle_get(jni_typed(call, word, field->owner->loader, field->descriptor->text)));
    if (is_descriptor(vm, field)) return value_int(host_c_adopt_descriptor(vm->host, (int32_t)word));
    return field->type == TYPE_BOOLEAN ? value_bool(word & 1) : value_of_word(field->type, word);
}

static void store(Thread *t, Object *holder, const Field *field, Value value) {
    if (thread_has_exception(t)) return;
    touch_variable(t->vm, holder, field->offset, true);
    object_store(t, holder, field->offset, field->type, value);
}

uint64_t jni_set_field(const JniCall *call) {
    const Field *field = typed_field(call, false);
    Handle holder = handle_new(call->t, jni_instance(call, call->words[0], field->owner));
    const Value value = stored_value(call, field);
    store(call->t, handle_get(holder), field, value);
    return 0;
}

uint64_t jni_set_static(const JniCall *call) {
    const Field *field = typed_field(call, true);
    if (!is_ready(call->t, field->owner)) return 0;
    const Value value = stored_value(call, field);
    store(call->t, field->owner->mirror, field, value);
    return 0;
}

// ---- Methods

static _Noreturn void refuse_method(const JniCall *call, const Method *method) {
    jni_refuse(call, "the method %s%s", method_is_static(method) ? "static " : "",
               method_spelling(method->owner, method->name, method->descriptor));
}

// HotSpot lets C ignore a result, ask for one that is not there, or take one narrow integer for another.
static Method *typed_method(const JniCall *call, uint64_t id, bool is_static) {
    Method *method = jni_method(call, id);
    const bool fits = call->type == TYPE_VOID || method->return_type == TYPE_VOID ||
                      basic_type_on_stack(call->type) == basic_type_on_stack(method->return_type);
    if (!fits || method_is_static(method) != is_static) refuse_method(call, method);
    return method;
}

// In a va_list, a float has become a double.
static void read_list(const JniCall *call, const char *descriptor, uint64_t list, uint64_t *words) {
    char letters[MAX_PARAMETER_SLOTS + 1];
    letters[descriptor_parameter_count(descriptor)] = '\0';
    FOR_EACH_PARAMETER(p, descriptor, 0) {
        const bool is_real = p.type == TYPE_FLOAT || p.type == TYPE_DOUBLE;
        letters[p.index] = (char)(is_real ? 'd' : basic_type_on_stack(p.type) == TYPE_INT ? 'i' : 'w');
    }
    if (!host_c_variable_arguments(call->t->vm->host, list, letters, words)) jni_refuse(call, "a va_list that is none");
    FOR_EACH_PARAMETER(p, descriptor, 0) {
        if (p.type == TYPE_FLOAT) words[p.index] = value_float((float)(Value){.bits = words[p.index]}.d).bits;
    }
}

// `address` is that of the va_list or of the jvalues. False with an exception pending.
static bool read_arguments(const JniCall *call, const Method *method, uint64_t address, Argument *arguments) {
    const char *descriptor = method->descriptor->text;
    if (descriptor[1] == ')') return true;
    uint64_t words[MAX_PARAMETER_SLOTS];
    if (call->has_jvalues) {
        jni_read(call, address, words, descriptor_parameter_count(descriptor) * sizeof *words);
    } else {
        read_list(call, descriptor, address, words);
    }
    FOR_EACH_PARAMETER(p, descriptor, 0) {
        arguments[p.index] = p.type == TYPE_REFERENCE
                                 ? pass_ref(jni_typed(call, words[p.index], method->owner->loader, p.text))
                                 : (Argument){.value = value_of_word(p.type, words[p.index])};
        if (thread_has_exception(call->t)) return false;
    }
    return true;
}

typedef Value Caller(Thread *t, Method *method, const Argument *arguments);

// The receiver's slot is NULL for a static method.
static uint64_t invoke(const JniCall *call, Caller *caller, Method *method, Handle receiver, uint64_t address) {
    Argument arguments[1 + MAX_PARAMETER_SLOTS];
    arguments[0] = pass_ref(receiver);
    if (!read_arguments(call, method, address, arguments + 1)) return 0;
    const Value result = caller(call->t, method, receiver.slot ? arguments : arguments + 1);
    if (thread_has_exception(call->t) || call->type == TYPE_VOID || method->return_type == TYPE_VOID) return 0;
    return jni_reply(call, call->type, result);
}

static uint64_t invoke_on_receiver(const JniCall *call, bool is_virtual, uint64_t id, uint64_t address) {
    Method *method = typed_method(call, id, false);
    if (!jni_object_or_null(call, call->words[0])) return throw_plain(call->t, CLASS_NullPointerException);
    Handle receiver = handle_new(call->t, jni_instance(call, call->words[0], method->owner));
    const bool is_exact = !is_virtual || method->is_constructor || method->access & ACC_PRIVATE;
    return invoke(call, is_exact ? call_method : call_virtual, method, receiver, address);
}

uint64_t jni_call_virtual(const JniCall *call) {
    return invoke_on_receiver(call, true, call->words[1], call->words[2]);
}

uint64_t jni_call_nonvirtual(const JniCall *call) {
    return invoke_on_receiver(call, false, call->words[2], call->words[3]);
}

uint64_t jni_call_static(const JniCall *call) {
    Method *method = typed_method(call, call->words[1], true);
    return is_ready(call->t, method->owner) ? invoke(call, call_method, method, (Handle){0}, call->words[2]) : 0;
}

// ---- Making objects

// It holds NULL if an exception is pending.
static Handle allocate(Thread *t, Class *cls) {
    if (cls->kind == KIND_INSTANCE && !(cls->access & (ACC_ABSTRACT | ACC_INTERFACE)) && !cls->is_mirror_class)
        return handle_new(t, is_ready(t, cls) ? heap_new_instance(t, cls, ALLOCATION_REFLECTION) : NULL);
    OWNED_TEXT name = class_java_name(cls);
    throw_new(t, cls->is_mirror_class ? CLASS_IllegalAccessException : CLASS_InstantiationException, "%s", name);
    return handle_new(t, NULL);
}

uint64_t jni_alloc_object(const JniCall *call) {
    return jni_local(call, handle_get(allocate(call->t, jni_class(call, call->words[0]))));
}

uint64_t jni_new_object(const JniCall *call) {
    Class *cls = jni_class(call, call->words[0]);
    Method *constructor = jni_method(call, call->words[1]);
    Handle object = allocate(call->t, cls);
    if (!handle_get(object)) return 0;
    if (!constructor->is_constructor || !class_is_subtype(cls, constructor->owner)) refuse_method(call, constructor);
    invoke(call, call_method, constructor, object, call->words[2]);
    return thread_has_exception(call->t) ? 0 : jni_local(call, handle_get(object));
}

static Method *own_constructor(Thread *t, const Class *cls, const char *descriptor) {
    for (Method *method = cls->methods; method < cls->methods + cls->method_count; method++)
        if (method->is_constructor && symbol_is(method->descriptor, descriptor)) return method;
    OWNED_TEXT name = class_java_name(cls);
    throw_new(t, CLASS_NoSuchMethodError, "%s.<init>%s", name, descriptor);
    return NULL;
}

uint64_t jni_throw_new(const JniCall *call) {
    Thread *t = call->t;
    Class *cls = jni_class(call, call->words[0]);
    if (!class_is_subtype(cls, t->vm->jdk.classes[CLASS_Throwable]))
        jni_refuse(call, "the class %s, which is no Throwable", class_type_name(cls));
    OWNED_TEXT text = call->words[1] ? jni_text(call, call->words[1]) : NULL;
    Method *constructor = own_constructor(t, cls, text ? "(Ljava/lang/String;)V" : "()V");
    if (!constructor) return JNI_FAILED;
    Handle message = handle_new(t, text ? string_new(t, text) : NULL);
    if (thread_has_exception(t)) return JNI_FAILED;
    Handle exception = allocate(t, cls);
    if (handle_get(exception)) call_method(t, constructor, (Argument[]){pass_ref(exception), pass_ref(message)});
    if (thread_has_exception(t)) return JNI_FAILED;
    t->exception = handle_get(exception);
    return JNI_OK;
}
