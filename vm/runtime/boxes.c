#include "vm/runtime/boxes.h"

#include "vm/heap/heap.h"
#include "vm/model/invariants.h"
#include "vm/model/object.h"
#include "vm/runtime/loading.h"

#define WRAPPER(name) \
    { CLASS_##name, FIELD_##name##_value }

static const struct {
    JdkClass cls;
    JdkField value;
} wrappers[] = {
    [TYPE_BOOLEAN] = WRAPPER(Boolean), [TYPE_CHAR] = WRAPPER(Character), [TYPE_FLOAT] = WRAPPER(Float),
    [TYPE_DOUBLE] = WRAPPER(Double),   [TYPE_BYTE] = WRAPPER(Byte),      [TYPE_SHORT] = WRAPPER(Short),
    [TYPE_INT] = WRAPPER(Integer),     [TYPE_LONG] = WRAPPER(Long),
};

Object *box_new(Thread *t, BasicType type, Value value) {
    CHECK_MAY_COLLECT(t);
    if (type == TYPE_REFERENCE) return value.ref;
    if (type == TYPE_VOID) return NULL;
    Class *cls = jdk_class(t, wrappers[type].cls);
    Object *box = cls ? object_new(t, cls) : NULL;
    if (box) object_store_primitive(box, t->vm->jdk.offsets[wrappers[type].value], type, value);
    return box;
}

BasicType box_open(const Vm *vm, const Object *box, Value *value) {
    for (BasicType type = TYPE_BOOLEAN; box && type <= TYPE_LONG; type++) {
        if (object_class(vm, box) != vm->jdk.classes[wrappers[type].cls]) continue;
        *value = object_load(vm, box, vm->jdk.offsets[wrappers[type].value], type);
        return type;
    }
    return TYPE_REFERENCE;
}
