// Looking up members through a hierarchy, and choosing the method that a receiver runs (JVMS 5.4.3, 5.4.6).
#pragma once

#include "vm/model/vm.h"

// Builds the vtable of a class whose superclass has one. False, with an error pending, if it overrides a final method.
bool dispatch_build_vtable(Thread *t, Class *cls);

// These return NULL if there is none. They check no access, and never collect or throw.
Field *field_lookup(const Class *cls, const Symbol *name, const Symbol *descriptor);
Method *method_lookup(const Class *cls, const Symbol *name, const Symbol *descriptor);
// Searches only the class and its superclasses.
Method *method_lookup_in_classes(const Class *cls, const Symbol *name, const Symbol *descriptor);
// The method that invokevirtual or invokeinterface runs on an instance of a linked class, unless that would throw.
Method *method_try_select(Class *receiver, Method *resolved);

// The same, but NULL with AbstractMethodError, IllegalAccessError or IncompatibleClassChangeError pending.
// Collects only then.
Method *method_select(Thread *t, Class *receiver, Method *resolved);
// The same for invokevirtual of a method that its class has from an interface. The method selected need not be public.
// As in HotSpot, only this and invokespecial report conflicting defaults: other calls get AbstractMethodError.
Method *method_select_inherited(Thread *t, Class *receiver, Method *resolved);
// Where invokespecial starts its search: at the direct superclass of `from`, whichever superclass it names (JVMS 6.5).
// `from` may be NULL. Never collects or throws.
Class *method_special_start(const Class *from, Class *named);
// The method that invokespecial runs, searching from `start`. Fails likewise.
Method *method_select_special(Thread *t, Class *start, Method *resolved);
// Throws IncompatibleClassChangeError for a receiver that lacks the interface. Returns false.
bool throw_not_implemented(Thread *t, const Class *receiver, const Class *interface);
