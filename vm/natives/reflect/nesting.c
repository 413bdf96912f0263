// How classes stand to each other in the source: inner classes and their modifiers, nests, and sealing.
#include "vm/model/nesting.h"
#include "support/containers.h"
#include "vm/natives/library.h"
#include "vm/natives/making.h"
#include "vm/runtime/access.h"
#include "vm/runtime/resolve.h"

static bool get_modifiers(Thread *t, const Value *args, Value *result) {
    *result = value_int(class_modifiers(mirror_class(t->vm, args[0].ref)));
    return true;
}

static bool get_access_flags(Thread *t, const Value *args, Value *result) {
    const Class *cls = mirror_class(t->vm, args[0].ref);
    *result = value_int(cls->kind == KIND_INSTANCE ? cls->access & CLASS_MODIFIERS : class_modifiers(cls));
    return true;
}

static Value class_raw_access_flags(Thread *t, const NativeArgs *args) {
    Value result;
    get_access_flags(t, args->slots, &result);
    return result;
}

// The minor version is in the upper half. An array has that of its elements, and a primitive the newest.
static Value class_file_version(Thread *t, const NativeArgs *args) {
    const Class *cls = arg_class(t, args, 0);
    while (cls->component) cls = cls->component;
    return value_int(cls->file ? (int32_t)((uint32_t)cls->file->minor_version << 16 | cls->file->major_version)
                               : t->vm->release->class_version);
}

// The outer class too must list the inner one as its member.
static bool check_outer_agrees(Thread *t, const Class *outer, const Class *inner) {
    const InnerClassInfo *entry = outer->file ? inner_class_entry(outer->file, inner->name) : NULL;
    if (entry && entry->outer && constant_text(outer->file, entry->outer) == outer->name) return true;
    OWNED_TEXT outer_name = class_java_name(outer);
    OWNED_TEXT inner_name = class_java_name(inner);
    return throw_new(t, CLASS_IncompatibleClassChangeError, "%s and %s disagree on InnerClasses attribute", outer_name,
                     inner_name);
}

static Value class_declaring_class(Thread *t, const NativeArgs *args) {
    Class *cls = arg_class(t, args, 0);
    const InnerClassInfo *entry = class_own_entry(cls);
    const Class *outer = entry && entry->outer ? resolve_class(t, class_edition(cls), entry->outer) : NULL;
    return value_ref(outer && check_outer_agrees(t, outer, cls) ? outer->mirror : NULL);
}

static Value class_simple_binary_name(Thread *t, const NativeArgs *args) {
    const Class *cls = arg_class(t, args, 0);
    const InnerClassInfo *entry = class_own_entry(cls);
    return value_ref(entry && entry->name ? string_of_symbol(t, cls->file->constants[entry->name].utf8) : NULL);
}

// The enclosing class, then the method's name and descriptor if there is one.
static Value class_enclosing_method(Thread *t, const NativeArgs *args) {
    Class *cls = arg_class(t, args, 0);
    const ClassFile *file = cls->file;
    if (!file || !file->enclosing_class) return value_none();
    Handle array = jdk_array_new(t, CLASS_Object, 3);
    if (thread_has_exception(t)) return value_none();
    if (element_store_made(t, array, 0,
                           mirror_of(resolve_class(t, class_edition_of(cls, file), file->enclosing_class))) &&
        file->enclosing_method) {
        const Constant method = file->constants[file->enclosing_method];
        if (element_store_made(t, array, 1, string_of_symbol(t, file->constants[method.first].utf8))) {
            element_store_made(t, array, 2, string_of_symbol(t, file->constants[method.second].utf8));
        }
    }
    return value_ref(handle_get(array));
}

// Frees the list.
static Value list_result(Thread *t, Class **classes) {
    Object *array = thread_has_exception(t) ? NULL : class_array_new(t, classes);
    arrfree(classes);
    return value_ref(array);
}

