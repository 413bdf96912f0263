#include "vm/runtime/dispatch.h"

#include <string.h>

#include "support/containers.h"
#include "vm/runtime/access.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/state.h"

enum { TRANSITIVE_OVERRIDING_VERSION = 51 };

static bool is_dispatched(const Method *method) {
    return !(method->access & (ACC_STATIC | ACC_PRIVATE)) && !method->is_constructor;
}

static bool is_package_private(const Method *method) {
    return !(method->access & (ACC_PUBLIC | ACC_PROTECTED | ACC_PRIVATE));
}

// JVMS 5.4.5: a method takes a slot if it can override any of the methods that have held it. As on HotSpot, one in
// a class file from before Java 7 must be able to override the latest.
static bool takes_slot(const Method *method, ptrdiff_t slot) {
    for (const Class *cls = method->owner->super; cls && slot < arrlen(cls->vtable); cls = cls->super) {
        const Method *holder = cls->vtable[slot];
        if (!is_package_private(holder) || holder->owner->package == method->owner->package) return true;
        if (method->owner->file->major_version < TRANSITIVE_OVERRIDING_VERSION) break;
    }
    return false;
}

static bool throw_overrides_final(Thread *t, const Method *method, const Method *inherited) {
    OWNED_TEXT name = class_java_name(method->owner);
    OWNED_TEXT super_name = class_java_name(inherited->owner);
    return throw_new(t, CLASS_IncompatibleClassChangeError, "class %s overrides final method %s.%s%s", name, super_name,
                     method->name->text, method->descriptor->text);
}

static bool enter_in_vtable(Thread *t, Class *cls, Method *method) {
    Method *const *inherited = cls->super ? cls->super->vtable : NULL;
    for (ptrdiff_t slot = 0; slot < arrlen(inherited); slot++) {
        Method *old = inherited[slot];
        if (old->name != method->name || old->descriptor != method->descriptor || !takes_slot(method, slot)) continue;
        if (old->access & ACC_FINAL) return throw_overrides_final(t, method, old);
        cls->vtable[slot] = method;
        if (!old->is_overridden) t->vm->runtime->upcalls->at_first_override(t->vm, old);
        old->is_overridden = true;
        // A narrower method needs a slot of its own, which fewer subclasses may take.
        const bool is_as_narrow =
            is_package_private(old) && old->vtable_index == slot && old->owner->package == cls->package;
        if (!is_package_private(method) || is_as_narrow) method->vtable_index = (int32_t)slot;
    }
    if (method->vtable_index == NO_VTABLE_INDEX) {
        method->vtable_index = (int32_t)arrlen(cls->vtable);
        arrput(cls->vtable, method);
    }
    return true;
}

bool dispatch_build_vtable(Thread *t, Class *cls) {
    if (class_is_interface(cls)) return true;
    const size_t inherited = cls->super ? arrlenu(cls->super->vtable) : 0;
    if (inherited) memcpy(arraddnptr(cls->vtable, inherited), cls->super->vtable, inherited * sizeof(Method *));
    for (uint32_t i = 0; i < cls->method_count; i++) {
        if (is_dispatched(&cls->methods[i]) && !enter_in_vtable(t, cls, &cls->methods[i])) return false;
    }
    return true;
}

// Whether one of the interfaces that the class itself lists is, or extends, this one.
static bool lists_interface(const Class *cls, const Class *interface) {
    for (ptrdiff_t i = 0; i < arrlen(cls->interfaces); i++) {
        if (class_is_subtype(cls->interfaces[i], interface)) return true;
    }
    return false;
}

Field *field_lookup(const Class *cls, const Symbol *name, const Symbol *descriptor) {
    for (; cls; cls = cls->super) {
        Field *field = class_declared_field(cls, name, descriptor);
        for (ptrdiff_t i = 0; !field && i < arrlen(cls->interface_tables); i++) {
            const Class *interface = cls->interface_tables[i].interface;
            field = class_declared_field(interface, name, descriptor);
            if (field && !lists_interface(cls, interface)) field = NULL;
        }
        if (field) return field;
    }
    return NULL;
}

Method *method_lookup_in_classes(const Class *cls, const Symbol *name, const Symbol *descriptor) {
    for (; cls; cls = cls->super) {
        Method *method = class_declared_method(cls, name, descriptor);
        if (method) return method;
    }
    return NULL;
}

static Method *interface_method(const Class *interface, const Symbol *name, const Symbol *descriptor) {
    Method *method = class_declared_method(interface, name, descriptor);
    return method && is_dispatched(method) ? method : NULL;
}

static bool is_maximally_specific(const Class *cls, const Method *method) {
    for (ptrdiff_t i = 0; i < arrlen(cls->interface_tables); i++) {
        const Class *other = cls->interface_tables[i].interface;
        if (class_interface_table(other, method->owner) && interface_method(other, method->name, method->descriptor)) {
            return false;
        }
    }
    return true;
}

// The maximally specific methods of a class's superinterfaces (JVMS 5.4.3.3).
typedef struct {
    Method *any, *with_code, *conflicting;
} Candidates;

static Candidates find_candidates(const Class *cls, const Symbol *name, const Symbol *descriptor) {
    Candidates found = {0};
    for (ptrdiff_t i = 0; i < arrlen(cls->interface_tables); i++) {
        Method *method = interface_method(cls->interface_tables[i].interface, name, descriptor);
        if (!method || !is_maximally_specific(cls, method)) continue;
        if (!found.any) found.any = method;
        if (!(method->access & ACC_ABSTRACT)) *(found.with_code ? &found.conflicting : &found.with_code) = method;
    }
    return found;
}

