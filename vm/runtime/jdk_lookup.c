#include "vm/runtime/jdk_lookup.h"

#include <string.h>

#include "support/containers.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/loading.h"
#include "vm/runtime/state.h"

typedef struct {
    JdkClass owner;
    const char *name, *descriptor; // a field has a descriptor only if it is injected
} Member;

static const char *const class_names[] = {
#define JDK_CLASS(id, name) name,
#include "vm/model/jdk_names.def"
};

static const Member fields[] = {
#define JDK_FIELD(cls, name) {CLASS_##cls, #name, NULL},
#define JDK_INJECTED(cls, name, descriptor) {CLASS_##cls, #name, descriptor},
#include "vm/model/jdk_names.def"
};

static const Member methods[] = {
#define JDK_METHOD(cls, id, name, descriptor) {CLASS_##cls, name, descriptor},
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
        count += fields[f].owner == id && fields[f].descriptor;
    }
    return count;
}

void jdk_inject_fields(Vm *vm, Class *cls, JdkClass id) {
    for (JdkField f = 0; id != JDK_CLASS_COUNT && f < JDK_FIELD_COUNT; f++) {
        if (fields[f].owner != id || !fields[f].descriptor) continue;
        cls->fields[cls->field_count++] = (Field){
            .owner = cls,
            .name = symbol_of(vm->symbols, fields[f].name),
            .descriptor = symbol_of(vm->symbols, fields[f].descriptor),
            .access = ACC_PRIVATE,
            .type = descriptor_type(fields[f].descriptor),
        };
    }
}

static uint32_t find_offset(const Class *cls, const Member *wanted) {
    for (uint32_t i = 0; i < cls->field_count; i++) {
        const Field *field = &cls->fields[i];
        if (!field->info == !!wanted->descriptor && strcmp(field->name->text, wanted->name) == 0) return field->offset;
    }
    return 0;
}

static Method *find_method(const Class *cls, const Member *wanted) {
    for (uint32_t i = 0; i < cls->method_count; i++) {
        Method *method = &cls->methods[i];
        if (strcmp(method->name->text, wanted->name) != 0) continue;
        if (!wanted->descriptor || strcmp(method->descriptor->text, wanted->descriptor) == 0) return method;
    }
    return NULL;
}

void jdk_note_class(Vm *vm, Class *cls, JdkClass id) {
    if (id == JDK_CLASS_COUNT) return;
    vm->jdk.classes[id] = cls;
    for (JdkField f = 0; f < JDK_FIELD_COUNT; f++) {
        if (fields[f].owner == id) vm->jdk.offsets[f] = find_offset(cls, &fields[f]);
    }
    for (JdkMethod m = 0; m < JDK_METHOD_COUNT; m++) {
        if (methods[m].owner == id) vm->jdk.methods[m] = find_method(cls, &methods[m]);
    }
}

Method *jdk_method(Thread *t, JdkMethod id) {
    if (!jdk_class(t, methods[id].owner)) return NULL;
    Method *method = t->vm->jdk.methods[id];
    if (!method) {
        throw_new(t, CLASS_NoSuchMethodError, "Tenure needs %s.%s, which this JDK does not have",
                  class_names[methods[id].owner], methods[id].name);
    }
    return method;
}
