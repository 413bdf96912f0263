#include "vm/tracking/census/roles.h"

#include "support/containers.h"
#include "support/text.h"

#include <string.h>

static bool is_jdk_class(const Class *cls, const char *name) {
    return cls->loader->is_privileged && strcmp(cls->name->text, name) == 0;
}

static bool implements(const Class *cls, const char *interface) {
    for (ptrdiff_t i = 0; i < arrlen(cls->interface_tables); i++) {
        if (is_jdk_class(cls->interface_tables[i].interface, interface)) return true;
    }
    return false;
}

static bool is_collection(const Class *cls) {
    static const char *const unofficial[] = {
        "java/lang/ThreadLocal$ThreadLocalMap", "java/util/TaskQueue",           "java/util/BitSet",
        "java/lang/AbstractStringBuilder",      "java/io/ByteArrayOutputStream", "java/io/CharArrayWriter",
    };
    for (const Class *super = cls; super; super = super->super) {
        for (size_t i = 0; i < COUNT_OF(unofficial); i++) {
            if (is_jdk_class(super, unofficial[i])) return true;
        }
    }
    return implements(cls, "java/util/Collection") || implements(cls, "java/util/Map");
}

// The class that it is nested in, if its loader has that.
static const Class *outer_class(const Vm *vm, const Class *cls) {
    const char *name = cls->name->text, *end = strrchr(name, '$');
    const Symbol *outer = end ? symbol_find(vm->symbols, name, (size_t)(end - name)) : NULL;
    return outer ? hmget(cls->loader->dictionary, outer) : NULL;
}

static bool is_wrapper(const Class *cls) {
    const char *name = cls->name->text;
    if (cls->is_hidden || cls->strength != STRENGTH_NONE) return true;
    return cls->loader->is_privileged &&
           (strcmp(name, "java/lang/String") == 0 || text_after(name, "java/util/concurrent/atomic/"));
}

Role role_find(const Vm *vm, const Class *cls) {
    if (class_is_array(cls)) return ROLE_ARRAY;
    if (is_collection(cls)) return ROLE_COLLECTION;
    const Class *outer = cls->is_hidden ? NULL : outer_class(vm, cls);
    if (implements(cls, "java/util/Map$Entry") || (outer && is_collection(outer))) return ROLE_PART;
    return is_wrapper(cls) ? ROLE_WRAPPER : ROLE_ORDINARY;
}

bool role_continues_collection(Role from, Role to) {
    return to == ROLE_PART || (from == ROLE_COLLECTION && (to == ROLE_ARRAY || to == ROLE_COLLECTION));
}
