// The VM's side of class loaders, modules and packages. Nothing here collects or throws.
#pragma once

#include "vm/model/vm.h"

// The Loader of a ClassLoader object, made at the first call; the boot loader for NULL.
Loader *loader_of(Thread *t, Object *object);
// Makes the boot loader and java.base.
void loaders_create(Vm *vm);
// Frees it with its modules, and clears their entries in the Vm.
void loader_free(Vm *vm, Loader *loader);

// "a/b" for "a/b/C". The caller releases the symbol.
const Symbol *package_name_of(Vm *vm, const Symbol *class_name);
// The loader's package of that name, or NULL.
Package *package_find(const Loader *loader, const Symbol *name);
// The same, made and put in `module` if there is none.
Package *package_ensure(Vm *vm, Module *module, const Symbol *name);

// Registers a named module with no object. It takes over one use of the name.
Module *module_new(Vm *vm, Loader *loader, const Symbol *name);
// Ties a module to its java.lang.Module, and gives that to the mirrors of the classes that it already has.
void module_bind(Thread *t, Module *module, Object *object);
// The Module of a java.lang.Module, or NULL if a named one has not been defined.
Module *module_of(Thread *t, Object *object);
// The loader's module of that name, or NULL.
Module *module_find(const Loader *loader, const Symbol *name);
