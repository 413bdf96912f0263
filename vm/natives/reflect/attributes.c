// The attributes that reflection reads on demand: signatures, annotations and the names of parameters.
#include "vm/natives/library.h"
#include "vm/natives/making.h"
#include "vm/natives/reflect/members.h"

static Value class_generic_signature(Thread *t, const NativeArgs *args) {
    const ClassFile *file = arg_class(t, args, 0)->file;
    return value_ref(file ? string_of_symbol(t, file->signature) : NULL);
}

static Value class_annotations(Thread *t, const NativeArgs *args) {
    const ClassFile *file = arg_class(t, args, 0)->file;
    return value_ref(file ? bytes_of_attribute(t, file->annotations) : NULL);
}

static Value class_type_annotations(Thread *t, const NativeArgs *args) {
    const ClassFile *file = arg_class(t, args, 0)->file;
    return value_ref(file ? bytes_of_attribute(t, file->type_annotations) : NULL);
}

static Value field_type_annotations(Thread *t, const NativeArgs *args) {
    return value_ref(bytes_of_attribute(t, reflected_field(t->vm, arg_object(args, 0))->info->type_annotations));
}

static Value executable_type_annotations(Thread *t, const NativeArgs *args) {
    return value_ref(bytes_of_attribute(t, reflected_method(t->vm, arg_object(args, 0))->info->type_annotations));
}

// An entry of MethodParameters (JVMS 4.7.24) is a name's index and flags. They follow a count of one byte.
enum { PARAMETER_SIZE = 4 };

static Object *parameter_new(Thread *t, Handle executable, const ClassFile *file, const uint8_t *entry, int32_t index) {
    HANDLE_SCOPE(t);
    const uint16_t name_index = (uint16_t)(entry[0] << 8 | entry[1]);
    if (name_index >= file->constant_count) {
        throw_new(t, CLASS_IllegalArgumentException, "Constant pool index out of bounds");
    } else if (name_index && file->tags[name_index] != CONSTANT_UTF8) {
        throw_new(t, CLASS_IllegalArgumentException, "Wrong type at constant pool index");
    }
    if (thread_has_exception(t)) return NULL;
    Handle name = handle_new(t, string_of_symbol(t, name_index ? file->constants[name_index].utf8 : NULL));
    if (thread_has_exception(t)) return NULL;
    return CONSTRUCT_JDK(t, Parameter_new, pass_ref(name), pass_int(entry[2] << 8 | entry[3]), pass_ref(executable),
                         pass_int(index));
}

static Value executable_parameters(Thread *t, const NativeArgs *args) {
    const Method *method = reflected_method(t->vm, arg_object(args, 0));
    const Attribute attribute = method->info->parameters;
    if (attribute.length == 0) return value_none();
    const int32_t count = (int32_t)(attribute.length - 1) / PARAMETER_SIZE;
    Handle array = jdk_array_new(t, CLASS_Parameter, count);
    for (int32_t i = 0; i < count && !thread_has_exception(t); i++) {
        const uint8_t *entry = attribute.bytes + 1 + i * PARAMETER_SIZE;
        element_store_made(t, array, i, parameter_new(t, arg_handle(args, 0), method_file(method), entry, i));
    }
    return value_ref(handle_get(array));
}

static const Native class_natives[] = {
    NATIVE("getGenericSignature0", "()Ljava/lang/String;", class_generic_signature),
    NATIVE("getRawAnnotations", "()[B", class_annotations),
    NATIVE("getRawTypeAnnotations", "()[B", class_type_annotations),
    {0},
};

static const Native field_natives[] = {
    NATIVE("getTypeAnnotationBytes0", "()[B", field_type_annotations),
    {0},
};

static const Native executable_natives[] = {
    NATIVE("getTypeAnnotationBytes0", "()[B", executable_type_annotations),
    NATIVE("getParameters0", "()[Ljava/lang/reflect/Parameter;", executable_parameters),
    {0},
};

const NativeClass attributes_family[] = {
    NATIVE_CLASS("java/lang/Class", class_natives),
    NATIVE_CLASS("java/lang/reflect/Field", field_natives),
    NATIVE_CLASS("java/lang/reflect/Executable", executable_natives),
    {0},
};