// An interface has, of Object's methods, only the public ones.
static Method *own_or_inherited(const Class *cls, const Symbol *name, const Symbol *descriptor) {
    Method *method = method_lookup_in_classes(cls, name, descriptor);
    if (!method || method->owner == cls || !class_is_interface(cls)) return method;
    return method->access & ACC_PUBLIC && !method_is_static(method) ? method : NULL;
}

Method *method_lookup(const Class *cls, const Symbol *name, const Symbol *descriptor) {
    Method *method = own_or_inherited(cls, name, descriptor);
    if (method) return method;
    const Candidates candidates = find_candidates(cls, name, descriptor);
    return candidates.with_code ? candidates.with_code : candidates.any;
}

// The method that JVMS 5.4.6 selects, even if it cannot be run; NULL if there is none, or several.
static Method *select_any(const Class *receiver, Method *resolved) {
    if (!is_dispatched(resolved)) return resolved;
    if (resolved->vtable_index != NO_VTABLE_INDEX) return receiver->vtable[resolved->vtable_index];
    for (const Class *cls = receiver; cls; cls = cls->super) {
        Method *method = class_declared_method(cls, resolved->name, resolved->descriptor);
        if (method && is_dispatched(method)) return method;
    }
    const Candidates candidates = find_candidates(receiver, resolved->name, resolved->descriptor);
    return candidates.conflicting ? NULL : candidates.with_code;
}

Method *method_try_select(Class *receiver, Method *resolved) {
    if (!class_is_interface(resolved->owner) || !is_dispatched(resolved)) {
        Method *method = select_any(receiver, resolved);
        return method->access & ACC_ABSTRACT ? NULL : method;
    }
    InterfaceTable *table = class_interface_table(receiver, resolved->owner);
    if (!table) return NULL;
    if (!table->targets) table->targets = NEW_ARRAY(Method *, resolved->owner->method_count);
    if (!table->targets[resolved->index]) {
        Method *method = select_any(receiver, resolved);
        if (method && (method->access & (ACC_PUBLIC | ACC_ABSTRACT)) == ACC_PUBLIC) {
            table->targets[resolved->index] = method;
        }
    }
    return table->targets[resolved->index];
}

static bool check_unambiguous(Thread *t, const Class *cls, const Method *resolved) {
    if (own_or_inherited(cls, resolved->name, resolved->descriptor)) return true;
    const Candidates candidates = find_candidates(cls, resolved->name, resolved->descriptor);
    return !candidates.conflicting ||
           throw_new(t, CLASS_IncompatibleClassChangeError, "Conflicting default methods: %s.%s %s.%s",
                     candidates.with_code->owner->name->text, resolved->name->text,
                     candidates.conflicting->owner->name->text, resolved->name->text);
}

static void throw_no_implementation(Thread *t, const Class *receiver, const Method *resolved) {
    OWNED_TEXT receiver_name = class_java_name(receiver);
    OWNED_TEXT owner_name = class_java_name(resolved->owner);
    OWNED_TEXT spelling = method_spelling(NULL, resolved->name, resolved->descriptor);
    throw_new(t, CLASS_AbstractMethodError,
              "Receiver class %s does not define or inherit an implementation of the resolved method '%s%s' of %s %s.",
              receiver_name, resolved->access & ACC_ABSTRACT ? "abstract " : "", spelling,
              class_kind_word(resolved->owner), owner_name);
}

bool throw_not_implemented(Thread *t, const Class *receiver, const Class *interface) {
    OWNED_TEXT receiver_name = class_java_name(receiver);
    OWNED_TEXT interface_name = class_java_name(interface);
    return throw_new(t, CLASS_IncompatibleClassChangeError, "Class %s does not implement the requested interface %s",
                     receiver_name, interface_name);
}

Method *method_select(Thread *t, Class *receiver, Method *resolved) {
    Method *method = method_try_select(receiver, resolved);
    if (method) return method;
    if (!class_is_subtype(receiver, resolved->owner)) {
        throw_not_implemented(t, receiver, resolved->owner);
        return NULL;
    }
    method = select_any(receiver, resolved);
    if (method && class_is_interface(resolved->owner) && !(method->access & ACC_PUBLIC)) {
        OWNED_TEXT spelling = method_spelling(receiver, method->name, method->descriptor);
        throw_new(t, CLASS_IllegalAccessError, "'%s'", spelling);
    } else if (!t->vm->release->messages.names_conflicts || check_unambiguous(t, receiver, resolved)) {
        throw_no_implementation(t, receiver, resolved);
    }
    return NULL;
}

Method *method_select_inherited(Thread *t, Class *receiver, Method *resolved) {
    if (!check_unambiguous(t, receiver, resolved)) return NULL;
    Method *method = select_any(receiver, resolved);
    if (method && !(method->access & ACC_ABSTRACT)) return method;
    throw_no_implementation(t, receiver, resolved);
    return NULL;
}

Method *method_select_special(Thread *t, Class *start, Method *resolved) {
    Method *method = own_or_inherited(start, resolved->name, resolved->descriptor);
    if (!check_unambiguous(t, start, resolved)) return NULL;
    if (!method || method_is_static(method))
        method = find_candidates(start, resolved->name, resolved->descriptor).with_code;
    if (method && !(method->access & ACC_ABSTRACT)) return method;
    OWNED_TEXT spelling = method_spelling(start, resolved->name, resolved->descriptor);
    throw_new(t, CLASS_AbstractMethodError, "'%s'", spelling);
    return NULL;
}

Class *method_special_start(const Class *from, Class *named) {
    const bool names_superclass = from && from != named && !class_is_interface(from) && !class_is_interface(named) &&
                                  class_is_subtype(from, named);
    return names_superclass ? from->super : named;
}
