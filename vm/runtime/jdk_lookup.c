#include "vm/runtime/jdk_lookup.h"

#include "support/containers.h"
#include "support/fatal.h"
#include "vm/runtime/loading.h"
#include "vm/runtime/state.h"

typedef struct {
    JdkClass owner;
    bool is_static, is_injected; // of a field
    const char *name, *descriptor;
} Member;

static const char *const class_names[] = {
#define JDK_CLASS(id, name) name,
#include "vm/model/jdk_names.def"
};

static const Member fields[] = {
#define JDK_FIELD(cls, field, type) {CLASS_##cls, .name = #field, .descriptor = (type)},
#define JDK_STATIC(cls, field, type) {CLASS_##cls, .is_static = true, .name = #field, .descriptor = (type)},
#define JDK_INJECTED(cls, field, type) {CLASS_##cls, .is_injected = true, .name = #field, .descriptor = (type)},
#include "vm/model/jdk_names.def"
};

static const Member optional_fields[] = {
#define JDK_OPTIONAL_FIELD(cls, field, type) {CLASS_##cls, .name = #field, .descriptor = (type)},
#include "vm/model/jdk_names.def"
};

static const Member methods[] = {
#define JDK_METHOD(cls, id, method, type) {CLASS_##cls, .name = (method), .descriptor = (type)},
#include "vm/model/jdk_names.def"
};

void jdk_lookup_create(Vm *vm) {
    for (JdkClass id = 0; id < JDK_CLASS_COUNT; id++) {
        const Symbol *name = symbol_of(vm->symbols, class_names[id]);
        hmput(vm->runtime->jdk_classes, name, id);
    }
}

JdkClass jdk_class_id(const Vm *vm, const Symbol *name) {
    const JdkClassEntry *entry = hmgetp_null(vm->runtime->jdk_classes, name);
    return entry ? entry->value : JDK_CLASS_COUNT;
}

const char *jdk_class_name(JdkClass id) { return class_names[id]; }

uint32_t jdk_injected_field_count(JdkClass id) {
    uint32_t count = 0;
    for (JdkField f = 0; id != JDK_CLASS_COUNT && f < JDK_FIELD_COUNT; f++) {
        count += fields[f].owner == id && fields[f].is_injected;
    }
    return count;
}

void jdk_inject_fields(Vm *vm, Class *cls, JdkClass id) {
    for (JdkField f = 0; id != JDK_CLASS_COUNT && f < JDK_FIELD_COUNT; f++) {
        if (fields[f].owner != id || !fields[f].is_injected) continue;
        cls->fields[cls->field_count++] = (Field){
            .owner = cls,
            .name = symbol_of(vm->symbols, fields[f].name),
            .descriptor = symbol_of(vm->symbols, fields[f].descriptor),
            .access = ACC_PRIVATE,
            .type = descriptor_type(fields[f].descriptor),
        };
    }
}

static bool is_named(const Member *member, const Symbol *name, const Symbol *descriptor) {
    return symbol_is(name, member->name) && symbol_is(descriptor, member->descriptor);
}

static bool declares_field(const ClassFile *file, const Member *wanted) {
    for (uint32_t i = 0; i < file->field_count; i++) {
        const FieldInfo *field = &file->fields[i];
        if (is_named(wanted, field->name, field->descriptor))
            return !!(field->access & ACC_STATIC) == wanted->is_static;
    }
    return false;
}

static bool declares_method(const ClassFile *file, const Member *wanted) {
    for (uint32_t i = 0; i < file->method_count; i++) {
        if (is_named(wanted, file->methods[i].name, file->methods[i].descriptor)) return true;
    }
    return false;
}

static char *describe_missing(const char *kind, const Member *member) {
    return text_format("Tenure needs the %s %s.%s:%s, which this JDK does not have", kind, class_names[member->owner],
                       member->name, member->descriptor);
}

char *jdk_missing_member(const ClassFile *file, JdkClass id) {
    if (id == JDK_CLASS_COUNT) return NULL;
    for (const Member *field = fields; field < fields + JDK_FIELD_COUNT; field++) {
        if (field->owner == id && !field->is_injected && !declares_field(file, field))
            return describe_missing(field->is_static ? "static field" : "field", field);
    }
    for (const Member *method = methods; method < methods + JDK_METHOD_COUNT; method++) {
        if (method->owner == id && !declares_method(file, method)) return describe_missing("method", method);
    }
    return NULL;
}

static const Field *find_field(const Class *cls, const Member *wanted) {
    for (uint32_t i = 0; i < cls->field_count; i++) {
        const Field *field = &cls->fields[i];
        if (!field->info == wanted->is_injected && !!(field->access & ACC_STATIC) == wanted->is_static &&
            is_named(wanted, field->name, field->descriptor))
            return field;
    }
    return NULL;
}

static uint32_t required_offset(const Class *cls, const Member *wanted) {
    const Field *field = find_field(cls, wanted);
    ASSERT(field, "%s was defined without its field %s", cls->name->text, wanted->name);
    return field->offset;
}

static Method *required_method(const Class *cls, const Member *wanted) {
    for (uint32_t i = 0; i < cls->method_count; i++) {
        if (is_named(wanted, cls->methods[i].name, cls->methods[i].descriptor)) return &cls->methods[i];
    }
    UNREACHABLE("%s was defined without its method %s", cls->name->text, wanted->name);
}

void jdk_note_class(Vm *vm, Class *cls, JdkClass id) {
    if (id == JDK_CLASS_COUNT) return;
    vm->jdk.classes[id] = cls;
    for (JdkField f = 0; f < JDK_FIELD_COUNT; f++) {
        if (fields[f].owner == id) vm->jdk.offsets[f] = required_offset(cls, &fields[f]);
    }
    for (JdkOptionalField f = 0; f < JDK_OPTIONAL_FIELD_COUNT; f++) {
        if (optional_fields[f].owner == id) vm->jdk.optional_fields[f] = find_field(cls, &optional_fields[f]);
    }
    for (JdkMethod m = 0; m < JDK_METHOD_COUNT; m++) {
        if (methods[m].owner == id) vm->jdk.methods[m] = required_method(cls, &methods[m]);
    }
}

Method *jdk_method(Thread *t, JdkMethod id) { return jdk_class(t, methods[id].owner) ? t->vm->jdk.methods[id] : NULL; }
