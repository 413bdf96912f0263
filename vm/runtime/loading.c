#include "vm/runtime/loading.h"

#include <string.h>

#include "support/containers.h"
#include "vm/heap/heap.h"
#include "vm/heap/store.h"
#include "vm/model/invariants.h"
#include "vm/runtime/calls.h"
#include "vm/runtime/class_table.h"
#include "vm/runtime/constraints.h"
#include "vm/runtime/dispatch.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/handle.h"
#include "vm/runtime/initialize.h"
#include "vm/runtime/jdk_lookup.h"
#include "vm/runtime/loader_errors.h"
#include "vm/runtime/loaders.h"
#include "vm/runtime/pending_loads.h"
#include "vm/runtime/state.h"
#include "vm/runtime/strings.h"

enum { MAX_DIMENSIONS = 255 };

Class *class_find_loaded(const Loader *loader, const Symbol *name) {
    DictionaryEntry *dictionary = loader->dictionary;
    return dictionary ? hmget(dictionary, name) : NULL;
}

static Class *call_load_class(Thread *t, Loader *loader, Handle object, const Symbol *name) {
    OWNED_TEXT dotted = name_with_dots(name->text);
    Handle text = handle_new(t, string_new(t, dotted));
    if (thread_has_exception(t)) return NULL;
    const Object *mirror = CALL_JDK(t, ClassLoader_loadClass, pass_ref(object), pass_ref(text)).ref;
    Class *cls = mirror ? mirror_class(t->vm, mirror) : NULL;
    if (!cls || cls->name != name || cls->kind != KIND_INSTANCE) return NULL;
    if (constraints_record_class(t->vm, loader, cls)) return cls;
    throw_loader_conflict(t, loader, cls);
    return NULL;
}

// A loader that has not declared itself parallel capable is locked while it is asked, and may not be asked again for
// the same class meanwhile.
static Class *ask_loader(Thread *t, Loader *loader, const Symbol *name) {
    HANDLE_SCOPE(t);
    Handle object = handle_new(t, loader->object);
    const bool serial = !JDK_REF(t->vm, loader->object, ClassLoader_parallelLockMap);
    const PendingLoad load = {t, loader, name, PENDING_REQUEST};
    if (serial && load_is_pending(load)) {
        throw_new(t, CLASS_ClassCircularityError, "%s", name->text);
        return NULL;
    }
    pending_load_begin(load);
    t->linking_depth++;
    if (serial) t->vm->runtime->upcalls->enter_monitor(t, handle_get(object));
    Class *cls = class_find_loaded(loader, name);
    if (!cls && !thread_has_exception(t)) cls = call_load_class(t, loader, object, name);
    if (serial) t->vm->runtime->upcalls->exit_monitor(t, handle_get(object));
    t->linking_depth--;
    pending_load_end(load);
    return cls;
}

// These three return NULL with nothing pending if the loader has no answer and has thrown nothing.
static Class *find_instance_class(Thread *t, Loader *loader, const Symbol *name) {
    Class *cls = class_find_loaded(loader, name);
    if (cls) return cls;
    if (loader->object && object_class(t->vm, loader->object) == t->vm->jdk.classes[CLASS_DelegatingClassLoader]) {
        // The loader of a reflection accessor sees exactly what its parent sees.
        return find_instance_class(t, loader_of(t, JDK_REF(t->vm, loader->object, ClassLoader_parent)), name);
    }
    return loader->object ? ask_loader(t, loader, name) : class_find_boot(t, name);
}

static Class *find_type(Thread *t, Loader *loader, const char *text) {
    const size_t dimensions = strspn(text, "[");
    const char *element = text + dimensions;
    Class *cls = t->vm->primitives[descriptor_type(element)];
    if (*element == 'L') {
        const Symbol *name = symbol_intern(t->vm->symbols, element + 1, strcspn(element + 1, ";"));
        cls = find_instance_class(t, loader, name);
        symbol_release(t->vm->symbols, name);
    }
    for (size_t i = 0; cls && i < dimensions; i++) cls = class_array_of(t, cls);
    return cls;
}

static Class *find(Thread *t, Loader *loader, const Symbol *name) {
    if (name->text[0] != '[') return find_instance_class(t, loader, name);
    return descriptor_is_valid_field(name->text, name->length) ? find_type(t, loader, name->text) : NULL;
}

