// jdk.internal.reflect.ConstantPool, through which annotations are parsed. Each native takes the receiver, the class's
// mirror and an index.
#include "vm/natives/library.h"
#include "vm/natives/making.h"
#include "vm/natives/reflect/members.h"
#include "vm/runtime/resolve.h"

#define TAG(name) (UINT32_C(1) << CONSTANT_##name)
#define METHOD_TAGS (TAG(METHODREF) | TAG(INTERFACE_METHODREF))
#define MEMBER_TAGS (METHOD_TAGS | TAG(FIELDREF))

typedef struct {
    Class *cls; // NULL with an exception pending
    const ClassFile *file;
    uint16_t index;
} Entry;

static int32_t constant_count(const Class *cls) {
    return cls->editions[0]->file->constant_count + (int32_t)arrlen(cls->added_constants);
}

static Entry entry_with(Thread *t, const NativeArgs *args, uint32_t tags) {
    Class *cls = arg_class(t, args, 1);
    const ClassFile *first = cls->editions[0]->file;
    const int32_t index = arg_int(args, 2);
    PoolEntry entry = {first, (uint16_t)index};
    if (index <= 0 || index >= constant_count(cls)) {
        throw_new(t, CLASS_IllegalArgumentException, "Constant pool index out of bounds");
    } else {
        if (index >= first->constant_count) entry = cls->added_constants[index - first->constant_count];
        if (!(tags >> entry.file->tags[entry.index] & 1))
            throw_new(t, CLASS_IllegalArgumentException, "Wrong type at constant pool index");
    }
    return (Entry){thread_has_exception(t) ? NULL : cls, entry.file, entry.index};
}

static Value class_constant_pool(Thread *t, const NativeArgs *args) {
    if (!arg_class(t, args, 0)->file) return value_none();
    Handle pool = jdk_instance_new(t, CLASS_ConstantPool);
    STORE_MADE(t, pool, ConstantPool_constantPoolOop, arg_object(args, 0));
    return value_ref(handle_get(pool));
}

static Value pool_size(Thread *t, const NativeArgs *args) { return value_int(constant_count(arg_class(t, args, 1))); }

static Value pool_tag(Thread *t, const NativeArgs *args) {
    const Entry e = entry_with(t, args, UINT32_MAX);
    return value_int(e.cls ? e.file->tags[e.index] : 0);
}

static Value pool_number(Thread *t, const NativeArgs *args) {
    static const uint32_t tags[TYPE_LIMIT] = {
        [TYPE_INT] = TAG(INTEGER), [TYPE_LONG] = TAG(LONG), [TYPE_FLOAT] = TAG(FLOAT), [TYPE_DOUBLE] = TAG(DOUBLE)};
    const Entry e = entry_with(t, args, tags[args->method->return_type]);
    return (Value){.bits = e.cls ? e.file->constants[e.index].bits : 0};
}

static Value pool_utf8(Thread *t, const NativeArgs *args) {
    const Entry e = entry_with(t, args, TAG(UTF8));
    return value_ref(e.cls ? string_new(t, e.file->constants[e.index].utf8->text) : NULL);
}

static Value pool_string(Thread *t, const NativeArgs *args) {
    const Entry e = entry_with(t, args, TAG(STRING));
    return value_ref(e.cls ? string_of_symbol(t, constant_text(e.file, e.index)) : NULL);
}

static Value pool_class(Thread *t, const NativeArgs *args) {
    const Entry e = entry_with(t, args, TAG(CLASS));
    return value_ref(e.cls ? mirror_of(resolve_class(t, e.cls->editions[0], e.index)) : NULL);
}

static Value pool_class_if_loaded(Thread *t, const NativeArgs *args) {
    const Entry e = entry_with(t, args, TAG(CLASS));
    return value_ref(e.cls ? mirror_of(class_find_loaded(e.cls->loader, constant_text(e.file, e.index))) : NULL);
}

static Value pool_method(Thread *t, const NativeArgs *args) {
    const Entry e = entry_with(t, args, METHOD_TAGS);
    const Method *method = e.cls ? resolve_method(t, e.cls->editions[0], e.index) : NULL;
    return value_ref(method ? reflect_executable_new(t, method) : NULL);
}

static Value pool_field(Thread *t, const NativeArgs *args) {
    const Entry e = entry_with(t, args, TAG(FIELDREF));
    const Field *field = e.cls ? resolve_field(t, e.cls->editions[0], e.index) : NULL;
    return value_ref(field ? reflect_field_new(t, field) : NULL);
}

static const Symbol *owner_name(Entry member) {
    return constant_text(member.file, member.file->constants[member.index].first);
}

