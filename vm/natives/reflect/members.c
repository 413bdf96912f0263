#include "vm/natives/reflect/members.h"

#include "support/containers.h"
#include "vm/natives/library.h"
#include "vm/natives/making.h"
#include "vm/runtime/initialize.h"

enum { FIELD_MODIFIERS = 0x50df, METHOD_MODIFIERS = 0x1dff }; // the flags of JVMS 4.5 and 4.6

Field *reflected_field(const Vm *vm, const Object *field) {
    const Class *owner = mirror_class(vm, JDK_REF(vm, field, ReflectField_clazz));
    return &owner->fields[JDK_VALUE(const int32_t, vm, field, ReflectField_slot)];
}

// Method and Constructor each declare these fields for themselves.
typedef struct {
    JdkClass cls;
    JdkField clazz, slot, modifiers, parameter_types, exception_types, signature, annotations, parameter_annotations;
} ExecutableFields;

#define EXECUTABLE_FIELDS(C)                                                                               \
    {                                                                                                      \
        CLASS_##C, FIELD_##C##_clazz, FIELD_##C##_slot, FIELD_##C##_modifiers, FIELD_##C##_parameterTypes, \
            FIELD_##C##_exceptionTypes, FIELD_##C##_signature, FIELD_##C##_annotations,                    \
            FIELD_##C##_parameterAnnotations                                                               \
    }
static const ExecutableFields method_fields = EXECUTABLE_FIELDS(ReflectMethod);
static const ExecutableFields constructor_fields = EXECUTABLE_FIELDS(ReflectConstructor);

Method *reflected_method(const Vm *vm, const Object *executable) {
    const bool is_method = object_class(vm, executable) == vm->jdk.classes[CLASS_ReflectMethod];
    const ExecutableFields *f = is_method ? &method_fields : &constructor_fields;
    const Class *owner = mirror_class(vm, object_load_ref(vm, executable, vm->jdk.offsets[f->clazz]));
    return &owner->methods[OBJECT_FIELD(const int32_t, executable, vm->jdk.offsets[f->slot])];
}

static Object *type_mirror(Thread *t, const Class *from, const char *descriptor) {
    return mirror_of(class_load_type(t, from->loader, descriptor));
}

Object *reflect_field_new(Thread *t, const Field *field) {
    HANDLE_SCOPE(t);
    const Vm *vm = t->vm;
    Handle result = jdk_instance_new(t, CLASS_ReflectField);
    if (thread_has_exception(t)) return NULL;
    JDK_VALUE(int32_t, vm, handle_get(result), ReflectField_slot) = (int32_t)(field - field->owner->fields);
    JDK_VALUE(int32_t, vm, handle_get(result), ReflectField_modifiers) = field->access & FIELD_MODIFIERS;
    JDK_VALUE(uint8_t, vm, handle_get(result), ReflectField_trustedFinal) = field_is_trusted_final(field);
    const bool made = STORE_MADE(t, result, ReflectField_clazz, field->owner->mirror) &&
                      STORE_MADE(t, result, ReflectField_name, string_of_symbol(t, field->name)) &&
                      STORE_MADE(t, result, ReflectField_type, type_mirror(t, field->owner, field->descriptor->text)) &&
                      STORE_MADE(t, result, ReflectField_signature, string_of_symbol(t, field->info->signature)) &&
                      STORE_MADE(t, result, ReflectField_annotations, bytes_of_attribute(t, field->info->annotations));
    return made ? handle_get(result) : NULL;
}

static Object *exception_types(Thread *t, const Method *method) {
    const ClassFile *file = method_file(method);
    const IndexList *list = &method->info->exceptions;
    Class **classes = NULL;
    for (uint16_t i = 0; i < list->count && !thread_has_exception(t); i++) {
        Class *cls = class_load(t, method->owner->loader, constant_text(file, list->items[i]));
        arrput(classes, cls);
    }
    Object *array = thread_has_exception(t) ? NULL : class_array_new(t, classes);
    arrfree(classes);
    return array;
}

static bool fill_executable(Thread *t, Handle result, const ExecutableFields *f, const Method *method) {
    const MethodInfo *info = method->info;
    const uint32_t *offsets = t->vm->jdk.offsets;
    OBJECT_FIELD(int32_t, handle_get(result), offsets[f->slot]) = method->index;
    OBJECT_FIELD(int32_t, handle_get(result), offsets[f->modifiers]) = method->access & METHOD_MODIFIERS;
    return field_store_made(t, result, f->clazz, method->owner->mirror) &&
           field_store_made(t, result, f->parameter_types,
                            class_load_parameters(t, method->owner->loader, method->descriptor->text)) &&
           field_store_made(t, result, f->exception_types, exception_types(t, method)) &&
           field_store_made(t, result, f->signature, string_of_symbol(t, info->signature)) &&
           field_store_made(t, result, f->annotations, bytes_of_attribute(t, info->annotations)) &&
           field_store_made(t, result, f->parameter_annotations, bytes_of_attribute(t, info->parameter_annotations));
}

static bool fill_method(Thread *t, Handle result, const Method *method) {
    const char *return_type = descriptor_return(method->descriptor->text);
    return STORE_MADE(t, result, ReflectMethod_name, string_of_symbol(t, method->name)) &&
           STORE_MADE(t, result, ReflectMethod_returnType, type_mirror(t, method->owner, return_type)) &&
           STORE_MADE(t, result, ReflectMethod_annotationDefault,
                      bytes_of_attribute(t, method->info->annotation_default));
}

