// JNI's arrays. C gets copies of their elements, never a pointer into the heap.
#include "vm/foreign/jni.h"
#include "vm/heap/heap.h"
#include "vm/heap/store.h"
#include "vm/probes/touch.h"
#include "vm/runtime/loading.h"

#include <inttypes.h>

static Object *any_array(const JniCall *call, JniRef ref) {
    Object *array = jni_object(call, ref);
    if (!class_is_array(object_class(call->t->vm, array))) jni_refuse_object(call, array, "an array");
    return array;
}

Object *jni_primitive_array(const JniCall *call, JniRef ref) {
    const Vm *vm = call->t->vm;
    if (call->type != TYPE_VOID) return jni_instance(call, ref, vm->primitive_arrays[call->type]);
    Object *array = any_array(call, ref);
    if (object_class(vm, array)->element_type == TYPE_REFERENCE)
        jni_refuse_object(call, array, "an array of primitives");
    return array;
}

uint64_t jni_get_array_length(const JniCall *call) {
    return (uint64_t)array_length(call->t->vm, any_array(call, call->words[0]));
}

// NULL with an exception pending.
static Object *make_array(Thread *t, Class *cls, int32_t length) {
    if (length >= 0) return heap_new_array(t, cls, length, ALLOCATION_REFLECTION);
    throw_new(t, CLASS_NegativeArraySizeException, "%d", length);
    return NULL;
}

// ---- Of references

uint64_t jni_new_object_array(const JniCall *call) {
    Thread *t = call->t;
    Class *component = jni_class(call, call->words[1]);
    if (component->kind == KIND_PRIMITIVE) jni_refuse(call, "the class %s", component->name->text);
    Handle first = handle_new(t, jni_object_or_null(call, call->words[2]));
    if (handle_get(first)) jni_instance(call, call->words[2], component);
    Class *cls = class_array_of(t, component);
    Object *array = cls ? make_array(t, cls, jni_int(call, 0)) : NULL;
    for (int32_t i = 0; array && handle_get(first) && i < jni_int(call, 0); i++)
        array_store_ref(t, array, i, handle_get(first));
    return jni_local(call, array);
}

// NULL with an exception pending.
static Object *indexed_array(const JniCall *call) {
    const Vm *vm = call->t->vm;
    Object *array = jni_instance(call, call->words[0], vm->primitive_arrays[TYPE_REFERENCE]);
    const int32_t index = jni_int(call, 1), length = array_length(vm, array);
    if (index >= 0 && index < length) return array;
    throw_new(call->t, CLASS_ArrayIndexOutOfBoundsException, "Index %d out of bounds for length %d", index, length);
    return NULL;
}

uint64_t jni_get_element(const JniCall *call) {
    const Object *array = indexed_array(call);
    if (array) touch_elements(call->t->vm, array, jni_int(call, 1), 1, false);
    return array ? jni_local(call, array_load_ref(call->t->vm, array, jni_int(call, 1))) : 0;
}

uint64_t jni_set_element(const JniCall *call) {
    Thread *t = call->t;
    Object *array = indexed_array(call);
    if (!array) return 0;
    Object *value = jni_object_or_null(call, call->words[2]);
    const Class *component = object_class(t->vm, array)->component;
    if (value && !object_is_instance(t->vm, value, component)) {
        OWNED_TEXT given = class_java_name(object_class(t->vm, value));
        OWNED_TEXT wanted = class_type_name(component);
        const int bottom = (int)strcspn(wanted, "[");
        return throw_new(t, CLASS_ArrayStoreException, "type mismatch: can not store %s to %.*s[%d]%s", given, bottom,
                         wanted, jni_int(call, 1), wanted + bottom);
    }
    touch_elements(t->vm, array, jni_int(call, 1), 1, true);
    array_store_ref(t, array, jni_int(call, 1), value);
    return 0;
}

// ---- Of primitives

uint64_t jni_new_array(const JniCall *call) {
    return jni_local(call, make_array(call->t, call->t->vm->primitive_arrays[call->type], jni_int(call, 0)));
}

// Returns NULL with an exception pending.
static uint8_t *find_region(const JniCall *call, size_t *size, bool writes) {
    const Vm *vm = call->t->vm;
    Object *array = jni_primitive_array(call, call->words[0]);
    const int32_t start = jni_int(call, 1), count = jni_int(call, 2), length = array_length(vm, array);
    if (count < 0) {
        throw_new(call->t, CLASS_ArrayIndexOutOfBoundsException, "Length %d is negative", count);
    } else if (start < 0 || start > length - count) {
        throw_new(call->t, CLASS_ArrayIndexOutOfBoundsException,
                  "Array region %d..%" PRId64 " out of bounds for length %d", start, (int64_t)start + count, length);
    } else {
        const size_t element = basic_type_size(call->type);
        *size = (size_t)count * element;
        touch_elements(vm, array, start, count, writes);
        return (uint8_t *)array + array_base(&vm->layout, element) + (size_t)start * element;
    }
    return NULL;
}

uint64_t jni_get_region(const JniCall *call) {
    size_t size;
    const uint8_t *region = find_region(call, &size, false);
    if (region) jni_write(call, call->words[3], region, size);
    return 0;
}

uint64_t jni_set_region(const JniCall *call) {
    size_t size;
    uint8_t *region = find_region(call, &size, true);
    if (region) jni_read(call, call->words[3], region, size);
    return 0;
}
