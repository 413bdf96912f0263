// JNI's classes, and finding their members.
#include "vm/foreign/jni.h"
#include "vm/runtime/define.h"
#include "vm/runtime/dispatch.h"
#include "vm/runtime/initialize.h"
#include "vm/runtime/loaders.h"
#include "vm/runtime/loading.h"

static JniRef class_reference(const JniCall *call, const Class *cls) {
    return jni_local(call, cls ? cls->mirror : NULL);
}

// NULL if nothing that is loaded has that name.
static const Symbol *known_symbol(const Vm *vm, const char *text) {
    return symbol_find(vm->symbols, text, strlen(text));
}

// ---- Classes

static Loader *searched_loader(const JniCall *call) {
    Thread *t = call->t;
    if (call->frame->loader) return call->frame->loader;
    Object *system = call_jdk(t, METHOD_ClassLoader_getSystemClassLoader, (ArgumentList){0}).ref;
    return thread_has_exception(t) ? NULL : loader_of(t, system);
}

uint64_t jni_find_class(const JniCall *call) {
    Thread *t = call->t;
    if (!call->words[0]) return throw_new(t, CLASS_NoClassDefFoundError, "No class name given");
    OWNED_TEXT text = jni_text(call, call->words[0]);
    size_t length = strlen(text);
    const bool is_descriptor = length > 2 && text[0] == 'L' && text[length - 1] == ';'; // which HotSpot lets pass
    const char *start = text + is_descriptor;
    length -= is_descriptor ? 2 : 0;
    if (length > UINT16_MAX || !class_name_is_valid(start, length))
        return throw_new(t, CLASS_NoClassDefFoundError, "%s", text);
    Loader *loader = searched_loader(call);
    if (!loader) return 0;
    const Symbol *name = symbol_intern(t->vm->symbols, start, length);
    Class *cls = class_load(t, loader, name);
    symbol_release(t->vm->symbols, name);
    return cls && class_initialize(t, cls) ? class_reference(call, cls) : 0;
}

uint64_t jni_define_class(const JniCall *call) {
    Thread *t = call->t;
    Vm *vm = t->vm;
    Handle loader = handle_new(t, jni_object_or_null(call, call->words[1]));
    if (handle_get(loader)) jni_instance(call, call->words[1], vm->jdk.classes[CLASS_ClassLoader]);
    if (jni_int(call, 3) < 0) jni_refuse(call, "a negative length");
    OWNED_TEXT name = call->words[0] ? jni_text(call, call->words[0]) : NULL;
    const size_t size = (size_t)jni_int(call, 3);
    uint8_t *bytes = memory_alloc(size);
    jni_read(call, call->words[2], bytes, size);
    const ClassDefinition definition = {.loader = loader_of(t, handle_get(loader)),
                                        .name = name ? symbol_of(vm->symbols, name) : NULL,
                                        .bytes = bytes,
                                        .size = size};
    const Class *cls = class_define(t, &definition);
    if (definition.name) symbol_release(vm->symbols, definition.name);
    free(bytes);
    return class_reference(call, cls);
}

uint64_t jni_get_superclass(const JniCall *call) {
    const Class *cls = jni_class(call, call->words[0]);
    return class_is_interface(cls) ? 0 : class_reference(call, cls->super);
}

uint64_t jni_is_assignable_from(const JniCall *call) {
    const Class *cls = jni_class(call, call->words[0]), *target = jni_class(call, call->words[1]);
    return cls->kind == KIND_PRIMITIVE || target->kind == KIND_PRIMITIVE ? cls == target
                                                                         : class_is_subtype(cls, target);
}

uint64_t jni_get_object_class(const JniCall *call) {
    return class_reference(call, object_class(call->t->vm, jni_object(call, call->words[0])));
}

uint64_t jni_is_instance_of(const JniCall *call) {
    const Object *object = jni_object_or_null(call, call->words[0]);
    if (!object) return true;
    const Class *cls = jni_class(call, call->words[1]);
    return cls->kind != KIND_PRIMITIVE && object_is_instance(call->t->vm, object, cls);
}

