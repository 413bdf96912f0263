// The commands about the VM as a whole, its loaders and its modules.
#include "support/fatal.h"
#include "support/string_list.h"
#include "vm/debugger/jdwp/server.h"
#include "vm/options/options.h"
#include "vm/runtime/loading.h"

void jdwp_vm_version(Call *c) {
    put_string(&c->out, "Tenure " TENURE_VERSION ", replaying a trace");
    put_int(&c->out, c->vm->release->feature);
    put_int(&c->out, 0);
    put_string(&c->out, c->server->d->setup->java_version);
    put_string(&c->out, "Tenure");
}

void jdwp_vm_id_sizes(Call *c) {
    enum { KINDS_OF_ID = 5 };
    for (int32_t i = 0; i < KINDS_OF_ID; i++) put_int(&c->out, sizeof(uint64_t));
}

void jdwp_vm_dispose(Call *c) { c->quits = true; }

enum { OLD_CAPABILITIES = 7, NEW_CAPABILITIES = 32 };
static const bool capabilities[NEW_CAPABILITIES] = {
    true,  // watch field modification
    true,  // watch field access
    true,  // get bytecodes
    true,  // get the synthetic attribute
    true,  // get owned monitors
    true,  // get the contended monitor
    true,  // get a monitor's owner and waiters
    false, // redefine classes
    false, // add methods
    false, // redefine without restriction
    true,  // pop frames
    true,  // use instance filters
    true,  // get the source debug extension
    true,  // request the VM's death
    true,  // set a default stratum
    true,  // get instances and referrers
    false, // request monitor events
    true,  // get the frames of monitors
    true,  // use source name filters
    true,  // get the constant pool
    false, // force an early return
};

void jdwp_vm_capabilities(Call *c) {
    for (size_t i = 0; i < OLD_CAPABILITIES; i++) put_byte(&c->out, capabilities[i]);
}

void jdwp_vm_capabilities_new(Call *c) {
    for (size_t i = 0; i < NEW_CAPABILITIES; i++) put_byte(&c->out, capabilities[i]);
}

void jdwp_vm_class_paths(Call *c) {
    const char *path = options_property(c->vm->options, "java.class.path");
    StringList entries = path && *path ? string_list_split(path, ':') : NULL;
    put_string(&c->out, ".");
    put_int(&c->out, arrlen(entries));
    for (ptrdiff_t i = 0; i < arrlen(entries); i++) put_string(&c->out, entries[i]);
    put_int(&c->out, 0);
    string_list_free(&entries);
}

// With a signature wanted, it is not repeated.
static void list_classes(Call *c, const char *wanted, bool with_generic) {
    const size_t count = put_count(&c->out);
    for (uint32_t id = 1; id < c->vm->class_count; id++) {
        const Class *cls = c->vm->classes[id];
        OWNED_TEXT signature = class_is_listed(cls) ? class_signature(cls) : NULL;
        if (!signature || (wanted && strcmp(signature, wanted) != 0)) continue;
        count_one(&c->out, count);
        put_tagged_class(c, cls);
        if (!wanted) put_string(&c->out, signature);
        if (with_generic) put_symbol(c, cls->file ? cls->file->signature : NULL);
        put_int(&c->out, class_status(cls));
    }
}

void jdwp_vm_all_classes(Call *c) { list_classes(c, NULL, false); }
void jdwp_vm_all_generic_classes(Call *c) { list_classes(c, NULL, true); }

void jdwp_vm_classes_by_signature(Call *c) {
    OWNED_TEXT wanted = read_string(&c->in);
    list_classes(c, wanted, false);
}

// A client checks the types of arguments against this, so it has those of the boot loader too, and those that a call
// has loaded.
void jdwp_loader_classes(Call *c) {
    const Object *object = take_instance(c, CLASS_ClassLoader, JDWP_INVALID_CLASS_LOADER);
    if (!object || (c->server->d->has_copy && !call_is_in_copy(c))) return;
    const Loader *loader = NULL;
    for (ptrdiff_t i = 0; i < arrlen(c->vm->loaders); i++)
        if (c->vm->loaders[i] && c->vm->loaders[i]->object == object) loader = c->vm->loaders[i];
    const size_t count = put_count(&c->out);
    for (uint32_t id = 1; id < c->vm->class_count; id++) {
        const Class *cls = c->vm->classes[id], *element = cls;
        if (!cls || cls->kind == KIND_PRIMITIVE || cls->state == STATE_DEFINING) continue;
        while (element->component) element = element->component;
        const Class *known = loader ? class_find_loaded(loader, element->name) : NULL;
        if (known ? known != element : element->loader->object || element->is_hidden) continue;
        count_one(&c->out, count);
        put_tagged_class(c, cls);
    }
}

void jdwp_vm_all_modules(Call *c) {
    const size_t count = put_count(&c->out);
    for (Module **module = c->vm->modules; module < arrend(c->vm->modules); module++) {
        if (!*module || !(*module)->object) continue;
        count_one(&c->out, count);
        put_object(c, (*module)->object);
    }
}

void jdwp_module_name(Call *c) {
    put_java_string(c, field_value(c->vm, take_instance(c, CLASS_Module, JDWP_INVALID_MODULE), "name").ref);
}

void jdwp_module_loader(Call *c) {
    put_object(c, field_value(c->vm, take_instance(c, CLASS_Module, JDWP_INVALID_MODULE), "loader").ref);
}
