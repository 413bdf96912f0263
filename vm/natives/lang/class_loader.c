// Defining classes for a ClassLoader, and finding those that are already there.
#include "vm/natives/lang/names.h"
#include "vm/natives/library.h"
#include "vm/natives/making.h"
#include "vm/runtime/access.h"
#include "vm/runtime/define.h"
#include "vm/runtime/initialize.h"
#include "vm/runtime/loaders.h"

// The flags of ClassLoader.defineClass0.
enum { DEFINE_NESTMATE = 1, DEFINE_HIDDEN = 2, DEFINE_STRONG = 4, DEFINE_VM_ANNOTATIONS = 8 };

// Completes the definition with a name, which may be null, and with bytes that need not stay where they are.
static Class *define_copy(Thread *t, ClassDefinition *definition, const Object *name, const uint8_t *bytes,
                          int32_t size) {
    uint8_t *copy = memory_copy(bytes, (size_t)size);
    definition->name = name ? internal_name_of(t->vm, name) : NULL;
    definition->bytes = copy;
    definition->size = (size_t)size;
    Class *cls = class_define(t, definition);
    if (definition->name) symbol_release(t->vm->symbols, definition->name);
    free(copy);
    return cls;
}

// The arguments from `first` on are the name, a byte[], an offset and a length.
static Class *define_from_array(Thread *t, ClassDefinition *definition, const NativeArgs *args, int32_t first) {
    if (!arg_require(t, args, first + 1)) return NULL;
    const Object *bytes = arg_object(args, first + 1);
    const int32_t offset = arg_int(args, first + 2), size = arg_int(args, first + 3);
    const int32_t length = array_length(t->vm, bytes);
    if (size < 0) {
        throw_plain(t, CLASS_ArrayIndexOutOfBoundsException);
        return NULL;
    }
    if (offset < 0 || offset > length - size) {
        throw_new(t, CLASS_ArrayIndexOutOfBoundsException, "Array region %d..%lld out of bounds for length %d", offset,
                  (long long)offset + size, length);
        return NULL;
    }
    return define_copy(t, definition, arg_object(args, first), ARRAY_ELEMENTS(uint8_t, t->vm, bytes) + offset, size);
}

static ClassDefinition definition_for(Thread *t, const NativeArgs *args, int32_t loader, int32_t domain) {
    return (ClassDefinition){.loader = loader_of(t, arg_object(args, loader)),
                             .protection_domain = arg_handle(args, domain)};
}

static Value loader_define_from_array(Thread *t, const NativeArgs *args) {
    ClassDefinition definition = definition_for(t, args, 0, 5);
    definition.source = arg_handle(args, 6);
    return value_ref(mirror_of(define_from_array(t, &definition, args, 1)));
}

static Value unsafe_define_class(Thread *t, const NativeArgs *args) {
    ClassDefinition definition = definition_for(t, args, 5, 6);
    return value_ref(mirror_of(define_from_array(t, &definition, args, 1)));
}

static Value loader_define_from_buffer(Thread *t, const NativeArgs *args) {
    const int32_t size = arg_int(args, 4);
    const uint64_t address = JDK_VALUE(uint64_t, t->vm, arg_object(args, 2), Buffer_address) + arg_int(args, 3);
    const uint8_t *bytes = native_memory_at(t->vm->natives->memory, address, (uint64_t)size, NATIVE_READ);
    if (!bytes) {
        throw_new(t, CLASS_InternalError, "the buffer's memory has been freed");
        return value_none();
    }
    ClassDefinition definition = definition_for(t, args, 0, 5);
    definition.source = arg_handle(args, 6);
    return value_ref(mirror_of(define_copy(t, &definition, arg_object(args, 1), bytes, size)));
}

static Value loader_define_for_lookup(Thread *t, const NativeArgs *args) {
    const int32_t flags = arg_int(args, 8);
    ClassDefinition definition = definition_for(t, args, 0, 6);
    definition.class_data = arg_handle(args, 9);
    definition.is_hidden = flags & DEFINE_HIDDEN;
    definition.is_weak = definition.is_hidden && !(flags & DEFINE_STRONG);
    definition.is_privileged = flags & DEFINE_VM_ANNOTATIONS;
    if (flags & DEFINE_NESTMATE) {
        definition.nest_host = class_nest_host(t, arg_class(t, args, 1));
        if (!definition.nest_host) return value_none();
    }
    Class *cls = define_from_array(t, &definition, args, 2);
    if (!cls) return value_none();
    Handle mirror = handle_new(t, cls->mirror); // nothing else keeps a weak class
    if (arg_bool(args, 7)) {
        class_initialize(t, cls);
    } else {
        class_link(t, cls);
    }
    return value_ref(handle_get(mirror));
}

static Value loader_find_bootstrap_class(Thread *t, const NativeArgs *args) {
    if (!arg_object(args, 0)) return value_none();
    const Symbol *name = internal_name_of(t->vm, arg_object(args, 0));
    const Class *cls = class_name_is_valid(name->text, name->length) ? class_find_boot(t, name) : NULL;
    symbol_release(t->vm->symbols, name);
    return value_ref(mirror_of(cls));
}

static Value loader_find_loaded_class(Thread *t, const NativeArgs *args) {
    if (!arg_object(args, 1)) return value_none();
    const Symbol *name = internal_name_of(t->vm, arg_object(args, 1));
    const Class *cls = class_find_loaded(loader_of(t, arg_object(args, 0)), name);
    symbol_release(t->vm->symbols, name);
    return value_ref(mirror_of(cls));
}

static const Native loader_natives[] = {
    NATIVE("registerNatives", "()V", native_nothing_to_do),
    NATIVE("defineClass0",
           "(Ljava/lang/ClassLoader;Ljava/lang/Class;Ljava/lang/String;[BIILjava/security/ProtectionDomain;ZILjava/"
           "lang/Object;)Ljava/lang/Class;",
           loader_define_for_lookup),
    NATIVE("defineClass1",
           "(Ljava/lang/ClassLoader;Ljava/lang/String;[BIILjava/security/ProtectionDomain;Ljava/lang/String;)Ljava/"
           "lang/Class;",
           loader_define_from_array),
    NATIVE("defineClass2",
           "(Ljava/lang/ClassLoader;Ljava/lang/String;Ljava/nio/ByteBuffer;IILjava/security/ProtectionDomain;Ljava/"
           "lang/String;)Ljava/lang/Class;",
           loader_define_from_buffer),
    NATIVE("findBootstrapClass", "(Ljava/lang/String;)Ljava/lang/Class;", loader_find_bootstrap_class),
    NATIVE("findLoadedClass0", "(Ljava/lang/String;)Ljava/lang/Class;", loader_find_loaded_class),
    {0},
};

static const Native unsafe_natives[] = {
    NATIVE("defineClass0",
           "(Ljava/lang/String;[BIILjava/lang/ClassLoader;Ljava/security/ProtectionDomain;)Ljava/lang/Class;",
           unsafe_define_class),
    {0},
};

const NativeClass class_loader_family[] = {
    NATIVE_CLASS("java/lang/ClassLoader", loader_natives),
    NATIVE_CLASS("jdk/internal/misc/Unsafe", unsafe_natives),
    {0},
};
