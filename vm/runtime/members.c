#include "vm/runtime/members.h"

#include <string.h>

#include "support/fatal.h"
#include "support/memory.h"
#include "vm/classfile/opcodes.h"
#include "vm/options/options.h"
#include "vm/runtime/jdk_lookup.h"

static void create_fields(Vm *vm, Class *cls, JdkClass id) {
    const ClassFile *file = cls->file;
    cls->fields = NEW_ARRAY(Field, file->field_count + jdk_injected_field_count(vm->jdk.names, id));
    for (; cls->field_count < file->field_count; cls->field_count++) {
        const FieldInfo *info = &file->fields[cls->field_count];
        cls->fields[cls->field_count] = (Field){
            .owner = cls,
            .name = info->name,
            .descriptor = info->descriptor,
            .info = info,
            .access = info->access,
            .type = descriptor_type(info->descriptor->text),
        };
    }
    jdk_inject_fields(vm, cls, id);
}

// JVMS 2.9.3.
static Polymorphic polymorphism(JdkClass id, const MethodInfo *info) {
    static const char *const names[] = {
        [POLYMORPHIC_INVOKE_BASIC] = "invokeBasic",       [POLYMORPHIC_LINK_STATIC] = "linkToStatic",
        [POLYMORPHIC_LINK_SPECIAL] = "linkToSpecial",     [POLYMORPHIC_LINK_VIRTUAL] = "linkToVirtual",
        [POLYMORPHIC_LINK_INTERFACE] = "linkToInterface", [POLYMORPHIC_LINK_NATIVE] = "linkToNative",
    };
    const uint16_t required = ACC_NATIVE | ACC_VARARGS;
    if ((id != CLASS_MethodHandle && id != CLASS_VarHandle) || (info->access & required) != required) {
        return POLYMORPHIC_NONE;
    }
    for (Polymorphic kind = POLYMORPHIC_INVOKE_BASIC; kind < COUNT_OF(names); kind++) {
        if (strcmp(info->name->text, names[kind]) == 0) return kind;
    }
    return POLYMORPHIC_GENERIC;
}

static bool is_finalize(const MethodInfo *info) {
    return !(info->access & ACC_STATIC) && strcmp(info->name->text, "finalize") == 0 &&
           strcmp(info->descriptor->text, "()V") == 0;
}

static void create_methods(Class *cls, JdkClass id) {
    const ClassFile *file = cls->file;
    cls->methods = class_edition(cls)->methods = NEW_ARRAY(Method, file->method_count);
    cls->method_count = file->method_count;
    for (uint16_t i = 0; i < file->method_count; i++) {
        const MethodInfo *info = &file->methods[i];
        const char *descriptor = info->descriptor->text;
        cls->methods[i] = (Method){
            .owner = cls,
            .name = info->name,
            .descriptor = info->descriptor,
            .edition = class_edition(cls),
            .info = info,
            .vtable_index = NO_VTABLE_INDEX,
            .index = i,
            .access = info->access,
            .argument_slots = (uint16_t)(descriptor_parameter_slots(descriptor) + !(info->access & ACC_STATIC)),
            .return_type = descriptor_type(descriptor_return(descriptor)),
            .polymorphic = polymorphism(id, info),
            .is_constructor = strcmp(info->name->text, "<init>") == 0,
            .is_hidden = cls->is_hidden || info->marks & MARK_HIDDEN,
        };
        if (is_finalize(info)) cls->has_finalizer = !(info->code_length == 1 && info->code[0] == OP_return);
    }
}

static ReferenceStrength strength_of(JdkClass id, ReferenceStrength inherited) {
    switch (id) {
    case CLASS_SoftReference: return STRENGTH_SOFT;
    case CLASS_WeakReference: return STRENGTH_WEAK;
    case CLASS_FinalReference: return STRENGTH_FINAL;
    case CLASS_PhantomReference: return STRENGTH_PHANTOM;
    default: return inherited;
    }
}

void members_create(Vm *vm, Class *cls) {
    const JdkClass id = cls->loader == vm->boot_loader ? jdk_class_id(vm, cls->name) : JDK_CLASS_COUNT;
    if (cls->super) {
        cls->has_finalizer = cls->super->has_finalizer;
        cls->is_loader_class = id == CLASS_ClassLoader || cls->super->is_loader_class;
        cls->strength = strength_of(id, cls->super->strength);
    }
    cls->is_mirror_class = id == CLASS_Class;
    create_fields(vm, cls, id);
    create_methods(cls, id);
    if (vm->options->finalization_disabled) cls->has_finalizer = false;
}
