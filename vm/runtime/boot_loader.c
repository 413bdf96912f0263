// The boot loader's search: the JDK's image or --patch-module, then -Xbootclasspath/a, then what agents have added.
#include "vm/runtime/boot_loader.h"

#include <string.h>

#include "vm/host/host.h"
#include "vm/model/object.h"
#include "vm/options/options.h"
#include "vm/runtime/calls.h"
#include "vm/runtime/define.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/handle.h"
#include "vm/runtime/loaders.h"
#include "vm/runtime/loading.h"
#include "vm/runtime/state.h"
#include "vm/runtime/strings.h"

// The boot loader's named module that may hold the class. Until modules are defined, only java.base is searched.
static Module *module_for(Vm *vm, const Symbol *name) {
    const Symbol *package_name = package_name_of(vm, name);
    const Package *package = package_find(vm->boot_loader, package_name);
    symbol_release(vm->symbols, package_name);
    if (package) return package->module->name ? package->module : NULL;
    return vm->java_base->object ? NULL : vm->java_base;
}

static Class *define_found(Thread *t, Module *module, const Symbol *name, const uint8_t *bytes, size_t size) {
    return class_define(t, &(ClassDefinition){.loader = t->vm->boot_loader,
                                              .name = name,
                                              .bytes = bytes,
                                              .size = size,
                                              .image_module = module,
                                              .is_lookup = true});
}

static Class *find_in_image(Thread *t, Module *module, const Symbol *name) {
    HostClassFile found;
    if (!host_image_class(t->vm->host, name->text, &found) || strcmp(found.module, module->name->text) != 0)
        return NULL;
    return define_found(t, module, name, found.bytes, found.size);
}

// The class library already searches patches and the appended path for resources, jars included. `module` is NULL for
// the path. Returns NULL if there is no such class.
static Object *read_through_library(Thread *t, const Module *module, const Symbol *name) {
    HANDLE_SCOPE(t);
    OWNED_TEXT path = text_format("%s.class", name->text);
    Handle resource = handle_new(t, string_new(t, path));
    if (thread_has_exception(t)) return NULL;
    Handle module_name = handle_new(t, module ? string_new(t, module->name->text) : NULL);
    if (thread_has_exception(t)) return NULL;
    Handle stream =
        handle_new(t, CALL_JDK(t, BootLoader_findResourceAsStream, pass_ref(module_name), pass_ref(resource)).ref);
    if (!handle_get(stream)) return NULL;
    Handle bytes = handle_new(t, CALL_JDK(t, InputStream_readAllBytes, pass_ref(stream)).ref);
    if (handle_get(bytes)) CALL_JDK(t, InputStream_close, pass_ref(stream));
    return thread_has_exception(t) ? NULL : handle_get(bytes);
}

static Class *find_through_library(Thread *t, Module *module, const Symbol *name) {
    const Object *array = read_through_library(t, module, name);
    Class *cls = class_find_loaded(t->vm->boot_loader, name); // by another thread, meanwhile
    if (!array || cls) return array ? cls : NULL;
    const size_t size = (size_t)array_length(t->vm, array);
    uint8_t *bytes = memory_copy(ARRAY_ELEMENTS(const uint8_t, t->vm, array), size);
    cls = define_found(t, module, name, bytes, size);
    free(bytes);
    return cls;
}

static Class *find_appended(Thread *t, const Symbol *name) {
    AppendedClass *appended = t->vm->runtime->appended_classes;
    const AppendedClass *found = appended ? shgetp_null(appended, name->text) : NULL;
    return found ? define_found(t, NULL, name, found->value.data, found->value.size) : NULL;
}

Class *class_find_boot(Thread *t, const Symbol *name) {
    Vm *vm = t->vm;
    Class *cls = class_find_loaded(vm->boot_loader, name);
    if (cls) return cls;
    Module *module = module_for(vm, name);
    if (module && !module->is_patched) return find_in_image(t, module, name);
    const bool searched = module || vm->options->boot_class_path_append || vm->runtime->searches_folders;
    if (searched && vm->phase >= PHASE_MODULES) cls = find_through_library(t, module, name);
    return cls || module || thread_has_exception(t) ? cls : find_appended(t, name);
}

void boot_loader_add_path(Vm *vm, const char *path, bool is_folder) {
    string_list_add(&vm->runtime->appended_paths, path);
    vm->runtime->searches_folders |= is_folder;
}

void boot_loader_add_class(Vm *vm, const char *name, ClassBytes bytes) {
    Runtime *runtime = vm->runtime;
    if (!runtime->appended_classes) sh_new_strdup(runtime->appended_classes);
    if (shgeti(runtime->appended_classes, name) < 0)
        shput(runtime->appended_classes, name, bytes);
    else
        free(bytes.data);
}

const char *boot_loader_location(const Vm *vm) {
    char *const *added = vm->runtime->appended_paths;
    return vm->options->boot_class_path_append ? vm->options->boot_class_path_append : added ? added[0] : NULL;
}
