// Resolving the entries of a constant pool (JVMS 5.4.3). Each function may collect and switch threads, and fails with
// an exception pending. A LinkageError is remembered, and later attempts fail alike.
#pragma once

#include "vm/model/vm.h"

// What an entry resolved to; all zero until then. An Edition has one for each entry.
struct Resolution {
    union {
        Class *cls;
        Field *field;
        Method *method;
    };
    uint32_t kept;    // 1 + the index of its object among those that the class keeps
    uint32_t failure; // likewise, of the error
};

Class *resolve_class(Thread *t, Edition *from, uint16_t index);
Field *resolve_field(Thread *t, Edition *from, uint16_t index);
Method *resolve_method(Thread *t, Edition *from, uint16_t index);
// The class that a field or method reference names.
Class *resolve_member_class(Thread *t, Edition *from, uint16_t index);

// The same by name, with no pool. `from` may be NULL, to check no access.
Field *resolve_field_in(Thread *t, Class *from, Class *named, const Symbol *name, const Symbol *descriptor);
Method *resolve_method_in(Thread *t, Class *from, Class *named, const Symbol *name, const Symbol *descriptor);

// The signature-polymorphic method of that name, which takes any descriptor, or NULL. Never collects or throws.
Method *method_lookup_polymorphic(const Vm *vm, const Class *named, const Symbol *name);
// Imposes the loader constraints of `from` using a member of `owner`. False with LinkageError pending.
bool resolve_constrain(Thread *t, const Class *from, const Class *owner, const Symbol *name, const Symbol *descriptor);