static void throw_missing(Thread *t, const char *name, size_t length) {
    OWNED_TEXT message = text_format("%.*s", (int)length, name);
    if (!thread_has_exception(t)) {
        throw_new(t, CLASS_NoClassDefFoundError, "%s", message);
    } else if (exception_is(t, CLASS_ClassNotFoundException)) {
        throw_wrapped(t, CLASS_NoClassDefFoundError, message);
    }
}

Class *class_find(Thread *t, Loader *loader, const Symbol *name) {
    CHECK_MAY_COLLECT(t);
    Class *cls = find(t, loader, name);
    if (!cls && !thread_has_exception(t)) throw_new(t, CLASS_ClassNotFoundException, "%s", name->text);
    return cls;
}

Class *class_load(Thread *t, Loader *loader, const Symbol *name) {
    CHECK_MAY_COLLECT(t);
    Class *cls = find(t, loader, name);
    if (!cls) throw_missing(t, name->text, name->length);
    return cls;
}

Class *class_load_type(Thread *t, Loader *loader, const char *text) {
    Class *cls = find_type(t, loader, text);
    if (cls) return cls;
    const size_t length = (size_t)(descriptor_skip(text) - text), brackets = *text == 'L';
    throw_missing(t, text + brackets, length - 2 * brackets);
    return NULL;
}

Object *class_load_parameters(Thread *t, Loader *loader, const char *method_descriptor) {
    HANDLE_SCOPE(t);
    Class *array_class = jdk_array_class(t, CLASS_Class);
    if (!array_class) return NULL;
    Handle types = handle_new(t, array_new(t, array_class, (int32_t)descriptor_parameter_count(method_descriptor)));
    if (thread_has_exception(t)) return NULL;
    FOR_EACH_PARAMETER(p, method_descriptor, 0) {
        const Class *type = class_load_type(t, loader, p.text);
        if (!type) return NULL;
        array_store_ref(t, handle_get(types), (int32_t)p.index, type->mirror);
    }
    return handle_get(types);
}

static char *array_name(const Class *component) {
    if (component->kind == KIND_PRIMITIVE) return text_format("[%c", basic_type_letter(component->type));
    return text_format(class_is_array(component) ? "[%s" : "[L%s;", component->name->text);
}

Class *class_array_of(Thread *t, Class *component) {
    CHECK_MAY_COLLECT(t);
    if (component->array_class) return component->array_class;
    Vm *vm = t->vm;
    OWNED_TEXT name = array_name(component);
    if (component->type == TYPE_VOID || strspn(name, "[") > MAX_DIMENSIONS) {
        throw_plain(t, CLASS_IllegalArgumentException);
        return NULL;
    }
    HANDLE_SCOPE(t);
    handle_new(t, component->mirror);
    Class *cls = class_new(vm, KIND_ARRAY, symbol_of(vm->symbols, name), component->loader);
    const bool primitive = component->kind == KIND_PRIMITIVE;
    cls->component = component;
    cls->element_type = component->type;
    cls->element_shift =
        (uint8_t)__builtin_ctz(primitive ? basic_type_size(component->type) : vm->layout.reference_size);
    cls->package = component->package;
    cls->access = (component->access & ACC_PUBLIC) | ACC_FINAL | ACC_ABSTRACT;
    cls->is_weak = component->is_weak;
    cls->nest_host = cls;
    arrput(cls->interfaces, vm->jdk.classes[CLASS_Cloneable]);
    arrput(cls->interfaces, vm->jdk.classes[CLASS_Serializable]);
    class_set_supertypes(cls, vm->jdk.classes[CLASS_Object]);
    if (!dispatch_build_vtable(t, cls) || !class_complete(t, cls)) return NULL;
    cls->state = STATE_INITIALIZED;
    return component->array_class = cls;
}

Class *jdk_class_loaded(Thread *t, JdkClass id) {
    CHECK_MAY_COLLECT(t);
    if (t->vm->jdk.classes[id]) return t->vm->jdk.classes[id];
    const char *name = jdk_class_name(t->vm->jdk.names, id);
    ASSERT(name, "Java %d has no class number %d", t->vm->release->feature, id);
    return class_load(t, t->vm->boot_loader, symbol_find(t->vm->symbols, name, strlen(name)));
}

Class *jdk_class(Thread *t, JdkClass id) {
    Class *cls = jdk_class_loaded(t, id);
    return cls && class_initialize(t, cls) ? cls : NULL;
}

Class *jdk_array_class(Thread *t, JdkClass id) {
    Class *component = jdk_class_loaded(t, id);
    return component ? class_array_of(t, component) : NULL;
}
