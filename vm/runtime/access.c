#include "vm/runtime/access.h"

#include <string.h>

#include "support/containers.h"
#include "vm/model/invariants.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/resolve.h"
#include "vm/runtime/state.h"

const char *class_kind_word(const Class *cls) {
    if (class_is_interface(cls)) return "interface";
    return cls->access & ACC_ABSTRACT ? "abstract class" : "class";
}

static char *describe_place(const Vm *vm, const Class *cls) {
    const Module *module = class_module(vm, cls);
    const char *loader = cls->loader->description;
    if (!module->name) return text_format("unnamed module of loader %s", loader);
    const char *name = module->name->text;
    const bool of_jdk = module->location && strncmp(module->location, "jrt:/", strlen("jrt:/")) == 0;
    if (of_jdk || !module->version) return text_format("module %s of loader %s", name, loader);
    return text_format("module %s@%s of loader %s", name, module->version, loader);
}

char *class_describe_places(const Vm *vm, const Class *first, const Class *second) {
    OWNED_TEXT first_name = class_java_name(first);
    OWNED_TEXT first_place = describe_place(vm, first);
    if (!second) return text_format("%s is in %s", first_name, first_place);
    OWNED_TEXT second_name = class_java_name(second);
    if (class_module(vm, first) == class_module(vm, second)) {
        return text_format("%s and %s are in %s", first_name, second_name, first_place);
    }
    OWNED_TEXT second_place = describe_place(vm, second);
    return text_format("%s is in %s; %s is in %s", first_name, first_place, second_name, second_place);
}

static bool lists_nest_member(const Class *host, const Class *member) {
    if (!host->file || host->package != member->package) return false;
    for (uint16_t i = 0; i < host->file->nest_members.count; i++) {
        if (constant_text(host->file, host->file->nest_members.items[i]) == member->name) return true;
    }
    return false;
}

Class *class_nest_host(Thread *t, Class *cls) {
    CHECK_MAY_COLLECT(t);
    if (cls->nest_host) return cls->nest_host;
    Class *host = cls->file && cls->file->nest_host ? resolve_class(t, class_edition(cls), cls->file->nest_host) : NULL;
    if (exception_is(t, CLASS_VirtualMachineError)) return NULL;
    exception_take(t);
    return cls->nest_host = host && lists_nest_member(host, cls) ? host : cls;
}

static bool contains(const uint32_t *ids, uint32_t id) {
    for (ptrdiff_t i = 0; i < arrlen(ids); i++) {
        if (ids[i] == id) return true;
    }
    return false;
}

// Where an agent's classes are.
static bool is_class_path(const Module *module) {
    return !module->name && module->loader->is_builtin && (!module->loader->object || !module->loader->is_privileged);
}

static bool module_reads(const Vm *vm, const Module *from, const Module *target) {
    if (from->is_transformed && is_class_path(target)) return true;
    return !from->name || target == vm->java_base || (!target->name && from->reads_all_unnamed) ||
           contains(from->reads, target->id);
}

static bool is_exported(const Package *package, const Module *to) {
    return !package->module->name || package->module->is_open || package->exported_to_all ||
           (!to->name && package->exported_to_unnamed) || contains(package->exported_to, to->id);
}

typedef enum { ACCESS_GRANTED, ACCESS_NOT_PUBLIC, ACCESS_NOT_READ, ACCESS_NOT_EXPORTED } ClassAccess;

static ClassAccess class_access(const Vm *vm, const Class *from, const Class *target) {
    if (!target->package || target->package == from->package || class_is_reflection_accessor(vm, from)) {
        return ACCESS_GRANTED;
    }
    if (!(target->access & ACC_PUBLIC)) return ACCESS_NOT_PUBLIC;
    const Module *module = class_module(vm, from);
    if (module == target->package->module || vm->phase < PHASE_MODULES) return ACCESS_GRANTED;
    if (!module_reads(vm, module, target->package->module)) return ACCESS_NOT_READ;
    return is_exported(target->package, module) ? ACCESS_GRANTED : ACCESS_NOT_EXPORTED;
}

static char *describe_module(Thread *t, const Module *module) {
    if (module->name) return text_format("module %s", module->name->text);
    return text_format("unnamed module @0x%08x",
                       module->object ? t->vm->runtime->upcalls->identity_hash(t, module->object) : 0);
}

