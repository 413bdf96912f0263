#include "vm/runtime/loaders.h"

#include <string.h>

#include "support/containers.h"
#include "vm/heap/store.h"
#include "vm/runtime/constraints.h"
#include "vm/runtime/strings.h"

Module *module_new(Vm *vm, Loader *loader, const Symbol *name) {
    Module *module = NEW(Module);
    *module = (Module){.id = (uint32_t)arrlen(vm->modules), .name = name, .loader = loader};
    arrput(vm->modules, module);
    if (name) arrput(loader->named_modules, module);
    return module;
}

static Loader *loader_new(Vm *vm) {
    Loader *loader = NEW(Loader);
    loader->id = (uint32_t)arrlen(vm->loaders);
    arrput(vm->loaders, loader);
    loader->unnamed_module = module_new(vm, loader, NULL);
    return loader;
}

void loaders_create(Vm *vm) {
    arrput(vm->modules, NULL);
    Loader *boot = vm->boot_loader = loader_new(vm);
    boot->description = text_copy("'bootstrap'");
    boot->is_builtin = boot->is_privileged = true;
    vm->java_base = module_new(vm, boot, symbol_of(vm->symbols, "java.base"));
}

static Loader *loader_register(Vm *vm, Object *object) {
    Loader *loader = loader_new(vm);
    const Class *cls = object_class(vm, object);
    const Object *name = JDK_REF(vm, object, ClassLoader_nameAndId);
    loader->object = object;
    loader->description = name ? string_to_modified_utf8(vm, name) : class_java_name(cls);
    loader->is_privileged = cls == vm->jdk.classes[CLASS_PlatformClassLoader];
    loader->is_builtin = loader->is_privileged || cls == vm->jdk.classes[CLASS_AppClassLoader];
    JDK_VALUE(int64_t, vm, object, ClassLoader_loader_id) = loader->id;
    return loader;
}

Loader *loader_of(Thread *t, Object *object) {
    Vm *vm = t->vm;
    if (!object) return vm->boot_loader;
    const int64_t id = JDK_VALUE(int64_t, vm, object, ClassLoader_loader_id);
    Loader *loader = id ? vm->loaders[id] : loader_register(vm, object);
    Object *unnamed = JDK_REF(vm, object, ClassLoader_unnamedModule);
    if (unnamed && !loader->unnamed_module->object) {
        loader->unnamed_module->object = unnamed;
        JDK_VALUE(int64_t, vm, unnamed, Module_module_id) = loader->unnamed_module->id;
    }
    return loader;
}

static void module_free(Vm *vm, Module *module) {
    vm->modules[module->id] = NULL;
    if (module->name) symbol_release(vm->symbols, module->name);
    free(module->version);
    free(module->location);
    arrfree(module->reads);
    free(module);
}

void loader_free(Vm *vm, Loader *loader) {
    constraints_forget_loader(vm, loader);
    for (ptrdiff_t i = 0; i < hmlen(loader->packages); i++) {
        Package *package = loader->packages[i].value;
        symbol_release(vm->symbols, package->name);
        arrfree(package->exported_to);
        free(package);
    }
    module_free(vm, loader->unnamed_module);
    for (ptrdiff_t i = 0; i < arrlen(loader->named_modules); i++) module_free(vm, loader->named_modules[i]);
    vm->loaders[loader->id] = NULL;
    arrfree(loader->named_modules);
    hmfree(loader->packages);
    hmfree(loader->dictionary);
    arrfree(loader->hidden_classes);
    free(loader->description);
    free(loader);
}

Package *package_find(const Loader *loader, const Symbol *name) {
    PackageEntry *packages = loader->packages;
    return packages ? hmget(packages, name) : NULL;
}

Package *package_ensure(Vm *vm, Module *module, const Symbol *name) {
    Package *package = package_find(module->loader, name);
    if (package) return package;
    package = NEW(Package);
    *package = (Package){.name = symbol_intern(vm->symbols, name->text, name->length), .module = module};
    hmput(module->loader->packages, name, package);
    return package;
}

void module_bind(Thread *t, Module *module, Object *object) {
    Vm *vm = t->vm;
    module->object = object;
    JDK_VALUE(int64_t, vm, object, Module_module_id) = module->id;
    // Only the boot loader can have classes in a module before Java has defined it.
    if (module != vm->java_base && module != vm->boot_loader->unnamed_module) return;
    for (uint32_t id = 1; id < vm->class_count; id++) {
        const Class *cls = vm->classes[id];
        if (cls && cls->mirror && class_module(vm, cls) == module) JDK_STORE_REF(t, cls->mirror, Class_module, object);
    }
}

Module *module_of(Thread *t, Object *object) {
    const int64_t id = JDK_VALUE(int64_t, t->vm, object, Module_module_id);
    if (id) return t->vm->modules[id];
    if (JDK_REF(t->vm, object, Module_name)) return NULL;
    return loader_of(t, JDK_REF(t->vm, object, Module_loader))->unnamed_module;
}

Module *module_find(const Loader *loader, const Symbol *name) {
    for (ptrdiff_t i = 0; i < arrlen(loader->named_modules); i++) {
        if (loader->named_modules[i]->name == name) return loader->named_modules[i];
    }
    return NULL;
}

const Symbol *package_name_of(Vm *vm, const Symbol *class_name) {
    const char *slash = strrchr(class_name->text, '/');
    return symbol_intern(vm->symbols, class_name->text, slash ? (size_t)(slash - class_name->text) : 0);
}
