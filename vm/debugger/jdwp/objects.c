// The commands that read objects, arrays and the heap.
#include "vm/debugger/jdwp/server.h"
#include "vm/tracking/reachable.h"

void jdwp_object_exists(Call *c) { take_object(c); }

void jdwp_object_is_collected(Call *c) {
    put_byte(&c->out, take_object(c) == NULL);
    c->error = JDWP_OK;
}

void jdwp_object_type(Call *c) {
    const Object *object = take_object(c);
    if (object) put_tagged_class(c, object_class(c->vm, object));
}

void jdwp_mirror_type(Call *c) {
    const Object *mirror = take_instance(c, CLASS_Class, JDWP_INVALID_OBJECT);
    if (!mirror) return;
    const Class *cls = mirror_class(c->vm, mirror);
    if (cls) put_tagged_class(c, cls);
    if (!cls) call_fail(c, JDWP_INVALID_CLASS);
}

void jdwp_string_value(Call *c) { put_java_string(c, take_instance(c, CLASS_String, JDWP_INVALID_STRING)); }

// `object` is NULL where only statics will do.
static void put_field_values(Call *c, const Object *object) {
    const uint32_t count = read_u4(&c->in);
    put_int(&c->out, count);
    for (uint32_t i = 0; i < count && !c->error; i++) {
        const Field *field = take_field(c);
        if (!field) return;
        if (field_is_static(field) || object_is_instance(c->vm, object, field->owner)) {
            const Object *holder = field_is_static(field) ? field->owner->mirror : object;
            put_value(c, field->type, object_load(c->vm, holder, field->offset, field->type));
        } else {
            call_fail(c, JDWP_INVALID_FIELD);
        }
    }
}

void jdwp_type_values(Call *c) {
    if (take_class(c)) put_field_values(c, NULL);
}

void jdwp_object_values(Call *c) { put_field_values(c, take_object(c)); }

Object *take_array(Call *c) {
    Object *array = take_object(c);
    return array && class_is_array(object_class(c->vm, array)) ? array : call_fail(c, JDWP_INVALID_ARRAY);
}

bool take_range(Call *c, const Object *array, uint32_t *first, uint32_t *count) {
    const uint32_t length = (uint32_t)array_length(c->vm, array);
    *first = read_u4(&c->in);
    *count = read_u4(&c->in);
    if (*first > length) return call_fail(c, JDWP_INVALID_INDEX);
    if (*count == UINT32_MAX) *count = length - *first;
    return *count <= length - *first || call_fail(c, JDWP_INVALID_LENGTH);
}

void jdwp_array_length(Call *c) {
    const Object *array = take_array(c);
    if (array) put_int(&c->out, array_length(c->vm, array));
}

void jdwp_array_values(Call *c) {
    const Object *array = take_array(c);
    uint32_t first, count;
    if (!array || !take_range(c, array, &first, &count)) return;
    const Class *cls = object_class(c->vm, array);
    const BasicType type = cls->element_type;
    put_byte(&c->out, (uint8_t)cls->name->text[1]);
    put_int(&c->out, count);
    for (uint64_t i = first; i < first + count && arrlenu(c->out.bytes) <= REPLY_SIZE_LIMIT; i++) {
        const Value value = object_load(c->vm, array, array_class_base(c->vm, cls) + (i << cls->element_shift), type);
        if (type == TYPE_REFERENCE) {
            put_tagged_object(c, value.ref);
        } else {
            put_sized(&c->out, value.bits, basic_type_size(type));
        }
    }
}

// ---- Instances and referrers

// All that is strongly reachable, as a growable array.
static Object **reachable_objects(const Vm *vm) {
    Tracker *tracker = vm->tracker;
    uint32_t *holders = reachable_holders(tracker);
    Object **objects = NULL;
    for (uint32_t index = 1; index < tracker->life_count; index++)
        if (holders[index]) arrput(objects, life_object(tracker, &tracker->shown.lives[index]));
    free(holders);
    return objects;
}

void jdwp_vm_instance_counts(Call *c) {
    Object **objects = reachable_objects(c->vm);
    uint64_t *counts = NEW_ARRAY(uint64_t, c->vm->class_count);
    for (ptrdiff_t i = 0; i < arrlen(objects); i++) counts[object_class(c->vm, objects[i])->id]++;
    const uint32_t count = read_u4(&c->in);
    put_int(&c->out, count);
    for (uint32_t i = 0; i < count; i++) {
        const uint64_t id = read_u8(&c->in);
        put_long(&c->out, id < c->vm->class_count ? counts[id] : 0);
    }
    free(counts);
    arrfree(objects);
}

static bool refers_to(const Vm *vm, const Object *holder, const Object *target) {
    for (SlotWalk walk = slot_walk(vm, holder); slot_walk_next(&walk);)
        if (reference_load(&vm->layout, walk.slot) == target) return true;
    return false;
}

// The instances of `cls`, or else the referrers of `target`.
static void list_objects(Call *c, const Class *cls, const Object *target) {
    const int32_t most = (int32_t)read_u4(&c->in);
    if (most < 0) call_fail(c, JDWP_ILLEGAL_ARGUMENT);
    if (c->error) return;
    Object **objects = reachable_objects(c->vm);
    const size_t count = put_count(&c->out);
    for (ptrdiff_t i = 0, listed = 0; i < arrlen(objects) && (most == 0 || listed < most); i++) {
        if (cls ? object_class(c->vm, objects[i]) != cls : !refers_to(c->vm, objects[i], target)) continue;
        listed++;
        count_one(&c->out, count);
        put_tagged_object(c, objects[i]);
    }
    arrfree(objects);
}

void jdwp_type_instances(Call *c) { list_objects(c, take_class(c), NULL); }
void jdwp_object_referrers(Call *c) { list_objects(c, NULL, take_object(c)); }