uint64_t jni_get_module(const JniCall *call) {
    Thread *t = call->t;
    const Object *mirror = jni_object_or_null(call, call->words[0]);
    if (!mirror) return throw_new(t, CLASS_NullPointerException, "class is null");
    if (!object_class(t->vm, mirror)->is_mirror_class)
        return throw_new(t, CLASS_IllegalArgumentException, "Invalid class");
    return jni_local(call, JDK_REF(t->vm, mirror, Class_module));
}

// ---- Members

static Method *find_method(const Class *cls, const Symbol *name, const Symbol *descriptor) {
    if (cls->kind == KIND_PRIMITIVE || symbol_is(name, "<clinit>")) return NULL;
    return symbol_is(name, "<init>") ? class_declared_method(cls, name, descriptor)
                                     : method_lookup(cls, name, descriptor);
}

uint64_t jni_get_method_id(const JniCall *call) {
    Thread *t = call->t;
    const bool is_static = call->function == JNI_GetStaticMethodID;
    Class *cls = jni_class(call, call->words[0]);
    OWNED_TEXT name_text = call->words[1] ? jni_text(call, call->words[1]) : text_copy("<init>");
    OWNED_TEXT descriptor_text = jni_text(call, call->words[2]);
    if (!class_initialize(t, cls)) return 0;
    const Symbol *name = known_symbol(t->vm, name_text), *descriptor = known_symbol(t->vm, descriptor_text);
    if (!name || !descriptor) return throw_new(t, CLASS_NoSuchMethodError, "%s", name_text);
    const Method *method = find_method(cls, name, descriptor);
    if (method && method_is_static(method) == is_static) return jni_method_id(method);
    return throw_new(t, CLASS_NoSuchMethodError, "%sL%s;.%s%s", is_static ? "static " : "", cls->name->text, name_text,
                     descriptor_text);
}

uint64_t jni_get_field_id(const JniCall *call) {
    Thread *t = call->t;
    const bool is_static = call->function == JNI_GetStaticFieldID;
    Class *cls = jni_class(call, call->words[0]);
    OWNED_TEXT name_text = jni_text(call, call->words[1]);
    OWNED_TEXT descriptor_text = jni_text(call, call->words[2]);
    if (!class_initialize(t, cls)) return 0;
    const Symbol *name = known_symbol(t->vm, name_text), *descriptor = known_symbol(t->vm, descriptor_text);
    const Field *field = name && descriptor ? field_lookup(cls, name, descriptor) : NULL;
    if (field && field->info && field_is_static(field) == is_static) return jni_field_id(field);
    if (is_static) return throw_new(t, CLASS_NoSuchFieldError, "%s", name_text);
    OWNED_TEXT owner = class_java_name(cls);
    return throw_new(t, CLASS_NoSuchFieldError, "%s.%s %s", owner, name_text, descriptor_text);
}

// ---- Reflection

// Reflection's `slot` is a member's index. C may have made the object itself, with neither set.
static const Class *reflected_owner(const JniCall *call, const Object *member, JdkField clazz, JdkField slot,
                                    uint32_t *index) {
    const Vm *vm = call->t->vm;
    const Object *mirror = object_load_ref(vm, member, vm->jdk.offsets[clazz]);
    if (!mirror) jni_refuse(call, "a member of no class");
    *index = OBJECT_FIELD(const uint32_t, member, vm->jdk.offsets[slot]);
    return mirror_class(vm, mirror);
}

uint64_t jni_from_reflected_method(const JniCall *call) {
    const Vm *vm = call->t->vm;
    const Object *member = jni_object(call, call->words[0]);
    const bool is_method = object_is_instance(vm, member, vm->jdk.classes[CLASS_ReflectMethod]);
    if (!is_method && !object_is_instance(vm, member, vm->jdk.classes[CLASS_ReflectConstructor]))
        jni_refuse_object(call, member, "a Method or a Constructor");
    uint32_t index;
    const Class *owner =
        is_method
            ? reflected_owner(call, member, FIELD_ReflectMethod_clazz, FIELD_ReflectMethod_slot, &index)
            : reflected_owner(call, member, FIELD_ReflectConstructor_clazz, FIELD_ReflectConstructor_slot, &index);
    if (index >= owner->method_count) jni_refuse(call, "a member that its class lacks");
    return jni_method_id(&owner->methods[index]);
}

