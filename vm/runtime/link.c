// Linking a class: verifying it, and imposing the loader constraints of the methods that it overrides.
#include "support/containers.h"
#include "vm/classfile/verifier.h"
#include "vm/model/invariants.h"
#include "vm/options/options.h"
#include "vm/runtime/access.h"
#include "vm/runtime/constraints.h"
#include "vm/runtime/dispatch.h"
#include "vm/runtime/entry.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/initialize.h"
#include "vm/runtime/loader_errors.h"
#include "vm/runtime/loading.h"

typedef struct {
    Hierarchy hierarchy;
    Thread *thread;
    Class *cls;
} Asker;

static const Class *asked_class(Hierarchy *hierarchy, const Symbol *name) {
    const Asker *asker = (const Asker *)hierarchy;
    return name == asker->cls->file->name ? asker->cls : class_load(asker->thread, asker->cls->loader, name);
}

static Answer ask_is_interface(Hierarchy *hierarchy, const Symbol *name) {
    const Class *cls = asked_class(hierarchy, name);
    if (!cls) return ANSWER_FAILED;
    return class_is_interface(cls) ? ANSWER_YES : ANSWER_NO;
}

static Answer ask_is_subclass(Hierarchy *hierarchy, const Symbol *name, const Symbol *ancestor_name) {
    const Class *ancestor = asked_class(hierarchy, ancestor_name);
    const Class *cls = ancestor ? asked_class(hierarchy, name) : NULL;
    if (!cls) return ANSWER_FAILED;
    return class_is_subtype(cls, ancestor) ? ANSWER_YES : ANSWER_NO;
}

static Answer ask_common_superclass(Hierarchy *hierarchy, const Symbol *first_name, const Symbol *second_name,
                                    const Symbol **common) {
    const Class *first = asked_class(hierarchy, first_name);
    const Class *second = first ? asked_class(hierarchy, second_name) : NULL;
    if (!second) return ANSWER_FAILED;
    while (class_is_interface(first) || !class_is_subtype(second, first)) first = first->super;
    *common = first->file->name;
    return ANSWER_YES;
}

static Answer ask_is_foreign_protected(Hierarchy *hierarchy, const Symbol *owner, const Symbol *name,
                                       const Symbol *descriptor) {
    const Class *verified = ((const Asker *)hierarchy)->cls, *cls = verified->super;
    while (cls && cls->name != owner) cls = cls->super;
    if (!cls) return ANSWER_NO;
    const Package *own = verified->package;
    if (descriptor->text[0] == '(') {
        const Method *method = method_lookup(cls, name, descriptor);
        return method && method->access & ACC_PROTECTED && method->owner->package != own ? ANSWER_YES : ANSWER_NO;
    }
    const Field *field = field_lookup(cls, name, descriptor);
    return field && field->access & ACC_PROTECTED && field->owner->package != own ? ANSWER_YES : ANSWER_NO;
}

__attribute__((noinline)) bool class_verify(Thread *t, Class *cls, const ClassFile *file) {
    if (class_is_reflection_accessor(t->vm, cls)) return true;
    Asker asker = {{ask_is_interface, ask_is_subclass, ask_common_superclass, ask_is_foreign_protected}, t, cls};
    ClassFault fault;
    if (verify_class(t->vm->symbols, file, &asker.hierarchy, &fault)) return true;
    return fault.error_class ? throw_named(t, fault.error_class, fault.error.message) : false;
}

static bool verify(Thread *t, Class *cls) {
    const Flags *flags = &t->vm->options->flags;
    const bool wanted = cls->loader->object ? flags->BytecodeVerificationRemote : flags->BytecodeVerificationLocal;
    return !wanted || class_verify(t, cls, cls->file);
}

static bool constrain_override(Thread *t, const Class *cls, const Method *method, const Method *inherited) {
    OWNED_TEXT type = constraints_add(t->vm, method->descriptor, method->owner->loader, inherited->owner->loader);
    return !type || throw_override_conflict(t, cls, method, inherited, type);
}

static bool constrain_overrides(Thread *t, Class *cls) {
    if (class_is_interface(cls) || !cls->super || !cls->loader->object) return true;
    for (ptrdiff_t i = 0; i < arrlen(cls->super->vtable); i++) {
        if (cls->vtable[i]->owner == cls && !constrain_override(t, cls, cls->vtable[i], cls->super->vtable[i])) {
            return false;
        }
    }
    for (ptrdiff_t i = 0; i < arrlen(cls->interface_tables); i++) {
        const Class *interface = cls->interface_tables[i].interface;
        for (uint32_t m = 0; m < interface->method_count; m++) {
            const Method *declared = &interface->methods[m];
            if (declared->access & (ACC_STATIC | ACC_PRIVATE)) continue;
            const Method *method = method_lookup_in_classes(cls, declared->name, declared->descriptor);
            if (method && !constrain_override(t, cls, method, declared)) return false;
        }
    }
    return true;
}

static bool link_with_supertypes(Thread *t, Class *cls) {
    if (cls->super && !class_link(t, cls->super)) return false;
    for (ptrdiff_t i = 0; i < arrlen(cls->interfaces); i++) {
        if (!class_link(t, cls->interfaces[i])) return false;
    }
    if (!verify(t, cls) || !constrain_overrides(t, cls)) return false;
    if (cls->state >= STATE_LINKED) return true; // another thread has got further meanwhile
    cls->state = STATE_LINKED;
    if (t->vm->probes.at_linked) t->vm->probes.at_linked(t, cls);
    return true;
}

bool class_link(Thread *t, Class *cls) {
    CHECK_MAY_COLLECT(t);
    if (cls->state >= STATE_LINKED) return true;
    if (!entry_push(t)) return false;
    t->linking_depth++;
    const bool linked = link_with_supertypes(t, cls);
    t->linking_depth--;
    entry_pop(t);
    ASSERT_FAILS_BY_THROWING(t, linked);
    return linked;
}
