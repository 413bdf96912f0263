// Reading objects, and writing their primitives. References are stored through vm/heap/store.h. Nothing here collects.
#pragma once

#include "support/memory.h"
#include "vm/model/mark_word.h"
#include "vm/model/vm.h"

// The field of C type `Type` at a byte offset, as an lvalue.
#define OBJECT_FIELD(Type, object, offset) (*(Type *)((uint8_t *)(object) + (offset)))
// A primitive field listed in jdk_names.def, as an lvalue: `JDK_VALUE(int32_t, vm, thread, Thread_priority) = 5`.
#define JDK_VALUE(Type, vm, object, field) OBJECT_FIELD(Type, object, (vm)->jdk.offsets[FIELD_##field])
// Whether the release has a field that is listed there. Its class is loaded.
#define JDK_HAS(vm, field) ((vm)->jdk.offsets[FIELD_##field] != 0)
// A reference field listed there.
#define JDK_REF(vm, object, field) object_load_ref(vm, object, (vm)->jdk.offsets[FIELD_##field])
// The first element of a primitive array. `Type` is as wide as its elements, or both are narrower than a long.
#define ARRAY_ELEMENTS(Type, vm, array) ((Type *)((uint8_t *)(array) + array_base(&(vm)->layout, sizeof(Type))))

static inline bool has_compact_headers(const Layout *layout) { return layout->header_size == sizeof(uint64_t); }

// The offset of the first element, for elements of this size.
static inline uint32_t array_base(const Layout *layout, size_t element_size) {
    return layout->byte_array_base + (element_size == sizeof(int64_t) ? layout->byte_array_base % sizeof(int64_t) : 0);
}

static inline uint32_t array_class_base(const Vm *vm, const Class *array_class) {
    return array_base(&vm->layout, (size_t)1 << array_class->element_shift);
}

// What every new mark word of the object has to keep.
static inline uint64_t object_class_bits(const Layout *layout, const Object *object) {
    return has_compact_headers(layout) ? object->mark & MARK_CLASS_BITS : 0;
}

// An index into Vm.classes.
static inline uint32_t object_class_id(const Layout *layout, const Object *object) {
    return __builtin_expect(has_compact_headers(layout), false) ? (uint32_t)(object->mark >> MARK_CLASS_SHIFT)
                                                                : object->class_word;
}

static inline Object *reference_load(const Layout *layout, const uint8_t *slot) {
    uint64_t offset = layout->compressed_references ? (uint64_t) * (const uint32_t *)slot << COMPRESSED_SHIFT
                                                    : *(const uint64_t *)slot;
    return offset ? (Object *)heap_address(layout, offset) : NULL;
}

// Neither marks a card nor tells the tracker: for the collector and for store.h.
static inline void reference_write(const Layout *layout, uint8_t *slot, const Object *value) {
    uint64_t offset = value ? heap_offset(layout, value) : 0;
    if (layout->compressed_references) {
        *(uint32_t *)slot = (uint32_t)(offset >> COMPRESSED_SHIFT);
    } else {
        *(uint64_t *)slot = offset;
    }
}

static inline Class *object_class(const Vm *vm, const Object *object) {
    return vm->classes[object_class_id(&vm->layout, object)];
}

// False for NULL.
static inline bool object_is_instance(const Vm *vm, const Object *object, const Class *cls) {
    return object && cls && class_is_subtype(object_class(vm, object), cls);
}

static inline Object *object_load_ref(const Vm *vm, const Object *holder, uint64_t offset) {
    return reference_load(&vm->layout, (const uint8_t *)holder + offset);
}

static inline int32_t array_length(const Vm *vm, const Object *array) {
    return OBJECT_FIELD(const int32_t, array, vm->layout.header_size);
}

static inline uint64_t array_ref_offset(const Vm *vm, int32_t index) {
    return array_base(&vm->layout, vm->layout.reference_size) + (uint64_t)index * vm->layout.reference_size;
}

static inline Object *array_load_ref(const Vm *vm, const Object *array, int32_t index) {
    return object_load_ref(vm, array, array_ref_offset(vm, index));
}

static inline uint64_t array_size(const Vm *vm, const Class *array_class, int32_t length) {
    return align_up(vm->layout.byte_array_base + ((uint64_t)length << array_class->element_shift), OBJECT_ALIGNMENT);
}

// The class that a java.lang.Class stands for. Its static references lie together, at the mirror's instance_size.
static inline Class *mirror_class(const Vm *vm, const Object *mirror) {
    return vm->classes[JDK_VALUE(const int64_t, vm, mirror, Class_class_id)];
}

static inline uint64_t object_size(const Vm *vm, const Object *object) {
    const Class *cls = object_class(vm, object);
    if (class_is_array(cls)) return array_size(vm, cls, array_length(vm, object));
    return cls->is_mirror_class ? JDK_VALUE(const uint32_t, vm, object, Class_size) : cls->instance_size;
}

// A field or element of any type, widened as on the operand stack.
Value object_load(const Vm *vm, const Object *holder, uint64_t offset, BasicType type);
void object_store_primitive(Object *holder, uint64_t offset, BasicType type, Value value);
