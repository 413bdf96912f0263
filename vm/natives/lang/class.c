// java.lang.Class: a class's name, kind and place in the hierarchy. vm/natives/reflect has its members and its nesting.
#include "support/containers.h"
#include "vm/natives/lang/names.h"
#include "vm/natives/library.h"
#include "vm/natives/making.h"
#include "vm/runtime/initialize.h"
#include "vm/runtime/loaders.h"

#include <string.h>

static Class *find_by_java_name(Thread *t, Loader *loader, const Object *string) {
    OWNED_TEXT text = string_to_modified_utf8(t->vm, string);
    const Symbol *name = internal_name_of(t->vm, string);
    Class *cls = NULL;
    if (strchr(text, '/')) {
        throw_new(t, CLASS_ClassNotFoundException, "%s", text);
    } else if (!class_name_is_valid(name->text, name->length)) {
        throw_new(t, CLASS_ClassNotFoundException, "%s", name->text);
    } else {
        cls = class_find(t, loader, name);
    }
    symbol_release(t->vm->symbols, name);
    return cls;
}

static Value class_for_name(Thread *t, const NativeArgs *args) {
    if (!arg_require(t, args, 0)) return value_none();
    Class *cls = find_by_java_name(t, loader_of(t, arg_object(args, 2)), arg_object(args, 0));
    if (cls && arg_bool(args, 1)) class_initialize(t, cls);
    return value_ref(mirror_of(cls));
}

static Value class_get_primitive(Thread *t, const NativeArgs *args) {
    OWNED_TEXT name = string_to_utf8(t->vm, arg_object(args, 0));
    for (BasicType type = TYPE_BOOLEAN; type < TYPE_LIMIT; type++) {
        if (type != TYPE_REFERENCE && strcmp(name, basic_type_name(type)) == 0) {
            return value_ref(t->vm->primitives[type]->mirror);
        }
    }
    throw_new(t, CLASS_ClassNotFoundException, "%s", name);
    return value_none();
}

static bool is_instance(Thread *t, const Value *args, Value *result) {
    *result = value_bool(object_is_instance(t->vm, args[1].ref, mirror_class(t->vm, args[0].ref)));
    return true;
}

static bool is_assignable_from(Thread *t, const Value *args, Value *result) {
    if (!args[1].ref) return false;
    const Class *target = mirror_class(t->vm, args[0].ref), *cls = mirror_class(t->vm, args[1].ref);
    const bool has_primitive = target->kind == KIND_PRIMITIVE || cls->kind == KIND_PRIMITIVE;
    *result = value_bool(has_primitive ? cls == target : class_is_subtype(cls, target));
    return true;
}

static Value class_is_assignable_from(Thread *t, const NativeArgs *args) {
    Value result = value_none();
    if (!is_assignable_from(t, args->slots, &result)) throw_plain(t, CLASS_NullPointerException);
    return result;
}

static bool is_interface(Thread *t, const Value *args, Value *result) {
    const Class *cls = mirror_class(t->vm, args[0].ref);
    *result = value_bool(cls->kind == KIND_INSTANCE && class_is_interface(cls));
    return true;
}

static bool is_array(Thread *t, const Value *args, Value *result) {
    *result = value_bool(class_is_array(mirror_class(t->vm, args[0].ref)));
    return true;
}

static bool is_primitive(Thread *t, const Value *args, Value *result) {
    *result = value_bool(mirror_class(t->vm, args[0].ref)->kind == KIND_PRIMITIVE);
    return true;
}

static bool is_hidden(Thread *t, const Value *args, Value *result) {
    const Class *cls = mirror_class(t->vm, args[0].ref);
    *result = value_bool(cls->kind == KIND_INSTANCE && cls->is_hidden);
    return true;
}

static bool get_superclass(Thread *t, const Value *args, Value *result) {
    const Class *cls = mirror_class(t->vm, args[0].ref);
    *result = value_ref(class_is_interface(cls) ? NULL : mirror_of(cls->super));
    return true;
}

static Value class_init_name(Thread *t, const NativeArgs *args) {
    return value_ref(class_name_string(t, arg_class(t, args, 0)));
}

