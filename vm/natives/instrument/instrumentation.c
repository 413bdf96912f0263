// sun.instrument.InstrumentationImpl. Each native but the last takes the receiver and its agent's index.
#include "vm/instrument/agents.h"
#include "vm/instrument/class_paths.h"
#include "vm/instrument/redefine.h"
#include "vm/instrument/transform.h"
#include "vm/natives/io/support.h"
#include "vm/natives/library.h"
#include "vm/runtime/loaders.h"

static Agent *arg_agent(const Thread *t, const NativeArgs *args) {
    return t->vm->instrumentation->agents[arg_long(args, 1)];
}

static Value jar_file(Thread *t, const NativeArgs *args) { return value_ref(string_new(t, arg_agent(t, args)->jar)); }

static Value can_retransform(Thread *t, const NativeArgs *args) {
    return value_bool(arg_agent(t, args)->can_retransform);
}

static Value set_has_transformers(Thread *t, const NativeArgs *args) {
    arg_agent(t, args)->has_transformers[ROUND_ONCE] = arg_bool(args, 2);
    return value_none();
}

static Value set_has_retransformers(Thread *t, const NativeArgs *args) {
    arg_agent(t, args)->has_transformers[ROUND_REPEATED] = arg_bool(args, 2);
    return value_none();
}

static Value set_native_prefixes(Thread *t, const NativeArgs *args) {
    const Object *array = arg_object(args, 2);
    StringList prefixes = NULL;
    for (int32_t i = 0; i < array_length(t->vm, array); i++) {
        const Object *prefix = array_load_ref(t->vm, array, i);
        if (prefix) string_list_take(&prefixes, string_to_modified_utf8(t->vm, prefix));
    }
    agent_set_native_prefixes(t->vm, arg_agent(t, args), arg_bool(args, 3) ? ROUND_REPEATED : ROUND_ONCE, prefixes);
    return value_none();
}

// ---- Changing classes

static Value is_modifiable(Thread *t, const NativeArgs *args) {
    return value_bool(class_is_modifiable(t->vm, arg_class(t, args, 2)));
}

// Takes a Class or a ClassDefinition.
static ClassChange change_of(const Vm *vm, const Object *element) {
    if (object_class(vm, element)->is_mirror_class) return (ClassChange){.cls = mirror_class(vm, element)};
    return (ClassChange){mirror_class(vm, JDK_REF(vm, element, Redefinition_mClass)),
                         class_bytes_of_array(vm, JDK_REF(vm, element, Redefinition_mClassFile))};
}

// The copy of the array keeps the classes alive, whatever the program does to its own meanwhile.
static Value change_classes(Thread *t, const NativeArgs *args) {
    if (!arg_require(t, args, 2)) return value_none();
    const Vm *vm = t->vm;
    const int32_t count = array_length(vm, arg_object(args, 2));
    Handle copy = jdk_array_new(t, CLASS_Object, count);
    ClassChange *changes = NULL;
    for (int32_t i = 0; i < count && !thread_has_exception(t); i++) {
        Object *element = array_load_ref(vm, arg_object(args, 2), i);
        if (element) {
            array_store_ref(t, handle_get(copy), i, element);
            arrput(changes, change_of(vm, element));
        } else {
            throw_plain(t, CLASS_NullPointerException);
        }
    }
    if (!thread_has_exception(t)) classes_change(t, changes, arrlenu(changes));
    for (ptrdiff_t i = 0; i < arrlen(changes); i++) free(changes[i].bytes.data);
    arrfree(changes);
    return value_none();
}

// ---- Listing classes

// With no loader, whether the class is loaded at all.
static bool is_listed(const Class *cls, const Loader *initiator) {
    if (!cls || cls->state == STATE_DEFINING || cls->kind == KIND_PRIMITIVE) return false;
    while (class_is_array(cls)) cls = cls->component;
    if (cls->kind == KIND_PRIMITIVE) return true;
    return cls->is_hidden ? !initiator : class_find_loaded(initiator ? initiator : cls->loader, cls->name) == cls;
}

static int32_t count_listed(const Vm *vm, const Loader *initiator) {
    int32_t count = 0;
    for (uint32_t id = 1; id < vm->class_count; id++) count += is_listed(vm->classes[id], initiator);
    return count;
}

// Making the array may unload some of them.
static Value list_classes(Thread *t, const Loader *initiator) {
    const Vm *vm = t->vm;
    Class *array_class = jdk_array_class(t, CLASS_Class);
    Object *array;
    do {
        array = array_class ? array_new(t, array_class, count_listed(vm, initiator)) : NULL;
    } while (array && array_length(vm, array) != count_listed(vm, initiator));
    int32_t filled = 0;
    for (uint32_t id = 1; array && id < vm->class_count; id++) {
        if (is_listed(vm->classes[id], initiator)) array_store_ref(t, array, filled++, vm->classes[id]->mirror);
    }
    return value_ref(array);
}

static Value all_loaded_classes(Thread *t, const NativeArgs *args IGNORED) { return list_classes(t, NULL); }

static Value initiated_classes(Thread *t, const NativeArgs *args) {
    return list_classes(t, loader_of(t, arg_object(args, 2)));
}

// ---- The rest

static Value size_of(Thread *t, const NativeArgs *args) {
    return value_long(arg_require(t, args, 2) ? (int64_t)object_size(t->vm, arg_object(args, 2)) : 0);
}

static Value append_to_search(Thread *t, const NativeArgs *args) {
    OWNED_TEXT jar = arg_text(t, args, 2);
    if (jar) (arg_bool(args, 3) ? class_path_add_to_boot : class_path_add_to_system)(t, jar);
    return value_none();
}

static Value load_launcher_agent(Thread *t, const NativeArgs *args) {
    OWNED_TEXT jar = arg_text(t, args, 0);
    if (jar) agent_start_from_launcher(t, jar);
    return value_none();
}

static const Native instrumentation_natives[] = {
    NATIVE("jarFile", "(J)Ljava/lang/String;", jar_file, .releases = SINCE_21),
    NATIVE("isRetransformClassesSupported0", "(J)Z", can_retransform),
    NATIVE("setHasTransformers", "(JZ)V", set_has_transformers),
    NATIVE("setHasRetransformableTransformers", "(JZ)V", set_has_retransformers),
    NATIVE("setNativeMethodPrefixes", "(J[Ljava/lang/String;Z)V", set_native_prefixes),
    NATIVE("isModifiableClass0", "(JLjava/lang/Class;)Z", is_modifiable),
    NATIVE("retransformClasses0", "(J[Ljava/lang/Class;)V", change_classes),
    NATIVE("redefineClasses0", "(J[Ljava/lang/instrument/ClassDefinition;)V", change_classes),
    NATIVE("getAllLoadedClasses0", "(J)[Ljava/lang/Class;", all_loaded_classes),
    NATIVE("getInitiatedClasses0", "(JLjava/lang/ClassLoader;)[Ljava/lang/Class;", initiated_classes),
    NATIVE("getObjectSize0", "(JLjava/lang/Object;)J", size_of),
    NATIVE("appendToClassLoaderSearch0", "(JLjava/lang/String;Z)V", append_to_search),
    NATIVE("loadAgent0", "(Ljava/lang/String;)V", load_launcher_agent),
    {0},
};

const NativeClass instrumentation_family[] = {
    NATIVE_CLASS("sun/instrument/InstrumentationImpl", instrumentation_natives), {0}};
