// Loader constraints (JVMS 5.3.4): classes that share a member must agree on the classes that its descriptor names.
// Nothing here collects or throws.
#pragma once

#include "vm/model/vm.h"

// Makes the two loaders agree from now on. If they already differ, returns the name of the class that they differ on,
// which the caller frees; else NULL.
char *constraints_add(Vm *vm, const Symbol *descriptor, Loader *first, Loader *second);

// Enters the class in the loader's dictionary, unless a constraint or an earlier entry demands another class.
bool constraints_record_class(Vm *vm, Loader *loader, Class *cls);

// The class that a constraint demands of the loader under this name, or NULL.
const Class *constraints_required_class(Vm *vm, const Loader *loader, const Symbol *name);

void constraints_forget_class(Vm *vm, const Class *cls);
void constraints_forget_loader(Vm *vm, const Loader *loader);