static Value class_get_interfaces(Thread *t, const NativeArgs *args) {
    const Class *cls = arg_class(t, args, 0);
    if (!class_is_array(cls)) return value_ref(class_array_new(t, cls->interfaces));
    Class **interfaces = NULL;
    arrput(interfaces, t->vm->jdk.classes[CLASS_Cloneable]);
    arrput(interfaces, t->vm->jdk.classes[CLASS_Serializable]);
    Object *array = class_array_new(t, interfaces);
    arrfree(interfaces);
    return value_ref(array);
}

static Value class_get_signers(Thread *t, const NativeArgs *args) {
    Handle signers = handle_new(t, JDK_REF(t->vm, arg_object(args, 0), Class_signers));
    return value_ref(handle_get(signers) ? heap_clone(t, signers) : NULL);
}

static Value class_set_signers(Thread *t, const NativeArgs *args) {
    if (arg_class(t, args, 0)->kind == KIND_INSTANCE) {
        JDK_STORE_REF(t, arg_object(args, 0), Class_signers, arg_object(args, 1));
    }
    return value_none();
}

static Value class_get_protection_domain(Thread *t, const NativeArgs *args) {
    return value_ref(JDK_REF(t->vm, arg_object(args, 0), Class_protection_domain));
}

static Value class_has_static_initializer(Thread *t, const NativeArgs *args) {
    Class *cls = arg_class(t, args, 0);
    if (cls->kind != KIND_INSTANCE || !class_initialize(t, cls)) return value_bool(false);
    const Symbol *name = symbol_find(t->vm->symbols, "<clinit>", strlen("<clinit>"));
    return value_bool(class_declared_method(cls, name, NULL));
}

static const Native class_natives[] = {
    NATIVE("registerNatives", "()V", native_nothing_to_do),
    NATIVE("forName0", "(Ljava/lang/String;ZLjava/lang/ClassLoader;Ljava/lang/Class;)Ljava/lang/Class;",
           class_for_name),
    NATIVE("getPrimitiveClass", "(Ljava/lang/String;)Ljava/lang/Class;", class_get_primitive),
    INTRINSIC("isInstance", "(Ljava/lang/Object;)Z", is_instance),
    NATIVE("isAssignableFrom", "(Ljava/lang/Class;)Z", class_is_assignable_from, .intrinsic = is_assignable_from),
    INTRINSIC("isInterface", "()Z", is_interface),
    INTRINSIC("isArray", "()Z", is_array),
    INTRINSIC("isPrimitive", "()Z", is_primitive),
    INTRINSIC("isHidden", "()Z", is_hidden),
    INTRINSIC("getSuperclass", "()Ljava/lang/Class;", get_superclass),
    NATIVE("initClassName", "()Ljava/lang/String;", class_init_name),
    NATIVE("getInterfaces0", "()[Ljava/lang/Class;", class_get_interfaces),
    NATIVE("getSigners", "()[Ljava/lang/Object;", class_get_signers, .releases = UNTIL_21),
    NATIVE("setSigners", "([Ljava/lang/Object;)V", class_set_signers, .releases = UNTIL_21),
    NATIVE("getProtectionDomain0", "()Ljava/security/ProtectionDomain;", class_get_protection_domain,
           .releases = UNTIL_21),
    {0},
};

static const Native access_controller_natives[] = {
    NATIVE("getProtectionDomain", "(Ljava/lang/Class;)Ljava/security/ProtectionDomain;", class_get_protection_domain),
    {0},
};

static const Native object_stream_class_natives[] = {
    NATIVE("initNative", "()V", native_nothing_to_do),
    NATIVE("hasStaticInitializer", "(Ljava/lang/Class;)Z", class_has_static_initializer),
    {0},
};

const NativeClass class_family[] = {
    NATIVE_CLASS("java/lang/Class", class_natives),
    NATIVE_CLASS("java/security/AccessController", access_controller_natives, .releases = UNTIL_21),
    NATIVE_CLASS("java/io/ObjectStreamClass", object_stream_class_natives),
    {0},
};