static bool throw_module_refusal(Thread *t, const char *prefix, const Class *from, const Class *target,
                                 ClassAccess access) {
    OWNED_TEXT from_name = class_java_name(from);
    OWNED_TEXT target_name = class_java_name(target);
    OWNED_TEXT from_module = describe_module(t, class_module(t->vm, from));
    OWNED_TEXT target_module = describe_module(t, class_module(t->vm, target));
    OWNED_TEXT package = name_with_dots(target->package->name->text);
    OWNED_TEXT reason = access == ACCESS_NOT_READ
                            ? text_format("%s does not read %s", from_module, target_module)
                            : text_format("%s does not export %s to %s", target_module, package, from_module);
    return throw_new(t, CLASS_IllegalAccessError, "%sclass %s (in %s) cannot access class %s (in %s) because %s",
                     prefix, from_name, from_module, target_name, target_module, reason);
}

bool access_check_class(Thread *t, const Class *from, const Class *target) {
    while (class_is_array(target)) target = target->component;
    const ClassAccess access = class_access(t->vm, from, target);
    if (access == ACCESS_GRANTED) return true;
    if (access != ACCESS_NOT_PUBLIC) return throw_module_refusal(t, "", from, target, access);
    OWNED_TEXT from_name = class_java_name(from);
    OWNED_TEXT target_name = class_java_name(target);
    OWNED_TEXT places = class_describe_places(t->vm, target, from);
    return throw_new(t, CLASS_IllegalAccessError, "failed to access class %s from class %s (%s)", target_name,
                     from_name, places);
}

bool access_check_supertype(Thread *t, const Class *cls, const Class *super) {
    const ClassAccess access = class_access(t->vm, cls, super);
    if (access == ACCESS_GRANTED) return true;
    const char *role = class_is_interface(super) ? "superinterface" : "superclass";
    if (access != ACCESS_NOT_PUBLIC) {
        OWNED_TEXT prefix = text_format("%s%s check failed: ", role, class_is_interface(super) ? "" : " access");
        return throw_module_refusal(t, prefix, cls, super, access);
    }
    OWNED_TEXT name = class_java_name(cls);
    OWNED_TEXT super_name = class_java_name(super);
    OWNED_TEXT places = class_describe_places(t->vm, cls, super);
    const bool abstract = super->access & ACC_ABSTRACT && !class_is_interface(super);
    return throw_new(t, CLASS_IllegalAccessError, "class %s cannot access its %s%s %s (%s)", name,
                     abstract ? "abstract " : "", role, super_name, places);
}

// False also when finding a nest host leaves an error pending.
static bool member_is_accessible(Thread *t, Class *from, const Class *named, Class *owner, uint16_t access) {
    if (access & ACC_PUBLIC || from == owner || class_is_reflection_accessor(t->vm, from)) return true;
    if (access & ACC_PRIVATE) {
        const Class *host = class_nest_host(t, from);
        return host && host == class_nest_host(t, owner);
    }
    if (from->package == owner->package) return true;
    return access & ACC_PROTECTED && class_is_subtype(from, owner) &&
           (access & ACC_STATIC || class_is_subtype(named, from) || class_is_subtype(from, named));
}

static bool throw_member_refusal(Thread *t, const Class *from, const Class *owner, uint16_t access,
                                 const char *member) {
    if (thread_has_exception(t)) return false;
    OWNED_TEXT from_name = class_java_name(from);
    OWNED_TEXT places = class_describe_places(t->vm, from, owner);
    return throw_new(t, CLASS_IllegalAccessError, "class %s tried to access %s%s%s%s (%s)", from_name,
                     access & ACC_ABSTRACT ? "abstract " : "", access & ACC_PROTECTED ? "protected " : "",
                     access & ACC_PRIVATE ? "private " : "", member, places);
}

bool access_check_field(Thread *t, Class *from, const Class *named, const Field *field) {
    if (member_is_accessible(t, from, named, field->owner, field->access)) return true;
    OWNED_TEXT owner = class_java_name(field->owner);
    OWNED_TEXT member = text_format("field %s.%s", owner, field->name->text);
    return throw_member_refusal(t, from, field->owner, field->access, member);
}

bool access_check_method(Thread *t, Class *from, const Class *named, const Method *method) {
    if (class_is_array(named) && strcmp(method->name->text, "clone") == 0) return true;
    if (member_is_accessible(t, from, named, method->owner, method->access)) return true;
    OWNED_TEXT spelling = method_spelling(method->owner, method->name, method->descriptor);
    OWNED_TEXT member = text_format("method '%s'", spelling);
    return throw_member_refusal(t, from, method->owner, method->access, member);
}
