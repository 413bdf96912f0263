#include "vm/natives/invoke/member_name.h"

#include "vm/heap/store.h"

enum { FIELD_MODIFIERS = 0x50df, METHOD_MODIFIERS = 0x1dff };

static void set_member(Thread *t, Object *member, const Class *owner, uint32_t flags, ReferenceKind kind,
                       int64_t target) {
    JDK_STORE_REF(t, member, MemberName_clazz, owner->mirror);
    JDK_VALUE(uint32_t, t->vm, member, MemberName_flags) = flags | (uint32_t)kind << MEMBER_KIND_SHIFT;
    JDK_VALUE(int64_t, t->vm, member, MemberName_target) = target;
}

void member_name_set_field(Thread *t, Object *member, const Field *field, bool setter) {
    const uint32_t flags = (field->access & FIELD_MODIFIERS) | MEMBER_IS_FIELD |
                           (field_is_trusted_final(field) ? MEMBER_TRUSTED_FINAL : 0);
    const ReferenceKind kind = field_is_static(field) ? setter ? REF_PUT_STATIC : REF_GET_STATIC
                               : setter               ? REF_PUT_FIELD
                                                      : REF_GET_FIELD;
    set_member(t, member, field->owner, flags, kind, field->offset);
}

static ReferenceKind call_kind(const Class *named, const Method *method, bool dispatched) {
    if (method_is_static(method)) return REF_INVOKE_STATIC;
    const bool exact = method->access & (ACC_FINAL | ACC_PRIVATE) || method->owner->access & ACC_FINAL;
    if (!dispatched || exact || method->is_constructor) return REF_INVOKE_SPECIAL;
    return class_is_interface(named) && class_is_interface(method->owner) ? REF_INVOKE_INTERFACE : REF_INVOKE_VIRTUAL;
}

void member_name_set_method(Thread *t, Object *member, const Class *named, const Method *method, bool dispatched) {
    const ReferenceKind kind = call_kind(named, method, dispatched);
    uint32_t flags = (method->access & METHOD_MODIFIERS) |
                     (method->is_constructor ? MEMBER_IS_CONSTRUCTOR : MEMBER_IS_METHOD) |
                     (method->info->marks & MARK_CALLER_SENSITIVE ? MEMBER_CALLER_SENSITIVE : 0);
    if (method->polymorphic > POLYMORPHIC_GENERIC) flags &= ~(uint32_t)ACC_VARARGS;
    // A virtual call is made on a class, even if the class has the method from an interface.
    const Class *holder = kind == REF_INVOKE_VIRTUAL && class_is_interface(method->owner) ? named : method->owner;
    set_member(t, member, holder, flags, kind, method_id(method));
}
