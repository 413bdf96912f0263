#include "vm/model/nesting.h"

enum { VISIBILITY = ACC_PUBLIC | ACC_PRIVATE | ACC_PROTECTED };

const InnerClassInfo *inner_class_entry(const ClassFile *file, const Symbol *name) {
    for (uint16_t i = 0; i < file->inner_class_count; i++) {
        const InnerClassInfo *entry = &file->inner_classes[i];
        if (entry->inner && constant_text(file, entry->inner) == name) return entry;
    }
    return NULL;
}

const InnerClassInfo *class_own_entry(const Class *cls) {
    return cls->file ? inner_class_entry(cls->file, constant_text(cls->file, cls->file->this_class)) : NULL;
}

int32_t class_modifiers(const Class *cls) {
    if (cls->kind == KIND_PRIMITIVE) return ACC_PUBLIC | ACC_ABSTRACT | ACC_FINAL;
    if (cls->kind == KIND_ARRAY) return (class_modifiers(cls->component) & VISIBILITY) | ACC_ABSTRACT | ACC_FINAL;
    const InnerClassInfo *entry = class_own_entry(cls);
    return (entry ? entry->access : cls->access) & CLASS_MODIFIERS & ~ACC_SUPER;
}
