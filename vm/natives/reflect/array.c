// java.lang.reflect.Array.
#include "vm/natives/library.h"
#include "vm/natives/making.h"
#include "vm/natives/reflect/conversion.h"
#include "vm/runtime/boxes.h"

#include <string.h>

enum { MAX_DIMENSIONS = 255 };

// The class of the first argument. NULL with an exception pending.
static const Class *array_argument(Thread *t, const NativeArgs *args, bool must_be_primitive) {
    if (!arg_require(t, args, 0)) return NULL;
    const Class *cls = object_class(t->vm, arg_object(args, 0));
    if (!class_is_array(cls)) {
        throw_new(t, CLASS_IllegalArgumentException, "Argument is not an array");
    } else if (must_be_primitive && cls->element_type == TYPE_REFERENCE) {
        throw_new(t, CLASS_IllegalArgumentException, "Argument is not an array of primitive type");
    }
    return thread_has_exception(t) ? NULL : cls;
}

// Where the element that the second argument names lies. 0 with an exception pending.
static uint64_t element_offset(Thread *t, const NativeArgs *args, const Class *cls) {
    const int32_t index = arg_int(args, 1);
    if (index >= 0 && index < array_length(t->vm, arg_object(args, 0))) {
        return array_class_base(t->vm, cls) + ((uint64_t)index << cls->element_shift);
    }
    throw_plain(t, CLASS_ArrayIndexOutOfBoundsException);
    return 0;
}

static Value array_get_length(Thread *t, const NativeArgs *args) {
    return value_int(array_argument(t, args, false) ? array_length(t->vm, arg_object(args, 0)) : 0);
}

// Serves `get`, and each getter of a primitive.
static Value array_get(Thread *t, const NativeArgs *args) {
    const BasicType wanted = args->method->return_type;
    const Class *cls = array_argument(t, args, wanted != TYPE_REFERENCE);
    const uint64_t offset = cls ? element_offset(t, args, cls) : 0;
    if (!offset) return value_none();
    touch_variable(t->vm, arg_object(args, 0), offset, false);
    Value value = object_load(t->vm, arg_object(args, 0), offset, cls->element_type);
    if (wanted == TYPE_REFERENCE) return value_ref(box_new(t, cls->element_type, value));
    convert_widening(t, cls->element_type, wanted, &value);
    return value;
}

static bool convert_element(Thread *t, const Class *array_class, BasicType given, Value *value) {
    if (given != TYPE_REFERENCE) return convert_widening(t, given, array_class->element_type, value);
    if (array_class->element_type != TYPE_REFERENCE) {
        return convert_unboxing(t, value->ref, array_class->element_type, value);
    }
    if (!value->ref || object_is_instance(t->vm, value->ref, array_class->component)) return true;
    return throw_new(t, CLASS_IllegalArgumentException, "array element type mismatch");
}

// Serves `set`, and each setter of a primitive.
static Value array_set(Thread *t, const NativeArgs *args) {
    const BasicType given = parameter_next(parameter_next(parameter_first(args->method->descriptor->text, 0))).type;
    const Class *cls = array_argument(t, args, given != TYPE_REFERENCE);
    const uint64_t offset = cls ? element_offset(t, args, cls) : 0;
    Value value = *arg_slot(args, 2);
    if (offset && convert_element(t, cls, given, &value)) {
        touch_variable(t->vm, arg_object(args, 0), offset, true);
        object_store(t, arg_object(args, 0), offset, cls->element_type, value);
    }
    return value_none();
}

static bool check_length(Thread *t, int32_t length) {
    return length >= 0 || throw_new(t, CLASS_NegativeArraySizeException, "%d", length);
}

// The class with `dimensions` more than the first argument. NULL with an exception pending.
static Class *array_class_for(Thread *t, const NativeArgs *args, int32_t dimensions) {
    Class *cls = arg_class(t, args, 0);
    if (cls->type == TYPE_VOID || (int32_t)strspn(cls->name->text, "[") + dimensions > MAX_DIMENSIONS) {
        throw_plain(t, CLASS_IllegalArgumentException);
        return NULL;
    }
    for (int32_t i = 0; cls && i < dimensions; i++) cls = class_array_of(t, cls);
    return cls;
}

static Value array_new_array(Thread *t, const NativeArgs *args) {
    if (!arg_require(t, args, 0) || !check_length(t, arg_int(args, 1))) return value_none();
    Class *cls = array_class_for(t, args, 1);
    return value_ref(cls ? heap_new_array(t, cls, arg_int(args, 1), ALLOCATION_REFLECTION) : NULL);
}

static Object *nested_arrays_new(Thread *t, Class *cls, Handle lengths, int32_t level) {
    HANDLE_SCOPE(t);
    const int32_t length = ARRAY_ELEMENTS(int32_t, t->vm, handle_get(lengths))[level];
    if (!check_length(t, length)) return NULL;
    const bool is_innermost = level + 1 == array_length(t->vm, handle_get(lengths));
    Handle array = handle_new(t, heap_new_array(t, cls, length, ALLOCATION_REFLECTION));
    for (int32_t i = 0; !is_innermost && i < length && !thread_has_exception(t); i++) {
        element_store_made(t, array, i, nested_arrays_new(t, cls->component, lengths, level + 1));
    }
    return thread_has_exception(t) ? NULL : handle_get(array);
}

static Value array_multi_new_array(Thread *t, const NativeArgs *args) {
    if (!arg_require(t, args, 0) || !arg_require(t, args, 1)) return value_none();
    const int32_t dimensions = array_length(t->vm, arg_object(args, 1));
    if (dimensions == 0 || dimensions > MAX_DIMENSIONS) {
        throw_plain(t, CLASS_IllegalArgumentException);
        return value_none();
    }
    for (int32_t i = 0; i < dimensions; i++) {
        if (!check_length(t, ARRAY_ELEMENTS(int32_t, t->vm, arg_object(args, 1))[i])) return value_none();
    }
    Class *cls = array_class_for(t, args, dimensions);
    return value_ref(cls ? nested_arrays_new(t, cls, arg_handle(args, 1), 0) : NULL);
}

#define ACCESSORS(Type, L)                                    \
    NATIVE("get" Type, "(Ljava/lang/Object;I)" L, array_get), \
        NATIVE("set" Type, "(Ljava/lang/Object;I" L ")V", array_set)

static const Native array_natives[] = {
    NATIVE("getLength", "(Ljava/lang/Object;)I", array_get_length),
    NATIVE("newArray", "(Ljava/lang/Class;I)Ljava/lang/Object;", array_new_array),
    NATIVE("multiNewArray", "(Ljava/lang/Class;[I)Ljava/lang/Object;", array_multi_new_array),
    ACCESSORS("", "Ljava/lang/Object;"),
    ACCESSORS("Boolean", "Z"),
    ACCESSORS("Byte", "B"),
    ACCESSORS("Char", "C"),
    ACCESSORS("Short", "S"),
    ACCESSORS("Int", "I"),
    ACCESSORS("Long", "J"),
    ACCESSORS("Float", "F"),
    ACCESSORS("Double", "D"),
    {0},
};

const NativeClass array_family[] = {NATIVE_CLASS("java/lang/reflect/Array", array_natives), {0}};
