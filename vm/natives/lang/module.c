// How the class library tells the VM about modules, and asks about the boot loader's packages.
#include "support/containers.h"
#include "support/string_list.h"
#include "vm/natives/lang/names.h"
#include "vm/natives/library.h"
#include "vm/natives/making.h"
#include "vm/options/options.h"
#include "vm/runtime/boot_loader.h"
#include "vm/runtime/loaders.h"

#include <string.h>

// The loader's package whose name is in the String, or NULL.
static Package *package_named(const Vm *vm, const Loader *loader, const Object *string) {
    const Symbol *name = internal_name_of(vm, string);
    Package *package = package_find(loader, name);
    symbol_release(vm->symbols, name);
    return package;
}

static bool check_package_is_free(Thread *t, const Loader *loader, const char *module_name, const Object *string) {
    const Package *package = package_named(t->vm, loader, string);
    if (!package) return true;
    OWNED_TEXT name = string_to_utf8(t->vm, string);
    if (!package->module->name) {
        return throw_new(t, CLASS_IllegalStateException,
                         "Package %s for module %s is already in the unnamed module defined to the class loader", name,
                         module_name);
    }
    return throw_new(t, CLASS_IllegalStateException,
                     "Package %s for module %s is already in another module, %s, defined to the class loader", name,
                     module_name, package->module->name->text);
}

static bool check_can_define(Thread *t, const Loader *loader, const Symbol *name, const Object *packages) {
    if (module_find(loader, name)) {
        return throw_new(t, CLASS_IllegalStateException, "Module %s is already defined", name->text);
    }
    for (int32_t i = 0; packages && i < array_length(t->vm, packages); i++) {
        if (!check_package_is_free(t, loader, name->text, array_load_ref(t->vm, packages, i))) return false;
    }
    return true;
}

// java.base exists from the start, and only lacks its object. NULL with an exception pending.
static Module *module_to_define(Thread *t, const Object *object, const Object *packages) {
    Vm *vm = t->vm;
    Loader *loader = loader_of(t, JDK_REF(vm, object, Module_loader));
    const Symbol *name = string_to_symbol(vm, JDK_REF(vm, object, Module_name));
    const bool is_base = loader == vm->boot_loader && name == vm->java_base->name && !vm->java_base->object;
    if (!is_base && check_can_define(t, loader, name, packages)) return module_new(vm, loader, name);
    symbol_release(vm->symbols, name);
    return is_base ? vm->java_base : NULL;
}

static Value module_define(Thread *t, const NativeArgs *args) {
    Vm *vm = t->vm;
    Module *module = module_to_define(t, arg_object(args, 0), arg_object(args, 4));
    if (!module) return value_none();
    module->is_open = arg_bool(args, 1);
    if (arg_object(args, 2)) text_replace(&module->version, string_to_utf8(vm, arg_object(args, 2)));
    if (arg_object(args, 3)) text_replace(&module->location, string_to_utf8(vm, arg_object(args, 3)));
    const Object *packages = arg_object(args, 4);
    for (int32_t i = 0; packages && i < array_length(vm, packages); i++) {
        const Symbol *name = internal_name_of(vm, array_load_ref(vm, packages, i));
        package_ensure(vm, module, name);
        symbol_release(vm->symbols, name);
    }
    module_bind(t, module, arg_object(args, 0));
    return value_none();
}

// NULL with an exception pending.
static Module *arg_module(Thread *t, const NativeArgs *args, int32_t n) {
    if (!arg_require(t, args, n)) return NULL;
    Module *module = module_of(t, arg_object(args, n));
    if (!module) throw_new(t, CLASS_IllegalArgumentException, "the module is not defined");
    return module;
}

static void add_once(uint32_t **ids, const Module *module) {
    for (ptrdiff_t i = 0; i < arrlen(*ids); i++) {
        if ((*ids)[i] == module->id) return;
    }
    arrput(*ids, module->id);
}

