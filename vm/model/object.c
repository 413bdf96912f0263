#include "vm/model/object.h"

#include <string.h>

#include "support/fatal.h"

Value object_load(const Vm *vm, const Object *holder, uint64_t offset, BasicType type) {
    if (type == TYPE_REFERENCE) return value_ref(object_load_ref(vm, holder, offset));
    Value value = value_none();
    memcpy(&value, (const uint8_t *)holder + offset, basic_type_size(type));
    if (type == TYPE_BYTE) return value_int((int8_t)value.i);
    if (type == TYPE_SHORT) return value_int((int16_t)value.i);
    return value;
}

void object_store_primitive(Object *holder, uint64_t offset, BasicType type, Value value) {
    ASSERT(type < TYPE_REFERENCE, "type %d is not primitive", type);
    if (type == TYPE_BOOLEAN) value.bits &= 1;
    memcpy((uint8_t *)holder + offset, &value, basic_type_size(type));
}
