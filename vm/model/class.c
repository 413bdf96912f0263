#include "vm/model/class.h"

#include <string.h>

#include "support/containers.h"

static bool extends(const Class *cls, const Class *target) {
    if (target->depth < DISPLAY_SIZE) return cls->display[target->depth] == target;
    while (cls->depth > target->depth) cls = cls->super;
    return cls == target;
}

InterfaceTable *class_interface_table(const Class *cls, const Class *interface) {
    for (ptrdiff_t i = 0; i < arrlen(cls->interface_tables); i++) {
        if (cls->interface_tables[i].interface == interface) return &cls->interface_tables[i];
    }
    return NULL;
}

bool class_is_subtype(const Class *cls, const Class *target) {
    while (class_is_array(cls) && class_is_array(target)) {
        cls = cls->component;
        target = target->component;
    }
    if (cls == target) return true;
    if (class_is_interface(target)) return class_interface_table(cls, target) != NULL;
    return extends(cls, target);
}

Edition *class_edition(const Class *cls) { return arrlast(cls->editions); }

Edition *class_edition_of(const Class *cls, const ClassFile *file) {
    Edition *const *edition = &arrlast(cls->editions);
    while ((*edition)->file != file) edition--;
    return *edition;
}

bool class_is_record(const Class *cls) {
    return cls->file && cls->file->is_record && cls->access & ACC_FINAL &&
           symbol_is(cls->super->name, "java/lang/Record");
}

bool field_is_trusted_final(const Field *field) {
    return field->access & ACC_FINAL &&
           (field_is_static(field) || field->owner->is_hidden || class_is_record(field->owner));
}

Field *class_declared_field(const Class *cls, const Symbol *name, const Symbol *descriptor) {
    for (uint32_t i = 0; i < cls->field_count; i++) {
        Field *field = &cls->fields[i];
        if (field->name == name && field->info && (!descriptor || field->descriptor == descriptor)) return field;
    }
    return NULL;
}

Method *class_declared_method(const Class *cls, const Symbol *name, const Symbol *descriptor) {
    for (uint32_t i = 0; i < cls->method_count; i++) {
        Method *method = &cls->methods[i];
        if (method->name == name && (!descriptor || method->descriptor == descriptor)) return method;
    }
    return NULL;
}

char *name_with_dots(const char *name) {
    char *dotted = text_copy(name);
    for (char *slash = dotted; (slash = strchr(slash, '/'));) *slash = '.';
    return dotted;
}

char *class_java_name(const Class *cls) {
    char *name = name_with_dots(cls->name->text);
    while (class_is_array(cls)) cls = cls->component;
    char *suffix = cls->is_hidden ? strrchr(name, '+') : NULL;
    if (suffix) *suffix = '/';
    return name;
}

static void append(char **text, const char *more) {
    char *longer = text_format("%s%s", *text, more);
    free(*text);
    *text = longer;
}

char *class_type_name(const Class *cls) {
    uint32_t dimensions = 0;
    for (; class_is_array(cls); cls = cls->component) dimensions++;
    char *name = class_java_name(cls);
    while (dimensions--) append(&name, "[]");
    return name;
}

char *method_spelling(const Class *owner, const Symbol *name, const Symbol *descriptor) {
    OWNED_TEXT result = descriptor_type_name(descriptor_return(descriptor->text));
    OWNED_TEXT owner_name = owner ? class_java_name(owner) : text_copy("");
    char *text = text_format("%s %s%s%s(", result, owner_name, owner ? "." : "", name->text);
    FOR_EACH_PARAMETER(p, descriptor->text, 0) {
        OWNED_TEXT parameter = descriptor_type_name(p.text);
        if (p.index > 0) append(&text, ", ");
        append(&text, parameter);
    }
    append(&text, ")");
    return text;
}

const Field *class_field_at(const Class *cls, uint64_t offset, bool is_static) {
    for (; cls; cls = is_static ? NULL : cls->super) {
        for (const Field *field = cls->fields; field < cls->fields + cls->field_count; field++) {
            if (field->offset == offset && field_is_static(field) == is_static) return field;
        }
    }
    return NULL;
}
