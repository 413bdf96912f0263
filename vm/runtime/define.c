#include "vm/runtime/define.h"

#include <inttypes.h>
#include <string.h>

#include "support/containers.h"
#include "vm/heap/heap.h"
#include "vm/heap/log.h"
#include "vm/heap/store.h"
#include "vm/model/invariants.h"
#include "vm/options/options.h"
#include "vm/runtime/alterations.h"
#include "vm/runtime/calls.h"
#include "vm/runtime/class_table.h"
#include "vm/runtime/constraints.h"
#include "vm/runtime/dispatch.h"
#include "vm/runtime/editions.h"
#include "vm/runtime/entry.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/jdk_lookup.h"
#include "vm/runtime/loader_errors.h"
#include "vm/runtime/loaders.h"
#include "vm/runtime/loading.h"
#include "vm/runtime/members.h"
#include "vm/runtime/state.h"
#include "vm/runtime/strings.h"
#include "vm/runtime/supertypes.h"

// HotSpot ends a hidden class's name with its address. These give numbers of the same look.
static const uint64_t HIDDEN_NAME_BASE = 0x800c00000, HIDDEN_NAME_STEP = 0x400;

// Not inlined, so that the large ClassFault is off the C stack while supertypes load.
__attribute__((noinline)) static ClassFile *parse(Thread *t, const ClassDefinition *definition,
                                                  ClassBytes replacement) {
    const ParseOptions options = {
        .newest_version = t->vm->release->class_version,
        .privileged = definition->is_privileged || definition->loader->is_privileged,
        .may_be_contended = !t->vm->options->flags.RestrictContended,
        .trusted = definition->loader == t->vm->boot_loader && !replacement.data,
        .enable_preview = t->vm->options->enable_preview,
        .expected = definition->name ? definition->name->text : NULL,
    };
    ClassFault fault;
    fault.release_wanted = 0;
    ClassFile *file = classfile_parse(t->vm->symbols, replacement.data ? replacement.data : definition->bytes,
                                      replacement.data ? replacement.size : definition->size, &options, &fault);
    if (fault.release_wanted > t->vm->release_wanted) t->vm->release_wanted = fault.release_wanted;
    if (!file) throw_named(t, fault.error_class, fault.error.message);
    return file;
}

ClassFile *class_parse_redefinition(Thread *t, const Class *cls, ClassBytes bytes) {
    return parse(t, &(ClassDefinition){.loader = cls->loader, .name = cls->name}, bytes);
}

static bool check_name(Thread *t, const ClassDefinition *definition, const Class *cls) {
    const Symbol *name = cls->file->name;
    if (cls->access & ACC_MODULE) {
        return throw_new(t, CLASS_NoClassDefFoundError, "%s is not a class because access_flag ACC_MODULE is set",
                         name->text);
    }
    if (!cls->is_hidden && definition->name && definition->name != name) {
        return throw_new(t, CLASS_NoClassDefFoundError, "%s (wrong name: %s)", definition->name->text, name->text);
    }
    if (!cls->loader->is_privileged && strncmp(cls->name->text, "java/", strlen("java/")) == 0) {
        OWNED_TEXT package = name_with_dots(cls->package->name->text);
        return throw_new(t, CLASS_SecurityException, "Prohibited package name: %s", package);
    }
    return true;
}

static Class *class_from_file(Vm *vm, const ClassDefinition *definition, ClassFile *file) {
    const Symbol *given = definition->is_hidden && definition->name ? definition->name : file->name;
    OWNED_TEXT name = definition->is_hidden ? text_format("%s+0x%016" PRIx64, given->text,
                                                          HIDDEN_NAME_BASE + vm->class_count * HIDDEN_NAME_STEP)
                                            : text_copy(given->text);
    Class *cls = class_new(vm, KIND_INSTANCE, symbol_of(vm->symbols, name), definition->loader);
    edition_add(cls, file);
    cls->access = file->access;
    cls->is_hidden = definition->is_hidden;
    cls->is_weak = definition->is_weak;
    cls->nest_host = definition->is_hidden && !definition->nest_host ? cls : definition->nest_host;

    const Symbol *package_name = package_name_of(vm, given);
    Module *module = definition->image_module ? definition->image_module : cls->loader->unnamed_module;
    cls->package = package_ensure(vm, module, package_name);
    cls->package->has_classes = true;
    symbol_release(vm->symbols, package_name);
    return cls;
}

static bool check_jdk_members(Thread *t, const Class *cls) {
    if (cls->loader != t->vm->boot_loader) return true;
    OWNED_TEXT missing = jdk_missing_member(t->vm->jdk.names, cls->file, jdk_class_id(t->vm, cls->name));
    return !missing || throw_new(t, CLASS_LinkageError, "%s", missing);
}

