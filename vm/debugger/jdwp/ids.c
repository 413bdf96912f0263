// Objects, classes, members and values, to and from the wire.
#include "vm/debugger/engine/copy.h"
#include "vm/debugger/jdwp/server.h"
#include "vm/model/string.h"
#include "vm/tracking/tracking.h"

enum { COPY_SHIFT = 44, MEMBER_BITS = 16 };
enum { TAG_CLASS = 1, TAG_INTERFACE, TAG_ARRAY };

static bool is_copy(const Call *c) { return debugger_is_copy(c->server->d); }

static uint64_t to_wire(const Call *c, uint64_t id, uint64_t last_real) {
    return is_copy(c) && id > last_real ? id | (uint64_t)c->server->baggage.copies << COPY_SHIFT : id;
}

// 0 if it means nothing in this process.
static uint64_t from_wire(Call *c, uint64_t wire, uint64_t last_real) {
    const uint64_t id = wire & ((UINT64_C(1) << COPY_SHIFT) - 1), copy = wire >> COPY_SHIFT;
    if (is_copy(c)) return to_wire(c, id, last_real) == wire ? id : 0;
    c->needs_copy |= copy != 0 && copy == c->server->baggage.copies && c->server->d->has_copy;
    return copy ? 0 : id;
}

Object *take_object_or_null(Call *c) {
    const uint64_t wire = read_u8(&c->in);
    Object *object = tracker_find_object(c->vm, from_wire(c, wire, c->server->last_real_object));
    return object || !wire ? object : call_fail(c, JDWP_INVALID_OBJECT);
}

Object *take_object(Call *c) {
    Object *object = take_object_or_null(c);
    return object ? object : call_fail(c, JDWP_INVALID_OBJECT);
}

Object *take_instance(Call *c, JdkClass cls, JdwpError error) {
    Object *object = take_object(c);
    return object_is_instance(c->vm, object, c->vm->jdk.classes[cls]) ? object : call_fail(c, error);
}

static Class *class_of_id(const Vm *vm, uint64_t id) {
    Class *cls = id < vm->class_count ? vm->classes[id] : NULL;
    return cls && cls->state != STATE_DEFINING ? cls : NULL;
}

Class *take_class(Call *c) {
    Class *cls = class_of_id(c->vm, from_wire(c, read_u8(&c->in), c->server->last_real_class));
    return cls ? cls : call_fail(c, JDWP_INVALID_CLASS);
}

Method *take_method(Call *c) {
    const uint64_t id = read_u8(&c->in), index = (uint16_t)id;
    const Class *cls = class_of_id(c->vm, id >> MEMBER_BITS);
    return cls && index < cls->method_count ? &cls->methods[index] : call_fail(c, JDWP_INVALID_METHOD);
}

const Field *field_of_id(Call *c, uint64_t id) {
    const uint64_t index = (uint16_t)id;
    const Class *cls = class_of_id(c->vm, id >> MEMBER_BITS);
    const bool exists = cls && index < cls->field_count && cls->fields[index].info;
    return exists ? &cls->fields[index] : call_fail(c, JDWP_INVALID_FIELD);
}

const Field *take_field(Call *c) { return field_of_id(c, read_u8(&c->in)); }

Value take_value(Call *c, BasicType type) {
    if (type == TYPE_REFERENCE) return value_ref(take_object_or_null(c));
    const uint64_t bits = read_sized(&c->in, basic_type_size(type));
    if (type == TYPE_BOOLEAN) return value_bool(bits != 0);
    return type == TYPE_BYTE    ? value_int((int8_t)bits)
           : type == TYPE_SHORT ? value_int((int16_t)bits)
                                : (Value){.bits = bits};
}

void put_object(Call *c, const Object *object) {
    put_long(&c->out, to_wire(c, debugger_name_object(c->server->d, (Object *)object), c->server->last_real_object));
}

static uint8_t tag_of(const Vm *vm, const Object *object) {
    const Class *cls = object ? object_class(vm, object) : NULL;
    if (!cls) return 'L';
    if (class_is_array(cls)) return '[';
    if (cls == vm->jdk.classes[CLASS_String]) return 's';
    if (cls->is_mirror_class) return 'c';
    if (cls->is_loader_class) return 'l';
    if (object_is_instance(vm, object, vm->jdk.classes[CLASS_Thread])) return 't';
    return object_is_instance(vm, object, vm->jdk.classes[CLASS_ThreadGroup]) ? 'g' : 'L';
}

void put_tagged_object(Call *c, const Object *object) {
    put_byte(&c->out, tag_of(c->vm, object));
    put_object(c, object);
}

void put_class(Call *c, const Class *cls) {
    put_long(&c->out, cls ? to_wire(c, cls->id, c->server->last_real_class) : 0);
}

void put_tagged_class(Call *c, const Class *cls) {
    put_byte(&c->out, !cls                      ? TAG_CLASS
                      : class_is_array(cls)     ? TAG_ARRAY
                      : class_is_interface(cls) ? TAG_INTERFACE
                                                : TAG_CLASS);
    put_class(c, cls);
}

void put_field(Call *c, const Field *field) {
    put_long(&c->out, (uint64_t)field->owner->id << MEMBER_BITS | (uint64_t)(field - field->owner->fields));
}

void put_value(Call *c, BasicType type, Value value) {
    if (type == TYPE_REFERENCE) {
        put_tagged_object(c, value.ref);
        return;
    }
    const uint8_t tag = type == TYPE_VOID ? 'V' : (uint8_t)basic_type_letter(type);
    put_byte(&c->out, tag);
    put_sized(&c->out, value.bits, (size_t)tag_size(tag));
}

// An obsolete method has the id 0.
void put_location(Call *c, const Method *method, uint32_t bci) {
    put_tagged_class(c, method ? method->owner : NULL);
    put_long(&c->out, method && method == method_current(method) ? (uint64_t)method_id(method) : 0);
    put_long(&c->out, !method ? 0 : method_is_native(method) ? UINT64_MAX : bci);
}

void put_symbol(Call *c, const Symbol *symbol) { put_string(&c->out, symbol ? symbol->text : ""); }

void put_java_string(Call *c, const Object *string) {
    OWNED_TEXT text = string && JDK_REF(c->vm, string, String_value) ? string_to_utf8(c->vm, string) : NULL;
    put_string(&c->out, text ? text : "");
}