static Value class_declared_classes(Thread *t, const NativeArgs *args) {
    Class *cls = arg_class(t, args, 0);
    const ClassFile *file = cls->file;
    Class **members = NULL;
    for (uint16_t i = 0; file && i < file->inner_class_count && !thread_has_exception(t); i++) {
        const InnerClassInfo *entry = &file->inner_classes[i];
        if (!entry->inner || !entry->outer || constant_text(file, entry->outer) != cls->name) continue;
        Class *member = resolve_class(t, class_edition_of(cls, file), entry->inner);
        arrput(members, member);
    }
    return list_result(t, members);
}

// A listed class that cannot be loaded is left out; only the VM's own errors stay pending.
static Class *resolve_listed(Thread *t, Edition *from, uint16_t index) {
    Class *cls = resolve_class(t, from, index);
    if (!cls && !exception_is(t, CLASS_VirtualMachineError)) exception_take(t);
    return cls && cls->kind == KIND_INSTANCE ? cls : NULL;
}

static Class *nest_host_of(Thread *t, Class *cls) { return cls->file ? class_nest_host(t, cls) : cls; }

static Value class_get_nest_host(Thread *t, const NativeArgs *args) {
    return value_ref(mirror_of(nest_host_of(t, arg_class(t, args, 0))));
}

static Value class_nest_members(Thread *t, const NativeArgs *args) {
    Class *host = nest_host_of(t, arg_class(t, args, 0));
    if (!host) return value_none();
    Class **members = NULL;
    arrput(members, host);
    const ClassFile *file = host->file;
    const IndexList listed = file && !host->is_hidden ? file->nest_members : (IndexList){0};
    for (uint16_t i = 0; i < listed.count && !thread_has_exception(t); i++) {
        Class *member = resolve_listed(t, class_edition_of(host, file), listed.items[i]);
        if (member && class_nest_host(t, member) == host) arrput(members, member);
    }
    return list_result(t, members);
}

static Value reflection_are_nestmates(Thread *t, const NativeArgs *args) {
    const Class *host = nest_host_of(t, arg_class(t, args, 0));
    return value_bool(host && host == nest_host_of(t, arg_class(t, args, 1)));
}

static Value class_permitted_subclasses(Thread *t, const NativeArgs *args) {
    Class *cls = arg_class(t, args, 0);
    if (!cls->file || !cls->file->permitted_subclasses.present) return value_none();
    Edition *edition = class_edition(cls);
    const IndexList *listed = &edition->file->permitted_subclasses;
    Class **permitted = NULL;
    for (uint16_t i = 0; i < listed->count && !thread_has_exception(t); i++) {
        Class *subclass = resolve_listed(t, edition, listed->items[i]);
        if (subclass) arrput(permitted, subclass);
    }
    return list_result(t, permitted);
}

static const Native class_natives[] = {
    INTRINSIC("getModifiers", "()I", get_modifiers),
    NATIVE("getClassAccessFlagsRaw0", "()I", class_raw_access_flags, .releases = SINCE_21),
    NATIVE("getClassFileVersion0", "()I", class_file_version, .releases = SINCE_21),
    NATIVE("getDeclaringClass0", "()Ljava/lang/Class;", class_declaring_class),
    NATIVE("getSimpleBinaryName0", "()Ljava/lang/String;", class_simple_binary_name),
    NATIVE("getEnclosingMethod0", "()[Ljava/lang/Object;", class_enclosing_method),
    NATIVE("getDeclaredClasses0", "()[Ljava/lang/Class;", class_declared_classes),
    NATIVE("getNestHost0", "()Ljava/lang/Class;", class_get_nest_host),
    NATIVE("getNestMembers0", "()[Ljava/lang/Class;", class_nest_members),
    NATIVE("getPermittedSubclasses0", "()[Ljava/lang/Class;", class_permitted_subclasses),
    {0},
};

static const Native reflection_natives[] = {
    INTRINSIC("getClassAccessFlags", "(Ljava/lang/Class;)I", get_access_flags),
    NATIVE("areNestMates", "(Ljava/lang/Class;Ljava/lang/Class;)Z", reflection_are_nestmates),
    {0},
};

const NativeClass nesting_family[] = {
    NATIVE_CLASS("java/lang/Class", class_natives),
    NATIVE_CLASS("jdk/internal/reflect/Reflection", reflection_natives),
    {0},
};