uint64_t jni_from_reflected_field(const JniCall *call) {
    const Vm *vm = call->t->vm;
    const Object *member = jni_object(call, call->words[0]);
    if (!object_is_instance(vm, member, vm->jdk.classes[CLASS_ReflectField]))
        jni_refuse_object(call, member, "a Field");
    uint32_t index;
    const Class *owner = reflected_owner(call, member, FIELD_ReflectField_clazz, FIELD_ReflectField_slot, &index);
    if (index >= owner->field_count) jni_refuse(call, "a member that its class lacks");
    return jni_field_id(&owner->fields[index]);
}

uint64_t jni_to_reflected_method(const JniCall *call) {
    const Method *method = jni_method(call, call->words[1]);
    if (!class_link(call->t, method->owner)) return 0;
    return jni_local(call, call->t->vm->foreign->upcalls->reflect_executable(call->t, method));
}

uint64_t jni_to_reflected_field(const JniCall *call) {
    const Field *field = jni_field(call, call->words[1]);
    if (!class_link(call->t, field->owner)) return 0;
    return jni_local(call, call->t->vm->foreign->upcalls->reflect_field(call->t, field));
}

// ---- Registering natives

static bool refuse_registration(Thread *t, const Class *cls, const char *name, const char *descriptor,
                                const char *why) {
    if (!descriptor_is_valid_method(descriptor, strlen(descriptor)))
        return throw_new(t, CLASS_NoSuchMethodError, "Method '%s%s' %s", name, descriptor, why);
    SymbolTable *symbols = t->vm->symbols;
    const Symbol *name_symbol = symbol_of(symbols, name), *descriptor_symbol = symbol_of(symbols, descriptor);
    OWNED_TEXT spelling = method_spelling(cls, name_symbol, descriptor_symbol);
    symbol_release(symbols, name_symbol);
    symbol_release(symbols, descriptor_symbol);
    return throw_new(t, CLASS_NoSuchMethodError, "Method '%s' %s", spelling, why);
}

// An agent may have renamed the native, and left a wrapper in its place.
static Method *unwrapped(const Vm *vm, Method *method) {
    const Class *cls = method->owner;
    for (Method *other = cls->methods; other < cls->methods + cls->method_count; other++)
        if (method_is_native(other) && binding_wrapper(vm, other) == method) return other;
    return method;
}

static bool register_native(const JniCall *call, const Class *cls, uint64_t address) {
    Thread *t = call->t;
    struct {
        uint64_t name, descriptor, function;
    } entry;
    jni_read(call, address, &entry, sizeof entry);
    OWNED_TEXT name_text = jni_text(call, entry.name);
    OWNED_TEXT descriptor_text = jni_text(call, entry.descriptor);
    const Symbol *name = known_symbol(t->vm, name_text), *descriptor = known_symbol(t->vm, descriptor_text);
    Method *method = name && descriptor ? method_lookup_in_classes(cls, name, descriptor) : NULL;
    if (method && !method_is_native(method)) method = unwrapped(t->vm, method);
    if (!method || !method_is_native(method))
        return refuse_registration(t, cls, name_text, descriptor_text,
                                   method ? "is not declared as native" : "name or signature does not match");
    native_link(t->vm, method, entry.function);
    return true;
}

uint64_t jni_register_natives(const JniCall *call) {
    const Class *cls = jni_class(call, call->words[0]);
    for (int32_t i = 0; i < jni_int(call, 2); i++)
        if (!register_native(call, cls, call->words[1] + (uint64_t)i * 3 * sizeof(uint64_t))) return JNI_FAILED;
    return JNI_OK;
}

uint64_t jni_unregister_natives(const JniCall *call) {
    const Class *cls = jni_class(call, call->words[0]);
    for (uint32_t i = 0; i < cls->method_count; i++)
        if (cls->methods[i].native_link) native_link(call->t->vm, &cls->methods[i], 0);
    return JNI_OK;
}
