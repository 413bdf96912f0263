#include "vm/runtime/supertypes.h"

#include "support/containers.h"
#include "vm/runtime/access.h"
#include "vm/runtime/class_table.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/loading.h"
#include "vm/runtime/pending_loads.h"

static Class *load_supertype(Thread *t, const Class *cls, const Symbol *name) {
    if (!class_find_loaded(cls->loader, name) &&
        load_is_pending((PendingLoad){t, cls->loader, name, PENDING_SUPERTYPES})) {
        throw_new(t, CLASS_ClassCircularityError, "%s", name->text);
        return NULL;
    }
    return class_load(t, cls->loader, name);
}

typedef enum { PERMITTED, IN_OTHER_MODULE, IN_OTHER_PACKAGE, NOT_LISTED } Permission;

static Permission permission_of(const Vm *vm, const Class *cls, const Class *super) {
    const IndexList *permitted = &super->file->permitted_subclasses;
    if (!permitted->present) return PERMITTED;
    if (class_module(vm, cls) != class_module(vm, super)) return IN_OTHER_MODULE;
    if (!(cls->access & ACC_PUBLIC) && cls->package != super->package) return IN_OTHER_PACKAGE;
    for (uint16_t i = 0; i < permitted->count; i++) {
        if (constant_text(super->file, permitted->items[i]) == cls->name) return PERMITTED;
    }
    return NOT_LISTED;
}

static bool refuse(Thread *t, const char *format, const Class *cls, const Class *super) {
    OWNED_TEXT name = class_java_name(cls);
    OWNED_TEXT super_name = class_java_name(super);
    return throw_new(t, CLASS_IncompatibleClassChangeError, format, name, super_name);
}

// The class with its module or package, whichever the fault is about, and its loader.
static char *describe_side(const Vm *vm, const Class *cls, Permission fault) {
    OWNED_TEXT name = class_java_name(cls);
    OWNED_TEXT package = name_with_dots(cls->package->name->text);
    const Symbol *module = class_module(vm, cls)->name;
    const char *loader = cls->loader->description;
    if (fault == IN_OTHER_PACKAGE)
        return text_format("%s is in package '%s' with classloader %s", name, *package ? package : "unnamed", loader);
    return text_format("%s is in module '%s' with loader %s", name, module ? module->text : "unnamed module", loader);
}

// `plain_refusal` is the message of the releases that give no reason.
static bool check_permitted(Thread *t, const Class *cls, const Class *super, const char *plain_refusal) {
    const Permission fault = permission_of(t->vm, cls, super);
    if (fault == PERMITTED) return true;
    if (!t->vm->release->messages.explains_sealing) return refuse(t, plain_refusal, cls, super);
    if (fault == NOT_LISTED)
        return refuse(t, "Failed listed permitted subclass check: class %s is not a permitted subclass of %s", cls,
                      super);
    OWNED_TEXT below = describe_side(t->vm, cls, fault);
    OWNED_TEXT above = describe_side(t->vm, super, fault);
    return throw_new(t, CLASS_IncompatibleClassChangeError, "Failed same %s subclass %s, and sealed class %s",
                     fault == IN_OTHER_MODULE ? "module check:" : "package check: non-public", below, above);
}

static bool check_superclass(Thread *t, const Class *cls, const Class *super) {
    if (class_is_interface(super)) return refuse(t, "class %s has interface %s as super class", cls, super);
    if (super->access & ACC_FINAL) return refuse(t, "class %s cannot inherit from final class %s", cls, super);
    return check_permitted(t, cls, super, "class %s cannot inherit from sealed class %s") &&
           access_check_supertype(t, cls, super);
}

static bool check_interface(Thread *t, const Class *cls, const Class *interface) {
    if (!class_is_interface(interface)) {
        OWNED_TEXT name = class_java_name(cls);
        OWNED_TEXT interface_name = class_java_name(interface);
        OWNED_TEXT place = class_describe_places(t->vm, interface, NULL);
        return throw_new(t, CLASS_IncompatibleClassChangeError,
                         "class %s can not implement %s, because it is not an interface (%s)", name, interface_name,
                         place);
    }
    const char *refusal = class_is_interface(cls) ? "class %s cannot extend sealed interface %s"
                                                  : "class %s cannot implement sealed interface %s";
    return check_permitted(t, cls, interface, refusal) && access_check_supertype(t, cls, interface);
}

static bool load_and_check(Thread *t, Class *cls) {
    const ClassFile *file = cls->file;
    for (uint16_t i = 0; i < file->interfaces.count; i++) {
        Class *interface = load_supertype(t, cls, constant_text(file, file->interfaces.items[i]));
        if (!interface) return false;
        arrput(cls->interfaces, interface);
    }
    Class *super = file->super_name ? load_supertype(t, cls, file->super_name) : NULL;
    if (thread_has_exception(t)) return false;
    class_set_supertypes(cls, super);
    if (super && !check_superclass(t, cls, super)) return false;
    for (ptrdiff_t i = 0; i < arrlen(cls->interfaces); i++) {
        if (!check_interface(t, cls, cls->interfaces[i])) return false;
    }
    return true;
}

bool supertypes_load(Thread *t, Class *cls) {
    const PendingLoad load = {t, cls->loader, cls->name, PENDING_SUPERTYPES};
    pending_load_begin(load);
    const bool loaded = load_and_check(t, cls);
    pending_load_end(load);
    return loaded;
}
