#include "vm/instrument/shape.h"

static const Symbol *class_name_at(const ClassFile *file, uint16_t index) {
    return index ? constant_text(file, index) : NULL;
}

static bool has_same_supertypes(const ClassFile *one, const ClassFile *other) {
    if (one->super_name != other->super_name || one->interfaces.count != other->interfaces.count) return false;
    for (uint16_t i = 0; i < one->interfaces.count; i++) {
        if (constant_text(one, one->interfaces.items[i]) != constant_text(other, other->interfaces.items[i]))
            return false;
    }
    return true;
}

static bool lists_all(const ClassFile *file, IndexList list, const ClassFile *other, IndexList wanted) {
    for (uint16_t w = 0; w < wanted.count; w++) {
        uint16_t i = 0;
        while (i < list.count && constant_text(file, list.items[i]) != constant_text(other, wanted.items[w])) i++;
        if (i == list.count) return false;
    }
    return true;
}

// In any order.
static bool are_same_classes(const ClassFile *one, IndexList of_one, const ClassFile *other, IndexList of_other) {
    return of_one.count == of_other.count && lists_all(one, of_one, other, of_other) &&
           lists_all(other, of_other, one, of_one);
}

static bool are_same_fields(const FieldInfo *one, uint16_t count, const FieldInfo *other, uint16_t other_count) {
    if (count != other_count) return false;
    for (uint16_t i = 0; i < count; i++) {
        if (one[i].name != other[i].name || one[i].descriptor != other[i].descriptor ||
            one[i].access != other[i].access)
            return false;
    }
    return true;
}

static bool has_same_attributes(const ClassFile *one, const ClassFile *other) {
    return class_name_at(one, one->nest_host) == class_name_at(other, other->nest_host) &&
           are_same_classes(one, one->nest_members, other, other->nest_members) &&
           are_same_classes(one, one->permitted_subclasses, other, other->permitted_subclasses) &&
           one->is_record == other->is_record &&
           are_same_fields(one->components, one->component_count, other->components, other->component_count);
}

// Moves the methods that both have to the front of `changed`, in order, and returns how many those are.
static uint16_t align_methods(const ClassFile *current, ClassFile *changed) {
    uint16_t aligned = 0;
    for (const MethodInfo *wanted = current->methods; wanted < current->methods + current->method_count; wanted++) {
        for (uint16_t i = aligned; i < changed->method_count; i++) {
            const MethodInfo found = changed->methods[i];
            if (found.name != wanted->name || found.descriptor != wanted->descriptor) continue;
            changed->methods[i] = changed->methods[aligned];
            changed->methods[aligned++] = found;
            break;
        }
    }
    return aligned;
}

const char *shape_align(const ClassFile *current, ClassFile *changed) {
    if (!has_same_supertypes(current, changed)) return "change superclass or interfaces";
    if (current->access != changed->access) return "change the class modifiers";
    if (!has_same_attributes(current, changed))
        return "change the class NestHost, NestMembers, Record, or PermittedSubclasses attribute";
    if (!are_same_fields(current->fields, current->field_count, changed->fields, changed->field_count))
        return "change the schema (add/remove fields)";
    const uint16_t shared = align_methods(current, changed);
    if (shared < changed->method_count) return "add a method";
    if (shared < current->method_count) return "delete a method";
    for (uint16_t i = 0; i < shared; i++) {
        if ((current->methods[i].access ^ changed->methods[i].access) & ~ACC_NATIVE) return "change method modifiers";
    }
    return NULL;
}