// A transformer runs Java code in the middle of a lookup, so this or another thread may get there first.
static Class *defined_meanwhile(const ClassDefinition *definition) {
    return definition->is_lookup ? class_find_loaded(definition->loader, definition->name) : NULL;
}

// False with nothing pending if it has been defined meanwhile.
static bool build(Thread *t, const ClassDefinition *definition, Class *cls) {
    if (!check_name(t, definition, cls) || !check_jdk_members(t, cls) || !supertypes_load(t, cls)) return false;
    if (defined_meanwhile(definition)) return false;
    if (class_find_loaded(cls->loader, cls->name)) return throw_loader_conflict(t, cls->loader, cls);
    members_create(t->vm, cls);
    if (!dispatch_build_vtable(t, cls)) return false;
    layout_instance_fields(t->vm, cls);
    return true;
}

// Makes a completed class known to its loader. If that fails it stays behind, unnamed, until it is unloaded.
static bool publish(Thread *t, const ClassDefinition *definition, Class *cls) {
    Loader *loader = cls->loader;
    if (definition->protection_domain.slot) {
        JDK_STORE_REF(t, cls->mirror, Class_protection_domain, handle_get(definition->protection_domain));
    }
    if (definition->class_data.slot) JDK_STORE_REF(t, cls->mirror, Class_classData, handle_get(definition->class_data));
    if (loader->object && !cls->is_hidden) {
        CALL_JDK(t, ClassLoader_addClass, pass_ref((Handle){&loader->object}), pass_class(cls));
    }
    bool published = !thread_has_exception(t);
    if (published && cls->is_hidden && !cls->is_weak) arrput(loader->hidden_classes, cls);
    if (published && !cls->is_hidden && !constraints_record_class(t->vm, loader, cls)) {
        published = throw_loader_conflict(t, loader, cls);
    }
    ASSERT(cls->mirror || !t->vm->jdk.classes[CLASS_Class], "%s is published with no mirror", cls->name->text);
    cls->state = STATE_LOADED;
    return published;
}

// The caller frees the result.
static char *describe_source(const Vm *vm, const ClassDefinition *definition) {
    if (definition->source.slot && handle_get(definition->source))
        return string_to_utf8(vm, handle_get(definition->source));
    if (definition->image_module && definition->image_module->name)
        return text_format("jrt:/%s", definition->image_module->name->text);
    return definition->nest_host ? class_java_name(definition->nest_host) : text_copy("__JVM_DefineClass__");
}

static void log_load(const Vm *vm, const ClassDefinition *definition, const Class *cls) {
    OWNED_TEXT name = class_java_name(cls);
    OWNED_TEXT source = describe_source(vm, definition);
    log_line(vm, LOG_CLASS_LOAD, LOG_INFO, "%s source: %s", name, source);
}

static void track_source(Vm *vm, const ClassDefinition *definition, const Class *cls) {
    const Object *string = definition->source.slot ? handle_get(definition->source) : NULL;
    OWNED_TEXT source = string ? string_to_utf8(vm, string) : NULL;
    track_class_source(vm, cls, source);
}

__attribute__((noinline)) static void note_alterations(Vm *vm, const ClassDefinition *definition, Class *cls) {
    if (!cls->loader->is_privileged) return;
    ClassFault fault;
    ClassFile *original = classfile_parse(vm->symbols, definition->bytes, definition->size, &(ParseOptions){0}, &fault);
    if (!original) return;
    alterations_note(vm, cls, original);
    classfile_free(vm->symbols, original);
}

static Class *define(Thread *t, const ClassDefinition *definition) {
    Vm *vm = t->vm;
    const Transformed transformed = vm->instrumentation && !definition->is_hidden
                                        ? vm->runtime->upcalls->transform(t, definition)
                                        : (Transformed){0};
    const bool is_changed = transformed.result.data;
    ClassFile *file = parse(t, definition, transformed.result);
    free(transformed.result.data);
    if (!file) {
        free(transformed.base.data);
        return NULL;
    }
    Class *cls = class_from_file(vm, definition, file);
    class_edition(cls)->base = transformed.base;
    if (!build(t, definition, cls)) {
        class_free(vm, cls);
        return NULL;
    }
    if (is_changed) note_alterations(vm, definition, cls);
    return class_complete(t, cls) && publish(t, definition, cls) ? cls : NULL;
}

Class *class_define(Thread *t, const ClassDefinition *definition) {
    if (!entry_push(t)) return NULL;
    t->linking_depth++;
    Class *cls = define(t, definition);
    if (cls && t->vm->tracker) track_source(t->vm, definition, cls);
    if (cls && log_wants(t->vm, LOG_CLASS_LOAD, LOG_INFO)) log_load(t->vm, definition, cls);
    if (!cls && !thread_has_exception(t)) cls = defined_meanwhile(definition);
    t->linking_depth--;
    entry_pop(t);
    ASSERT_FAILS_BY_THROWING(t, cls);
    return cls;
}
