// System.arraycopy, with HotSpot's messages.
#include "vm/natives/library.h"
#include "vm/natives/native.h"

#include <string.h>

typedef struct {
    Object *from, *to;
    int32_t from_index, to_index, count;
} Copy;

static inline Copy copy_of(const Value *args) {
    return (Copy){args[0].ref, args[2].ref, args[1].i, args[3].i, args[4].i};
}

static inline bool range_fits(const Vm *vm, const Object *array, int32_t index, int32_t count) {
    return (index | count) >= 0 && count <= array_length(vm, array) - index;
}

static inline void touch_copy(const Vm *vm, const Copy *c, int32_t count) {
    touch_elements(vm, c->from, c->from_index, count, false);
    touch_elements(vm, c->to, c->to_index, count, true);
}

// Copies if nothing can go wrong and no element needs a check.
static bool arraycopy_unchecked(Thread *t, const Value *args, Value *result IGNORED) {
    const Vm *vm = t->vm;
    const Copy c = copy_of(args);
    if (!c.from || !c.to) return false;
    const Class *from = object_class(vm, c.from), *to = object_class(vm, c.to);
    if (!class_is_array(to) || (from != to && !class_is_subtype(from, to))) return false;
    if (!range_fits(vm, c.from, c.from_index, c.count) || !range_fits(vm, c.to, c.to_index, c.count)) return false;
    clock_add_bytes(t->vm, (uint64_t)c.count << to->element_shift);
    touch_copy(vm, &c, c.count);
    if (to->element_type == TYPE_REFERENCE) {
        array_copy_refs(t, c.from, c.from_index, c.to, c.to_index, c.count);
    } else {
        const uint8_t shift = to->element_shift;
        const uint32_t base = array_base(&vm->layout, (size_t)1 << shift);
        memmove((uint8_t *)c.to + base + ((size_t)c.to_index << shift),
                (const uint8_t *)c.from + base + ((size_t)c.from_index << shift), (size_t)c.count << shift);
    }
    return true;
}

static const char *element_word(const Class *array_class) {
    return array_class->element_type == TYPE_REFERENCE ? "object array" : basic_type_name(array_class->element_type);
}

static bool check_is_array(Thread *t, const Class *cls, const char *side) {
    if (class_is_array(cls)) return true;
    OWNED_TEXT name = class_java_name(cls);
    return throw_new(t, CLASS_ArrayStoreException, "arraycopy: %s type %s is not an array", side, name);
}

static bool throw_type_mismatch(Thread *t, const char *from, const char *to) {
    return throw_new(t, CLASS_ArrayStoreException, "arraycopy: type mismatch: can not copy %s[] into %s[]", from, to);
}

static bool check_types(Thread *t, const Copy *c) {
    if (!c->from || !c->to) return throw_plain(t, CLASS_NullPointerException);
    const Class *from = object_class(t->vm, c->from), *to = object_class(t->vm, c->to);
    if (!check_is_array(t, from, "source") || !check_is_array(t, to, "destination")) return false;
    return from->element_type == to->element_type || throw_type_mismatch(t, element_word(from), element_word(to));
}

static bool throw_out_of_bounds(Thread *t, const char *side, int64_t index, const Object *array) {
    return throw_new(t, CLASS_ArrayIndexOutOfBoundsException, "arraycopy: %s index %lld out of bounds for %s[%d]", side,
                     (long long)index, element_word(object_class(t->vm, array)), array_length(t->vm, array));
}

static bool check_ranges(Thread *t, const Copy *c) {
    if (c->from_index < 0) return throw_out_of_bounds(t, "source", c->from_index, c->from);
    if (c->to_index < 0) return throw_out_of_bounds(t, "destination", c->to_index, c->to);
    if (c->count < 0) {
        return throw_new(t, CLASS_ArrayIndexOutOfBoundsException, "arraycopy: length %d is negative", c->count);
    }
    const int64_t from_end = (int64_t)c->from_index + c->count, to_end = (int64_t)c->to_index + c->count;
    if (from_end > array_length(t->vm, c->from)) return throw_out_of_bounds(t, "last source", from_end, c->from);
    if (to_end > array_length(t->vm, c->to)) return throw_out_of_bounds(t, "last destination", to_end, c->to);
    return true;
}

static bool throw_bad_element(Thread *t, const Class *from, const Class *to) {
    OWNED_TEXT from_name = class_java_name(from);
    OWNED_TEXT to_name = class_java_name(to);
    if (!class_is_subtype(to, from)) return throw_type_mismatch(t, from_name, to_name);
    return throw_new(t, CLASS_ArrayStoreException,
                     "arraycopy: element type mismatch: can not cast one of the elements of %s[] to the type of the "
                     "destination array, %s",
                     from_name, to_name);
}

// Copies the elements before the first one that does not fit.
static bool copy_checking_elements(Thread *t, const Copy *c) {
    const Vm *vm = t->vm;
    const Class *bound = object_class(vm, c->to)->component;
    int32_t fitting = 0;
    for (; fitting < c->count; fitting++) {
        const Object *element = array_load_ref(vm, c->from, c->from_index + fitting);
        if (element && !object_is_instance(vm, element, bound)) break;
    }
    clock_add_bytes(t->vm, (uint64_t)fitting * sizeof(Object *));
    touch_copy(vm, c, fitting);
    array_copy_refs(t, c->from, c->from_index, c->to, c->to_index, fitting);
    return fitting == c->count || throw_bad_element(t, object_class(vm, c->from)->component, bound);
}

static Value system_arraycopy(Thread *t, const NativeArgs *args) {
    const Copy c = copy_of(args->slots);
    if (arraycopy_unchecked(t, args->slots, NULL)) return value_none();
    if (check_types(t, &c) && check_ranges(t, &c)) copy_checking_elements(t, &c);
    return value_none();
}

static const Native system_natives[] = {
    NATIVE("arraycopy", "(Ljava/lang/Object;ILjava/lang/Object;II)V", system_arraycopy,
           .intrinsic = arraycopy_unchecked),
    {0},
};

const NativeClass array_copy_family[] = {NATIVE_CLASS("java/lang/System", system_natives), {0}};
