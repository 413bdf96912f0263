// What Unsafe knows about classes: where their fields and elements lie, and whether they are initialized.
#include "vm/natives/library.h"
#include "vm/natives/native.h"
#include "vm/natives/reflect/members.h"
#include "vm/runtime/initialize.h"

// NULL with an exception pending.
static const Field *field_argument(Thread *t, const NativeArgs *args, bool is_static) {
    const Field *field = reflected_field(t->vm, arg_object(args, 1));
    if (field_is_static(field) == is_static) return field;
    throw_plain(t, CLASS_IllegalArgumentException);
    return NULL;
}

static Value object_field_offset(Thread *t, const NativeArgs *args) {
    const Field *field = field_argument(t, args, false);
    return value_long(field ? field->offset : 0);
}

static Value static_field_offset(Thread *t, const NativeArgs *args) {
    const Field *field = field_argument(t, args, true);
    return value_long(field ? field->offset : 0);
}

static Value static_field_base(Thread *t, const NativeArgs *args) {
    const Field *field = field_argument(t, args, true);
    return value_ref(field ? field->owner->mirror : NULL);
}

static Value named_field_offset(Thread *t, const NativeArgs *args) {
    const Symbol *name = string_to_symbol(t->vm, arg_object(args, 2));
    const Field *field = class_declared_field(arg_class(t, args, 1), name, NULL);
    if (!field) throw_new(t, CLASS_InternalError, "%s", name->text);
    symbol_release(t->vm->symbols, name);
    return value_long(field ? field->offset : 0);
}

static bool check_array_class(Thread *t, const Class *cls) {
    return class_is_array(cls) || throw_new(t, CLASS_IllegalArgumentException, "not an array class");
}

static Value array_base_offset(Thread *t, const NativeArgs *args) {
    const Class *cls = arg_class(t, args, 1);
    check_array_class(t, cls);
    return value_int((int32_t)array_class_base(t->vm, cls));
}

static Value array_index_scale(Thread *t, const NativeArgs *args) {
    const Class *cls = arg_class(t, args, 1);
    check_array_class(t, cls);
    return value_int(1 << cls->element_shift);
}

static Value should_be_initialized(Thread *t, const NativeArgs *args) {
    const Class *cls = arg_class(t, args, 1);
    return value_bool(cls->kind == KIND_INSTANCE && cls->state != STATE_INITIALIZED);
}

static Value ensure_initialized(Thread *t, const NativeArgs *args) {
    Class *cls = arg_class(t, args, 1);
    if (cls->kind == KIND_INSTANCE) class_initialize(t, cls);
    return value_none();
}

static Value throw_exception(Thread *t, const NativeArgs *args) {
    if (arg_require(t, args, 1)) t->exception = arg_object(args, 1);
    return value_none();
}

static const Native unsafe_natives[] = {
    NATIVE("registerNatives", "()V", native_nothing_to_do),
    NATIVE("objectFieldOffset0", "(Ljava/lang/reflect/Field;)J", object_field_offset),
    NATIVE("objectFieldOffset1", "(Ljava/lang/Class;Ljava/lang/String;)J", named_field_offset),
    NATIVE("staticFieldOffset0", "(Ljava/lang/reflect/Field;)J", static_field_offset),
    NATIVE("staticFieldBase0", "(Ljava/lang/reflect/Field;)Ljava/lang/Object;", static_field_base),
    NATIVE("arrayBaseOffset0", "(Ljava/lang/Class;)I", array_base_offset),
    NATIVE("arrayIndexScale0", "(Ljava/lang/Class;)I", array_index_scale),
    NATIVE("shouldBeInitialized0", "(Ljava/lang/Class;)Z", should_be_initialized),
    NATIVE("ensureClassInitialized0", "(Ljava/lang/Class;)V", ensure_initialized),
    NATIVE("throwException", "(Ljava/lang/Throwable;)V", throw_exception),
    {0},
};

const NativeClass unsafe_classes_family[] = {NATIVE_CLASS("jdk/internal/misc/Unsafe", unsafe_natives), {0}};
