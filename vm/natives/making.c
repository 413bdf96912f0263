#include "vm/natives/making.h"

#include "support/containers.h"
#include "vm/runtime/jdk_lookup.h"

bool field_store_made(Thread *t, Handle holder, JdkField field, Object *made) {
    if (thread_has_exception(t)) return false;
    object_store_ref(t, handle_get(holder), t->vm->jdk.offsets[field], made);
    return true;
}

bool element_store_made(Thread *t, Handle array, int32_t index, Object *made) {
    if (thread_has_exception(t)) return false;
    array_store_ref(t, handle_get(array), index, made);
    return true;
}

Handle jdk_instance_new(Thread *t, JdkClass id) {
    Class *cls = jdk_class(t, id);
    return handle_new(t, cls ? object_new(t, cls) : NULL);
}

Handle jdk_array_new(Thread *t, JdkClass element, int32_t length) {
    Class *cls = jdk_array_class(t, element);
    return handle_new(t, cls ? array_new(t, cls, length) : NULL);
}

Object *class_array_new(Thread *t, Class *const *classes) {
    HANDLE_SCOPE(t);
    Object *array = handle_get(jdk_array_new(t, CLASS_Class, arrlen(classes)));
    if (!array) return NULL;
    for (int32_t i = 0; i < arrlen(classes); i++) array_store_ref(t, array, i, classes[i]->mirror);
    return array;
}

Object *string_array_new(Thread *t, char *const *texts) {
    HANDLE_SCOPE(t);
    Handle array = jdk_array_new(t, CLASS_String, arrlen(texts));
    if (thread_has_exception(t)) return NULL;
    for (int32_t i = 0; i < arrlen(texts); i++) {
        if (!element_store_made(t, array, i, string_new(t, texts[i]))) return NULL;
    }
    return handle_get(array);
}

Object *direct_buffer_new(Thread *t, uint64_t address, int32_t size) {
    return jdk_has_method(t->vm, METHOD_DirectByteBuffer_wrap)
               ? CONSTRUCT_JDK(t, DirectByteBuffer_wrap, pass_long((int64_t)address), pass_int(size))
               : CONSTRUCT_JDK(t, DirectByteBuffer_wrap_long, pass_long((int64_t)address), pass_long(size));
}

Object *string_of_symbol(Thread *t, const Symbol *symbol) { return symbol ? string_interned(t, symbol->text) : NULL; }

Object *bytes_of_attribute(Thread *t, Attribute attribute) {
    return attribute.bytes ? byte_array_new(t, attribute.bytes, (int32_t)attribute.length) : NULL;
}