Object *reflect_executable_new(Thread *t, const Method *method) {
    HANDLE_SCOPE(t);
    const ExecutableFields *fields = method->is_constructor ? &constructor_fields : &method_fields;
    Handle result = jdk_instance_new(t, fields->cls);
    if (thread_has_exception(t) || !fill_executable(t, result, fields, method)) return NULL;
    return method->is_constructor || fill_method(t, result, method) ? handle_get(result) : NULL;
}

// ---- A class's members

static bool is_listed(const Class *cls, JdkClass kind, uint32_t index, bool public_only) {
    const uint16_t needed = public_only ? ACC_PUBLIC : 0;
    if (kind == CLASS_ReflectField) return cls->fields[index].info && (cls->fields[index].access & needed) == needed;
    const Method *method = &cls->methods[index];
    if ((method->access & needed) != needed) return false;
    return kind == CLASS_ReflectConstructor ? method->is_constructor : method->name->text[0] != '<';
}

static Value declared_members(Thread *t, const NativeArgs *args, JdkClass kind) {
    Class *cls = arg_class(t, args, 0);
    const bool public_only = arg_bool(args, 1), of_fields = kind == CLASS_ReflectField;
    if (cls->kind == KIND_INSTANCE && !class_link(t, cls)) return value_none();
    const uint32_t total = of_fields ? cls->field_count : cls->method_count;
    int32_t count = 0;
    for (uint32_t i = 0; i < total; i++) count += is_listed(cls, kind, i, public_only);
    Handle array = jdk_array_new(t, kind, count);
    for (uint32_t i = 0, next = 0; i < total && !thread_has_exception(t); i++) {
        if (!is_listed(cls, kind, i, public_only)) continue;
        Object *made = of_fields ? reflect_field_new(t, &cls->fields[i]) : reflect_executable_new(t, &cls->methods[i]);
        element_store_made(t, array, (int32_t)next++, made);
    }
    return value_ref(handle_get(array));
}

static Value class_declared_fields(Thread *t, const NativeArgs *args) {
    return declared_members(t, args, CLASS_ReflectField);
}

static Value class_declared_methods(Thread *t, const NativeArgs *args) {
    return declared_members(t, args, CLASS_ReflectMethod);
}

static Value class_declared_constructors(Thread *t, const NativeArgs *args) {
    return declared_members(t, args, CLASS_ReflectConstructor);
}

// ---- Records

static Object *component_accessor(Thread *t, const Class *cls, const FieldInfo *info) {
    OWNED_TEXT text = text_format("()%s", info->descriptor->text);
    const Symbol *descriptor = symbol_find(t->vm->symbols, text, info->descriptor->length + 2);
    const Method *accessor = descriptor ? class_declared_method(cls, info->name, descriptor) : NULL;
    return accessor ? reflect_executable_new(t, accessor) : NULL;
}

static Object *component_new(Thread *t, const Class *cls, const FieldInfo *info) {
    HANDLE_SCOPE(t);
    Handle result = jdk_instance_new(t, CLASS_Component);
    const bool made = STORE_MADE(t, result, Component_clazz, cls->mirror) &&
                      STORE_MADE(t, result, Component_name, string_of_symbol(t, info->name)) &&
                      STORE_MADE(t, result, Component_type, type_mirror(t, cls, info->descriptor->text)) &&
                      STORE_MADE(t, result, Component_accessor, component_accessor(t, cls, info)) &&
                      STORE_MADE(t, result, Component_signature, string_of_symbol(t, info->signature)) &&
                      STORE_MADE(t, result, Component_annotations, bytes_of_attribute(t, info->annotations)) &&
                      STORE_MADE(t, result, Component_typeAnnotations, bytes_of_attribute(t, info->type_annotations));
    return made ? handle_get(result) : NULL;
}

static Value class_record_components(Thread *t, const NativeArgs *args) {
    const Class *cls = arg_class(t, args, 0);
    if (!cls->file || !cls->file->is_record) return value_none();
    Handle array = jdk_array_new(t, CLASS_Component, cls->file->component_count);
    for (uint16_t i = 0; i < cls->file->component_count && !thread_has_exception(t); i++) {
        element_store_made(t, array, i, component_new(t, cls, &cls->file->components[i]));
    }
    return value_ref(handle_get(array));
}

static Value class_has_record_attribute(Thread *t, const NativeArgs *args) {
    return value_bool(class_is_record(arg_class(t, args, 0)));
}

static const Native class_natives[] = {
    NATIVE("getDeclaredFields0", "(Z)[Ljava/lang/reflect/Field;", class_declared_fields),
    NATIVE("getDeclaredMethods0", "(Z)[Ljava/lang/reflect/Method;", class_declared_methods),
    NATIVE("getDeclaredConstructors0", "(Z)[Ljava/lang/reflect/Constructor;", class_declared_constructors),
    NATIVE("getRecordComponents0", "()[Ljava/lang/reflect/RecordComponent;", class_record_components),
    NATIVE("isRecord0", "()Z", class_has_record_attribute),
    {0},
};

const NativeClass members_family[] = {NATIVE_CLASS("java/lang/Class", class_natives), {0}};
