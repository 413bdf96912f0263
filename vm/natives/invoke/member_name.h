// Filling in a java.lang.invoke.MemberName for a field or method.
#pragma once

#include "vm/model/vm.h"

// The bits of MemberName.flags above the modifiers.
enum {
    MEMBER_IS_METHOD = 0x10000,
    MEMBER_IS_CONSTRUCTOR = 0x20000,
    MEMBER_IS_FIELD = 0x40000,
    MEMBER_CALLER_SENSITIVE = 0x100000,
    MEMBER_TRUSTED_FINAL = 0x200000,
    MEMBER_KIND_SHIFT = 24,
    MEMBER_KIND_MASK = 0xf,
};

// These set its class, flags and target, but not its name or type, which MethodHandleNatives.expand supplies.
// They never collect.
void member_name_set_field(Thread *t, Object *member, const Field *field, bool setter);
// `named` is the class through which the method was found. If `dispatched`, a call selects by its receiver.
void member_name_set_method(Thread *t, Object *member, const Class *named, const Method *method, bool dispatched);