static Value pool_method_if_loaded(Thread *t, const NativeArgs *args) {
    const Entry e = entry_with(t, args, METHOD_TAGS);
    return e.cls && class_find_loaded(e.cls->loader, owner_name(e)) ? pool_method(t, args) : value_none();
}

static Value pool_field_if_loaded(Thread *t, const NativeArgs *args) {
    const Entry e = entry_with(t, args, TAG(FIELDREF));
    return e.cls && class_find_loaded(e.cls->loader, owner_name(e)) ? pool_field(t, args) : value_none();
}

static Value pool_class_ref_index(Thread *t, const NativeArgs *args) {
    const Entry e = entry_with(t, args, MEMBER_TAGS);
    return value_int(e.cls ? e.file->constants[e.index].first : 0);
}

static Value pool_name_and_type_index(Thread *t, const NativeArgs *args) {
    const Entry e = entry_with(t, args, MEMBER_TAGS | TAG(INVOKE_DYNAMIC));
    return value_int(e.cls ? e.file->constants[e.index].second : 0);
}

static Value strings_of(Thread *t, const Symbol *const *symbols, int32_t count) {
    Handle array = jdk_array_new(t, CLASS_String, count);
    for (int32_t i = 0; i < count && !thread_has_exception(t); i++) {
        element_store_made(t, array, i, string_of_symbol(t, symbols[i]));
    }
    return value_ref(handle_get(array));
}

static Value pool_member_info(Thread *t, const NativeArgs *args) {
    const Entry e = entry_with(t, args, MEMBER_TAGS);
    if (!e.cls) return value_none();
    const Symbol *parts[] = {owner_name(e), constant_member_name(e.file, e.index),
                             constant_member_descriptor(e.file, e.index)};
    return strings_of(t, parts, COUNT_OF(parts));
}

static Value pool_name_and_type_info(Thread *t, const NativeArgs *args) {
    const Entry e = entry_with(t, args, TAG(NAME_AND_TYPE));
    if (!e.cls) return value_none();
    const Constant *constants = e.file->constants;
    const Symbol *parts[] = {constants[constants[e.index].first].utf8, constants[constants[e.index].second].utf8};
    return strings_of(t, parts, COUNT_OF(parts));
}

static const Native class_natives[] = {
    NATIVE("getConstantPool", "()Ljdk/internal/reflect/ConstantPool;", class_constant_pool), {0}};

static const Native pool_natives[] = {
    NATIVE("getSize0", "(Ljava/lang/Object;)I", pool_size),
    NATIVE("getTagAt0", "(Ljava/lang/Object;I)B", pool_tag),
    NATIVE("getIntAt0", "(Ljava/lang/Object;I)I", pool_number),
    NATIVE("getLongAt0", "(Ljava/lang/Object;I)J", pool_number),
    NATIVE("getFloatAt0", "(Ljava/lang/Object;I)F", pool_number),
    NATIVE("getDoubleAt0", "(Ljava/lang/Object;I)D", pool_number),
    NATIVE("getUTF8At0", "(Ljava/lang/Object;I)Ljava/lang/String;", pool_utf8),
    NATIVE("getStringAt0", "(Ljava/lang/Object;I)Ljava/lang/String;", pool_string),
    NATIVE("getClassAt0", "(Ljava/lang/Object;I)Ljava/lang/Class;", pool_class),
    NATIVE("getClassAtIfLoaded0", "(Ljava/lang/Object;I)Ljava/lang/Class;", pool_class_if_loaded),
    NATIVE("getMethodAt0", "(Ljava/lang/Object;I)Ljava/lang/reflect/Member;", pool_method),
    NATIVE("getMethodAtIfLoaded0", "(Ljava/lang/Object;I)Ljava/lang/reflect/Member;", pool_method_if_loaded),
    NATIVE("getFieldAt0", "(Ljava/lang/Object;I)Ljava/lang/reflect/Field;", pool_field),
    NATIVE("getFieldAtIfLoaded0", "(Ljava/lang/Object;I)Ljava/lang/reflect/Field;", pool_field_if_loaded),
    NATIVE("getClassRefIndexAt0", "(Ljava/lang/Object;I)I", pool_class_ref_index),
    NATIVE("getNameAndTypeRefIndexAt0", "(Ljava/lang/Object;I)I", pool_name_and_type_index),
    NATIVE("getMemberRefInfoAt0", "(Ljava/lang/Object;I)[Ljava/lang/String;", pool_member_info),
    NATIVE("getNameAndTypeRefInfoAt0", "(Ljava/lang/Object;I)[Ljava/lang/String;", pool_name_and_type_info),
    {0},
};

const NativeClass constant_pool_family[] = {
    NATIVE_CLASS("java/lang/Class", class_natives),
    NATIVE_CLASS("jdk/internal/reflect/ConstantPool", pool_natives),
    {0},
};
