#include "vm/runtime/resolve.h"

#include "support/memory.h"
#include "vm/classfile/descriptor.h"
#include "vm/model/invariants.h"
#include "vm/runtime/access.h"
#include "vm/runtime/constraints.h"
#include "vm/runtime/dispatch.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/kept.h"
#include "vm/runtime/loader_errors.h"
#include "vm/runtime/loading.h"

Class *resolve_class(Thread *t, Edition *from, uint16_t index) {
    CHECK_MAY_COLLECT(t);
    Resolution *resolution = &from->resolutions[index];
    if (resolution->cls) return resolution->cls;
    if (resolution->failure) {
        throw_kept_failure(t, from->owner, resolution->failure, true);
        return NULL;
    }
    Class *cls = class_load(t, from->owner->loader, constant_text(from->file, index));
    if (cls && access_check_class(t, from->owner, cls)) return resolution->cls = cls;
    class_keep_failure(t, from->owner, &resolution->failure);
    return NULL;
}

bool resolve_constrain(Thread *t, const Class *from, const Class *owner, const Symbol *name, const Symbol *descriptor) {
    OWNED_TEXT type = constraints_add(t->vm, descriptor, from->loader, owner->loader);
    return !type || throw_member_conflict(t, from, owner, name, descriptor, type);
}

static void throw_missing_field(Thread *t, const Class *named, const Symbol *name, const Symbol *descriptor) {
    OWNED_TEXT owner = class_java_name(named);
    OWNED_TEXT type = descriptor_type_name(descriptor->text);
    if (t->vm->release->messages.describes_missing_fields)
        throw_new(t, CLASS_NoSuchFieldError, "Class %s does not have member field '%s %s'", owner, type, name->text);
    else
        throw_new(t, CLASS_NoSuchFieldError, "%s", name->text);
}

Field *resolve_field_in(Thread *t, Class *from, Class *named, const Symbol *name, const Symbol *descriptor) {
    Field *field = field_lookup(named, name, descriptor);
    if (!field) {
        throw_missing_field(t, named, name, descriptor);
        return NULL;
    }
    if (!from) return field;
    return access_check_field(t, from, named, field) && resolve_constrain(t, from, field->owner, name, descriptor)
               ? field
               : NULL;
}

Method *method_lookup_polymorphic(const Vm *vm, const Class *named, const Symbol *name) {
    for (const Class *cls = named; cls && cls->loader == vm->boot_loader; cls = cls->super) {
        if (cls != vm->jdk.classes[CLASS_MethodHandle] && cls != vm->jdk.classes[CLASS_VarHandle]) continue;
        Method *method = class_declared_method(cls, name, NULL);
        return method && method->polymorphic ? method : NULL;
    }
    return NULL;
}

Method *resolve_method_in(Thread *t, Class *from, Class *named, const Symbol *name, const Symbol *descriptor) {
    Method *method = method_lookup(named, name, descriptor);
    if (!method) method = method_lookup_polymorphic(t->vm, named, name);
    if (!method || (method->is_constructor && method->owner != named)) {
        OWNED_TEXT spelling = method_spelling(named, name, descriptor);
        throw_new(t, CLASS_NoSuchMethodError, "'%s'", spelling);
        return NULL;
    }
    if (!from) return method;
    if (!access_check_method(t, from, named, method)) return NULL;
    return method->polymorphic || resolve_constrain(t, from, method->owner, name, descriptor) ? method : NULL;
}

Class *resolve_member_class(Thread *t, Edition *from, uint16_t index) {
    return resolve_class(t, from, from->file->constants[index].first);
}

// A member that fails to resolve fails alike each time, so only its class's failure needs remembering.
Field *resolve_field(Thread *t, Edition *from, uint16_t index) {
    CHECK_MAY_COLLECT(t);
    Resolution *resolution = &from->resolutions[index];
    if (resolution->field) return resolution->field;
    Class *named = resolve_member_class(t, from, index);
    if (!named) return NULL;
    return resolution->field = resolve_field_in(t, from->owner, named, constant_member_name(from->file, index),
                                                constant_member_descriptor(from->file, index));
}

Method *resolve_method(Thread *t, Edition *from, uint16_t index) {
    CHECK_MAY_COLLECT(t);
    Resolution *resolution = &from->resolutions[index];
    if (resolution->method) return resolution->method;
    Class *named = resolve_member_class(t, from, index);
    if (!named) return NULL;
    if (class_is_interface(named) != (from->file->tags[index] == CONSTANT_INTERFACE_METHODREF)) {
        OWNED_TEXT name = class_java_name(named);
        throw_new(t, CLASS_IncompatibleClassChangeError,
                  class_is_interface(named) ? "Found interface %s, but class was expected"
                                            : "Found class %s, but interface was expected",
                  name);
        return NULL;
    }
    return resolution->method = resolve_method_in(t, from->owner, named, constant_member_name(from->file, index),
                                                  constant_member_descriptor(from->file, index));
}
