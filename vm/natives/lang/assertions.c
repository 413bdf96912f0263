// What -ea, -da and -esa mean for a class. The switch that names it most closely wins, and the later of two equal ones.
#include "support/containers.h"
#include "support/string_list.h"
#include "vm/natives/library.h"
#include "vm/natives/making.h"
#include "vm/options/options.h"

#include <string.h>

// How closely the switch names the class; 0 if it does not apply.
static size_t closeness(const AssertionSwitch *s, const char *class_name) {
    if (!s->is_package) return strcmp(s->name, class_name) == 0 ? SIZE_MAX : 0;
    if (!*s->name) return !strchr(class_name, '.');
    const char *rest = text_after(class_name, s->name);
    return rest && *rest == '.' ? strlen(s->name) : 0;
}

static Value class_desired_assertion_status(Thread *t, const NativeArgs *args) {
    const Options *options = t->vm->options;
    const Class *cls = arg_class(t, args, 0);
    if (cls->kind != KIND_INSTANCE) return value_bool(false);
    OWNED_TEXT name = class_java_name(cls);
    bool enabled = cls->loader == t->vm->boot_loader ? options->system_assertions : options->user_assertions;
    size_t closest = 1;
    for (ptrdiff_t i = 0; i < arrlen(options->assertion_switches); i++) {
        const size_t candidate = closeness(&options->assertion_switches[i], name);
        if (candidate < closest) continue;
        closest = candidate;
        enabled = options->assertion_switches[i].enabled;
    }
    return value_bool(enabled);
}

static bool store_switches(Thread *t, Handle directives, bool packages, JdkField names_field, JdkField enabled_field) {
    const AssertionSwitch *switches = t->vm->options->assertion_switches;
    char **names = NULL;
    for (ptrdiff_t i = 0; i < arrlen(switches); i++) {
        if (switches[i].is_package == packages) arrput(names, switches[i].name);
    }
    const int32_t count = arrlen(names);
    const bool stored = field_store_made(t, directives, names_field, string_array_new(t, names));
    arrfree(names);
    Object *enabled = stored ? array_new(t, t->vm->primitive_arrays[TYPE_BOOLEAN], count) : NULL;
    if (!enabled) return false;
    uint8_t *next = ARRAY_ELEMENTS(uint8_t, t->vm, enabled);
    for (ptrdiff_t i = 0; i < arrlen(switches); i++) {
        if (switches[i].is_package == packages) *next++ = switches[i].enabled;
    }
    return field_store_made(t, directives, enabled_field, enabled);
}

static Value loader_retrieve_directives(Thread *t, const NativeArgs *args IGNORED) {
    Handle result = jdk_instance_new(t, CLASS_Directives);
    if (thread_has_exception(t)) return value_none();
    JDK_VALUE(uint8_t, t->vm, handle_get(result), Directives_deflt) = t->vm->options->user_assertions;
    if (store_switches(t, result, false, FIELD_Directives_classes, FIELD_Directives_classEnabled)) {
        store_switches(t, result, true, FIELD_Directives_packages, FIELD_Directives_packageEnabled);
    }
    return value_ref(handle_get(result));
}

static const Native class_natives[] = {
    NATIVE("desiredAssertionStatus0", "(Ljava/lang/Class;)Z", class_desired_assertion_status),
    {0},
};

static const Native loader_natives[] = {
    NATIVE("retrieveDirectives", "()Ljava/lang/AssertionStatusDirectives;", loader_retrieve_directives),
    {0},
};

const NativeClass assertions_family[] = {
    NATIVE_CLASS("java/lang/Class", class_natives),
    NATIVE_CLASS("java/lang/ClassLoader", loader_natives),
    {0},
};
