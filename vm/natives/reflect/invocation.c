// Method.invoke and Constructor.newInstance, until the class library has generated an accessor for the member.
#include "vm/model/frame.h"
#include "vm/natives/library.h"
#include "vm/natives/native.h"
#include "vm/natives/reflect/conversion.h"
#include "vm/natives/reflect/members.h"
#include "vm/runtime/boxes.h"
#include "vm/runtime/initialize.h"

// `values` may be NULL for none.
static bool convert_arguments(Thread *t, const Object *types, const Object *values, Argument *out) {
    const Vm *vm = t->vm;
    const int32_t count = array_length(vm, types);
    if (count != (values ? array_length(vm, values) : 0)) {
        return throw_new(t, CLASS_IllegalArgumentException, "wrong number of arguments");
    }
    for (int32_t i = 0; i < count; i++) {
        const Class *type = mirror_class(vm, array_load_ref(vm, types, i));
        Object *value = array_load_ref(vm, values, i);
        if (type->kind == KIND_PRIMITIVE) {
            if (!convert_unboxing(t, value, type->type, &out[i].value)) return false;
        } else if (value && !object_is_instance(vm, value, type)) {
            return throw_argument_mismatch(t);
        } else {
            out[i] = pass_ref(handle_new(t, value));
        }
    }
    return true;
}

// Calls with the receiver, unless the method is static, and wraps what the method throws.
static Value invoke(Thread *t, Method *method, Handle receiver, const Object *types, const Object *values) {
    Argument *arguments = NEW_ARRAY(Argument, 1 + array_length(t->vm, types));
    arguments[0] = pass_ref(receiver);
    Value result = value_none();
    if (convert_arguments(t, types, values, arguments + 1)) {
        if (method_is_static(method)) {
            result = call_method(t, method, arguments + 1);
        } else if (method->is_constructor || method->access & ACC_PRIVATE) {
            result = call_method(t, method, arguments);
        } else {
            result = call_virtual(t, method, arguments);
        }
        if (thread_has_exception(t)) throw_wrapped(t, CLASS_InvocationTargetException, NULL);
    }
    free(arguments);
    return result;
}

static bool check_receiver(Thread *t, const Method *method, const Object *receiver) {
    if (method_is_static(method) || object_is_instance(t->vm, receiver, method->owner)) return true;
    if (!receiver) return throw_plain(t, CLASS_NullPointerException);
    return throw_new(t, CLASS_IllegalArgumentException, "object is not an instance of declaring class");
}

static Value method_invoke(Thread *t, const NativeArgs *args) {
    Method *method = reflected_method(t->vm, arg_object(args, 0));
    if (!class_initialize(t, method->owner) || !check_receiver(t, method, arg_object(args, 1))) return value_none();
    const Object *types = JDK_REF(t->vm, arg_object(args, 0), ReflectMethod_parameterTypes);
    const Value result = invoke(t, method, arg_handle(args, 1), types, arg_object(args, 2));
    return value_ref(thread_has_exception(t) ? NULL : box_new(t, method->return_type, result));
}

// Makes an instance and runs no constructor.
static Object *instantiate(Thread *t, Class *cls, AllocationKind kind) {
    if (cls->kind == KIND_INSTANCE && !(cls->access & (ACC_INTERFACE | ACC_ABSTRACT)) && !cls->is_mirror_class) {
        return class_initialize(t, cls) ? heap_new_instance(t, cls, kind) : NULL;
    }
    OWNED_TEXT name = class_java_name(cls);
    throw_new(t, cls->is_mirror_class ? CLASS_IllegalAccessException : CLASS_InstantiationException, "%s", name);
    return NULL;
}

static Value constructor_new_instance(Thread *t, const NativeArgs *args) {
    Method *constructor = reflected_method(t->vm, arg_object(args, 0));
    Handle instance = handle_new(t, instantiate(t, constructor->owner, ALLOCATION_REFLECTION));
    if (thread_has_exception(t)) return value_none();
    const Object *types = JDK_REF(t->vm, arg_object(args, 0), ReflectConstructor_parameterTypes);
    invoke(t, constructor, instance, types, arg_object(args, 1));
    return value_ref(handle_get(instance));
}

static Value unsafe_allocate_instance(Thread *t, const NativeArgs *args) {
    if (!arg_require(t, args, 1)) return value_none();
    // A lambda capture or a constructor's method handle comes this way, and to the program it is a `new`.
    StackWalk caller = stack_walk(t);
    stack_walk_next(&caller);
    const bool is_new = caller.method == t->vm->jdk.methods[METHOD_DirectMethodHandle_allocateInstance];
    return value_ref(instantiate(t, arg_class(t, args, 1), is_new ? ALLOCATION_NEW : ALLOCATION_UNSAFE));
}

static const Native method_accessor_natives[] = {
    NATIVE("invoke0", "(Ljava/lang/reflect/Method;Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/Object;",
           method_invoke),
    {0}};
static const Native constructor_accessor_natives[] = {
    NATIVE("newInstance0", "(Ljava/lang/reflect/Constructor;[Ljava/lang/Object;)Ljava/lang/Object;",
           constructor_new_instance),
    {0}};
static const Native unsafe_natives[] = {
    NATIVE("allocateInstance", "(Ljava/lang/Class;)Ljava/lang/Object;", unsafe_allocate_instance), {0}};

const NativeClass invocation_family[] = {
    NATIVE_CLASS("jdk/internal/reflect/NativeMethodAccessorImpl", method_accessor_natives, .releases = UNTIL_21),
    NATIVE_CLASS("jdk/internal/reflect/NativeConstructorAccessorImpl", constructor_accessor_natives,
                 .releases = UNTIL_21),
    NATIVE_CLASS("jdk/internal/reflect/DirectMethodHandleAccessor$NativeAccessor", method_accessor_natives,
                 .releases = SINCE_21),
    NATIVE_CLASS("jdk/internal/reflect/DirectConstructorHandleAccessor$NativeAccessor", constructor_accessor_natives,
                 .releases = SINCE_21),
    NATIVE_CLASS("jdk/internal/misc/Unsafe", unsafe_natives),
    {0},
};