static Value module_add_reads(Thread *t, const NativeArgs *args) {
    Module *from = arg_module(t, args, 0);
    if (!from) return value_none();
    if (!arg_object(args, 1)) {
        from->reads_all_unnamed = true;
        return value_none();
    }
    const Module *to = arg_module(t, args, 1);
    if (to) add_once(&from->reads, to);
    return value_none();
}

// The package that the first two arguments name. NULL if its module exports everything, or with an exception pending.
static Package *package_to_export(Thread *t, const NativeArgs *args) {
    const Module *from = arg_module(t, args, 0);
    if (!from || !from->name || from->is_open || !arg_require(t, args, 1)) return NULL;
    Package *package = package_named(t->vm, from->loader, arg_object(args, 1));
    if (package && package->module == from) return package;
    OWNED_TEXT name = string_to_utf8(t->vm, arg_object(args, 1));
    throw_new(t, CLASS_IllegalArgumentException, "Package %s not found in from_module %s", name, from->name->text);
    return NULL;
}

static Value module_add_exports(Thread *t, const NativeArgs *args) {
    Package *package = package_to_export(t, args);
    const Module *to = package ? arg_module(t, args, 2) : NULL;
    if (to) add_once(&package->exported_to, to);
    return value_none();
}

static Value module_add_exports_to_all(Thread *t, const NativeArgs *args) {
    Package *package = package_to_export(t, args);
    if (package) package->exported_to_all = true;
    return value_none();
}

static Value module_add_exports_to_unnamed(Thread *t, const NativeArgs *args) {
    Package *package = package_to_export(t, args);
    if (package) package->exported_to_unnamed = true;
    return value_none();
}

static Value boot_set_unnamed_module(Thread *t, const NativeArgs *args) {
    module_bind(t, t->vm->boot_loader->unnamed_module, arg_object(args, 0));
    return value_none();
}

static Value boot_package_names(Thread *t, const NativeArgs *args IGNORED) {
    const PackageEntry *packages = t->vm->boot_loader->packages;
    StringList names = NULL;
    for (ptrdiff_t i = 0; i < hmlen(packages); i++) {
        if (packages[i].value->has_classes && packages[i].key->length) string_list_add(&names, packages[i].key->text);
    }
    Object *array = string_array_new(t, names);
    string_list_free(&names);
    return value_ref(array);
}

static Value boot_package_location(Thread *t, const NativeArgs *args) {
    const Package *package = package_named(t->vm, t->vm->boot_loader, arg_object(args, 0));
    if (!package || !package->has_classes) return value_none();
    const char *location = package->module->name ? package->module->location : boot_loader_location(t->vm);
    return value_ref(location ? string_new(t, location) : NULL);
}

static const Native module_natives[] = {
    NATIVE("defineModule0", "(Ljava/lang/Module;ZLjava/lang/String;Ljava/lang/String;[Ljava/lang/Object;)V",
           module_define),
    NATIVE("addReads0", "(Ljava/lang/Module;Ljava/lang/Module;)V", module_add_reads),
    NATIVE("addExports0", "(Ljava/lang/Module;Ljava/lang/String;Ljava/lang/Module;)V", module_add_exports),
    NATIVE("addExportsToAll0", "(Ljava/lang/Module;Ljava/lang/String;)V", module_add_exports_to_all),
    NATIVE("addExportsToAllUnnamed0", "(Ljava/lang/Module;Ljava/lang/String;)V", module_add_exports_to_unnamed),
    {0},
};

static const Native boot_loader_natives[] = {
    NATIVE("setBootLoaderUnnamedModule0", "(Ljava/lang/Module;)V", boot_set_unnamed_module),
    NATIVE("getSystemPackageNames", "()[Ljava/lang/String;", boot_package_names),
    NATIVE("getSystemPackageLocation", "(Ljava/lang/String;)Ljava/lang/String;", boot_package_location),
    {0},
};

const NativeClass module_family[] = {
    NATIVE_CLASS("java/lang/Module", module_natives),
    NATIVE_CLASS("jdk/internal/loader/BootLoader", boot_loader_natives),
    {0},
};
