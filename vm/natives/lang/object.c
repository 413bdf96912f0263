// Object, String, and the bits of floating-point numbers.
#include "vm/natives/library.h"
#include "vm/natives/native.h"
#include "vm/threads/monitor.h"

static bool object_get_class(Thread *t, const Value *args, Value *result) {
    *result = value_ref(object_class(t->vm, args[0].ref)->mirror);
    return true;
}

static bool identity_hash_code(Thread *t, const Value *args, Value *result) {
    *result = value_int(args[0].ref ? object_identity_hash(t, args[0].ref) : 0);
    return true;
}

static bool can_be_cloned(const Vm *vm, const Class *cls) {
    if (class_is_array(cls)) return true;
    return cls->strength == STRENGTH_NONE && class_is_subtype(cls, vm->jdk.classes[CLASS_Cloneable]);
}

static void touch_clone(const Vm *vm, const Object *original, const Object *copy) {
    touch_read(vm, original, original, object_size(vm, original));
    touch_written(vm, copy, copy, object_size(vm, copy));
}

static Value object_clone(Thread *t, const NativeArgs *args) {
    const Class *cls = object_class(t->vm, arg_object(args, 0));
    if (!can_be_cloned(t->vm, cls)) {
        OWNED_TEXT name = class_java_name(cls);
        throw_new(t, CLASS_CloneNotSupportedException, "%s", name);
        return value_none();
    }
    Object *copy = heap_clone(t, arg_handle(args, 0));
    if (copy) touch_clone(t->vm, arg_object(args, 0), copy);
    if (!copy || !cls->has_finalizer) return value_ref(copy);
    Handle finalizable = handle_new(t, copy);
    CALL_JDK(t, Finalizer_register, pass_ref(finalizable));
    return value_ref(handle_get(finalizable));
}

static Value string_intern(Thread *t, const NativeArgs *args) {
    return value_ref(string_pool_intern(t, arg_object(args, 0)));
}

// A slot has no type, so a float and its bits are the same value.
static bool same_bits(Thread *t IGNORED, const Value *args, Value *result) {
    *result = args[0];
    return true;
}

static const Native object_natives[] = {
    INTRINSIC("getClass", "()Ljava/lang/Class;", object_get_class),
    INTRINSIC("hashCode", "()I", identity_hash_code),
    NATIVE("clone", "()Ljava/lang/Object;", object_clone),
    {0},
};

static const Native system_natives[] = {
    INTRINSIC("identityHashCode", "(Ljava/lang/Object;)I", identity_hash_code),
    {0},
};

static const Native string_natives[] = {
    NATIVE("intern", "()Ljava/lang/String;", string_intern),
    {0},
};

static const Native string_utf16_natives[] = {
    NATIVE("isBigEndian", "()Z", native_false, .releases = UNTIL_21),
    {0},
};

static const Native float_natives[] = {
    INTRINSIC("floatToRawIntBits", "(F)I", same_bits),
    INTRINSIC("intBitsToFloat", "(I)F", same_bits),
    {0},
};

static const Native double_natives[] = {
    INTRINSIC("doubleToRawLongBits", "(D)J", same_bits),
    INTRINSIC("longBitsToDouble", "(J)D", same_bits),
    {0},
};

const NativeClass object_family[] = {
    NATIVE_CLASS("java/lang/Object", object_natives),
    NATIVE_CLASS("java/lang/System", system_natives),
    NATIVE_CLASS("java/lang/String", string_natives),
    NATIVE_CLASS("java/lang/StringUTF16", string_utf16_natives),
    NATIVE_CLASS("java/lang/Float", float_natives),
    NATIVE_CLASS("java/lang/Double", double_natives),
    {0},
};
