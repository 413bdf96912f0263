#include "vm/interpreter/link.h"

#include <string.h>

#include "vm/runtime/boxes.h"
#include "vm/runtime/constants.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/initialize.h"
#include "vm/runtime/kept.h"
#include "vm/runtime/loading.h"
#include "vm/runtime/resolve.h"

typedef struct {
    Operation get, put, get_static, put_static;
} FieldOperations;

static const FieldOperations field_operations[] = {
    [TYPE_BOOLEAN] = {DO_get_byte, DO_put_boolean, DO_get_static_boolean, DO_put_static},
    [TYPE_BYTE] = {DO_get_byte, DO_put_8, DO_get_static, DO_put_static},
    [TYPE_CHAR] = {DO_get_char, DO_put_16, DO_get_static, DO_put_static},
    [TYPE_SHORT] = {DO_get_short, DO_put_16, DO_get_static, DO_put_static},
    [TYPE_INT] = {DO_get_32, DO_put_32, DO_get_static_32, DO_put_static_32},
    [TYPE_FLOAT] = {DO_get_32, DO_put_32, DO_get_static_32, DO_put_static_32},
    [TYPE_LONG] = {DO_get_64, DO_put_64, DO_get_static_64, DO_put_static_64},
    [TYPE_DOUBLE] = {DO_get_64, DO_put_64, DO_get_static_64, DO_put_static_64},
    [TYPE_REFERENCE] = {DO_get_ref, DO_put_ref, DO_get_static_ref, DO_put_static_ref},
};

Linked link_after_initializing(Thread *t, Class *cls, Operation operation) {
    if (!class_initialize(t, cls)) return link_failed();
    return (Linked){operation, cls->state == STATE_INITIALIZED};
}

static bool check_final_update(const LinkSite *site, const Field *field) {
    enum { FIRST_STRICT_VERSION = 53 };
    const char *kind = field_is_static(field) ? "static" : "non-static";
    const char *initializer = field_is_static(field) ? "<clinit>" : "<init>";
    const bool own = field->owner == site->from->owner;
    if (own && (site->from->file->major_version < FIRST_STRICT_VERSION ||
                strcmp(site->method->name->text, initializer) == 0)) {
        return true;
    }
    OWNED_TEXT owner = class_java_name(field->owner);
    OWNED_TEXT from = class_java_name(site->from->owner);
    if (own) {
        return throw_new(site->thread, CLASS_IllegalAccessError,
                         "Update to %s final field %s.%s attempted from a different method (%s) than the initializer "
                         "method %s ",
                         kind, owner, field->name->text, site->method->name->text, initializer);
    }
    return throw_new(site->thread, CLASS_IllegalAccessError,
                     "Update to %s final field %s.%s attempted from a different class (%s) than the field's declaring "
                     "class",
                     kind, owner, field->name->text, from);
}

static bool is_referent(const Vm *vm, const Field *field) {
    return field->owner == vm->jdk.classes[CLASS_Reference] && symbol_is(field->name, "referent");
}

static Linked link_field(const LinkSite *site) {
    const bool is_static = site->opcode == OP_getstatic || site->opcode == OP_putstatic;
    const bool puts = site->opcode == OP_putfield || site->opcode == OP_putstatic;
    const Field *field = resolve_field(site->thread, site->from, site->index);
    if (!field) return link_failed();
    if (field_is_static(field) != is_static) {
        OWNED_TEXT owner = class_java_name(field->owner);
        throw_new(site->thread, CLASS_IncompatibleClassChangeError, "Expected %s field %s.%s",
                  is_static ? "static" : "non-static", owner, field->name->text);
        return link_failed();
    }
    if (puts && field->access & ACC_FINAL && !check_final_update(site, field)) return link_failed();
    const FieldOperations *operations = &field_operations[field->type];
    site->cell->wide = (int32_t)field->offset;
    if (!puts && is_referent(site->thread->vm, field)) return (Linked){DO_get_referent, true};
    if (!is_static) return (Linked){puts ? operations->put : operations->get, true};
    site->cell[1].cls = field->owner;
    site->cell[1].index = (int32_t)field->type;
    return link_after_initializing(site->thread, field->owner, puts ? operations->put_static : operations->get_static);
}

static Linked link_class(const LinkSite *site, Operation operation) {
    Class *cls = resolve_class(site->thread, site->from, site->index);
    if (cls && site->opcode == OP_anewarray) cls = class_array_of(site->thread, cls);
    if (!cls) return link_failed();
    site->cell[1].cls = cls;
    return (Linked){operation, true};
}

// A test of null resolves nothing.
static Linked link_type_test(const LinkSite *site, Operation operation) {
    return site->slots[site->cell->b].ref ? link_class(site, operation) : (Linked){operation, false};
}

static Linked link_new(const LinkSite *site) {
    if (link_class(site, DO_new_instance).operation == DO_link) return link_failed();
    Class *cls = site->cell[1].cls;
    if (cls->access & (ACC_ABSTRACT | ACC_INTERFACE) || cls->is_mirror_class) {
        OWNED_TEXT name = class_java_name(cls);
        throw_new(site->thread, cls->is_mirror_class ? CLASS_IllegalAccessError : CLASS_InstantiationError, "%s", name);
        return link_failed();
    }
    site->cell->wide = (int32_t)cls->instance_size;
    return link_after_initializing(site->thread, cls, DO_new_instance);
}

static Linked link_constant(const LinkSite *site) {
    const Vm *vm = site->thread->vm;
    const ClassFile *file = site->from->file;
    if (file->tags[site->index] == CONSTANT_CLASS) return link_class(site, DO_load_mirror);
    const uint32_t number = resolve_constant(site->thread, site->from, site->index);
    if (!number) return link_failed();
    if (file->tags[site->index] == CONSTANT_DYNAMIC &&
        descriptor_type(constant_member_descriptor(file, site->index)->text) != TYPE_REFERENCE) {
        Value value = value_none();
        box_open(vm, class_kept(vm, site->from->owner, number), &value);
        site->cell[1].constant = value.bits;
        return (Linked){DO_long_constant, true};
    }
    site->cell->wide = (int32_t)number;
    site->cell[1].cls = site->from->owner;
    return (Linked){DO_load_kept, true};
}

Linked link_instruction(Thread *t) {
    const Frame *frame = t->stack.frame;
    const Point *point = frame_point(frame);
    Method *method = code_scope_method(t->vm, frame->code, point->scope);
    const LinkSite site = {t,          frame->pc,    frame->slots, method, method->edition, point->pool_index,
                           point->bci, point->opcode};
    switch (site.opcode) {
    case OP_getstatic ... OP_putfield: return link_field(&site);
    case OP_invokevirtual ... OP_invokedynamic: return link_call(&site);
    case OP_new: return link_new(&site);
    case OP_anewarray: return link_class(&site, DO_new_array);
    case OP_multianewarray: return link_class(&site, DO_new_matrix);
    case OP_checkcast: return link_type_test(&site, DO_check_cast);
    case OP_instanceof: return link_type_test(&site, DO_instance_of);
    default: return link_constant(&site);
    }
}
