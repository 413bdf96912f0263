// The LinkageErrors for loaders that disagree about a name, in the form that programs know from `java`.
// Each may collect, and returns false. `type` is the name that they disagree about, with slashes.
#pragma once

#include "vm/model/vm.h"

// `loader` may not have `cls`, since it is bound to another class of that name.
bool throw_loader_conflict(Thread *t, const Loader *loader, const Class *cls);
// `from` uses a member that `owner` declares.
bool throw_member_conflict(Thread *t, const Class *from, const Class *owner, const Symbol *name,
                           const Symbol *descriptor, const char *type);
bool throw_override_conflict(Thread *t, const Class *cls, const Method *method, const Method *inherited,
                             const char *type);
