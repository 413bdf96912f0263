// Performing a JNI call, and checking its arguments.
#include "vm/foreign/jni.h"

#include "vm/runtime/loading.h"
#include "vm/scheduler/clock.h"

enum { ID_OF_METHOD = 1, ID_OF_FIELD = 2, ID_KINDS = 4, MEMBERS_PER_CLASS = 1 << 16 };

typedef enum { FORM_WORD, FORM_JVALUES, FORM_DOTS_3, FORM_DOTS_4, FORM_FLOAT, FORM_DOUBLE } Form;

static const struct {
    const char *name;
    JniHandler *handler;
    BasicType type;
    Form form;
} functions[] = {
#define JNI(name, handler, type, words, form, result) {#name, jni_##handler, TYPE_##type, FORM_##form},
#include "vm/host/foreign/jni_functions.def"
};

const char *jni_function_name(JniFunction function) { return functions[function].name; }

// What a critical region usually has around it runs no Java code, and writes to no other array.
static bool leaves_arrays_alone(JniFunction function) {
    return function == JNI_GetPrimitiveArrayCritical || function == JNI_ReleasePrimitiveArrayCritical ||
           function == JNI_GetArrayLength || function == JNI_ExceptionCheck;
}

uint64_t jni_perform(CFrame *frame, const CEvent *event) {
    HANDLE_SCOPE(frame->t);
    const JniFunction function = event->function;
    if (!leaves_arrays_alone(function)) criticals_keep_originals(frame->t->vm);
    const JniCall call = {frame->t,
                          frame,
                          functions[function].name,
                          function,
                          functions[function].type,
                          functions[function].form == FORM_JVALUES,
                          event->words};
    return functions[function].handler(&call);
}

void jni_refuse(const JniCall *call, const char *format, ...) {
    va_list args;
    va_start(args, format);
    OWNED_TEXT what = text_format_list(format, args);
    va_end(args);
    c_misuse(call->frame, "%s is given %s", call->subject, what);
}

void jni_refuse_object(const JniCall *call, const Object *object, const char *wanted) {
    OWNED_TEXT name = class_type_name(object_class(call->t->vm, object));
    jni_refuse(call, "an instance of %s, and needs %s", name, wanted);
}

// ---- References

Object *jni_object_or_null(const JniCall *call, JniRef ref) {
    Object *object;
    if (!ref_get(call->t, ref, &object))
        jni_refuse(call, "a reference that is stale, of another thread, or none at all");
    return object;
}

Object *jni_object(const JniCall *call, JniRef ref) {
    Object *object = jni_object_or_null(call, ref);
    if (!object) jni_refuse(call, "null");
    return object;
}

Object *jni_instance(const JniCall *call, JniRef ref, const Class *cls) {
    Object *object = jni_object(call, ref);
    if (!object_is_instance(call->t->vm, object, cls)) jni_refuse_object(call, object, class_type_name(cls));
    return object;
}

Class *jni_class(const JniCall *call, JniRef ref) {
    const Vm *vm = call->t->vm;
    Object *mirror = jni_instance(call, ref, vm->jdk.classes[CLASS_Class]);
    return mirror_class(vm, handle_get(handle_new(call->t, mirror))); // the reference may be weak
}

// Settles the usual cases without asking the loader.
static bool plainly_fits(const Class *cls, const Loader *loader, const char *type) {
    static const char object[] = "Ljava/lang/Object;";
    if (*type == '[') return class_is_array(cls) && cls->name->length == 2 && cls->name->text[1] == type[1];
    if (strncmp(type, object, strlen(object)) == 0) return true;
    const Symbol *name = cls->name;
    return strncmp(type + 1, name->text, name->length) == 0 && type[1 + name->length] == ';' &&
           (cls->loader == loader || strncmp(name->text, "java/", strlen("java/")) == 0);
}

// As for the verifier, anything fits an interface.
Handle jni_typed(const JniCall *call, JniRef ref, Loader *loader, const char *type) {
    Thread *t = call->t;
    Handle object = handle_new(t, jni_object_or_null(call, ref));
    if (!handle_get(object) || plainly_fits(object_class(t->vm, handle_get(object)), loader, type)) return object;
    const Class *wanted = class_load_type(t, loader, type);
    if (!wanted) return handle_new(t, NULL);
    if (!class_is_interface(wanted) && !object_is_instance(t->vm, handle_get(object), wanted))
        jni_refuse_object(call, handle_get(object), class_type_name(wanted));
    return object;
}

// ---- Members

static uint64_t member_id(const Class *owner, ptrdiff_t index, uint64_t kind) {
    return ((uint64_t)owner->id * MEMBERS_PER_CLASS + (uint64_t)index) * ID_KINDS + kind;
}

uint64_t jni_method_id(const Method *method) { return member_id(method->owner, method->index, ID_OF_METHOD); }
uint64_t jni_field_id(const Field *field) { return member_id(field->owner, field - field->owner->fields, ID_OF_FIELD); }

static uint32_t member_index(uint64_t id) { return (uint32_t)(id / ID_KINDS % MEMBERS_PER_CLASS); }

// The class then stays until the handler returns.
static Class *member_owner(const JniCall *call, uint64_t id, uint64_t kind) {
    const Vm *vm = call->t->vm;
    const uint64_t class_id = id / ID_KINDS / MEMBERS_PER_CLASS;
    Class *owner = id % ID_KINDS == kind && class_id < vm->class_count ? vm->classes[class_id] : NULL;
    if (!owner || owner->state == STATE_DEFINING) return NULL;
    if (!class_is_permanent(owner)) {
        if (vm->tracker) track_revival(call->t, owner->mirror);
        handle_new(call->t, owner->mirror);
    }
    return owner;
}

Method *jni_method(const JniCall *call, uint64_t id) {
    Class *owner = member_owner(call, id, ID_OF_METHOD);
    if (!owner || member_index(id) >= owner->method_count ||
        symbol_is(owner->methods[member_index(id)].name, "<clinit>"))
        jni_refuse(call, "a jmethodID that names no method");
    return &owner->methods[member_index(id)];
}

Field *jni_field(const JniCall *call, uint64_t id) {
    Class *owner = member_owner(call, id, ID_OF_FIELD);
    if (!owner || member_index(id) >= owner->field_count || !owner->fields[member_index(id)].info)
        jni_refuse(call, "a jfieldID that names no field");
    return &owner->fields[member_index(id)];
}

// ---- C's memory

static _Noreturn void refuse_pointer(const JniCall *call, uint64_t address) {
    jni_refuse(call, "%s", address ? "a pointer to memory that is not there" : "a null pointer");
}

void jni_read(const JniCall *call, uint64_t address, void *bytes, size_t size) {
    if (!host_c_read(call->t->vm->host, address, bytes, size)) refuse_pointer(call, address);
    clock_add_bytes(call->t->vm, size);
}

void jni_write(const JniCall *call, uint64_t address, const void *bytes, size_t size) {
    if (!host_c_write(call->t->vm->host, address, bytes, size)) refuse_pointer(call, address);
    clock_add_bytes(call->t->vm, size);
}

char *jni_text(const JniCall *call, uint64_t address) {
    char *text = host_c_text(call->t->vm->host, address);
    if (!text) refuse_pointer(call, address);
    return text;
}
