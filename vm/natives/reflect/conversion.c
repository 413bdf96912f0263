#include "vm/natives/reflect/conversion.h"

#include "vm/runtime/boxes.h"
#include "vm/runtime/exceptions.h"

// A numeric type widens to those of a higher rank, but none widens to char.
static const uint8_t ranks[TYPE_LIMIT] = {
    [TYPE_BYTE] = 1, [TYPE_SHORT] = 2, [TYPE_CHAR] = 2,   [TYPE_INT] = 3,
    [TYPE_LONG] = 4, [TYPE_FLOAT] = 5, [TYPE_DOUBLE] = 6,
};

bool throw_argument_mismatch(Thread *t) {
    return throw_new(t, CLASS_IllegalArgumentException, "argument type mismatch");
}

bool convert_widening(Thread *t, BasicType from, BasicType to, Value *value) {
    if (from == to) return true;
    if (!ranks[from] || ranks[from] >= ranks[to] || to == TYPE_CHAR) return throw_argument_mismatch(t);
    const int64_t integer = from == TYPE_LONG ? value->j : value->i;
    if (to == TYPE_LONG) *value = value_long(integer);
    if (to == TYPE_FLOAT) *value = value_float((float)integer);
    if (to == TYPE_DOUBLE) *value = value_double(from == TYPE_FLOAT ? (double)value->f : (double)integer);
    return true;
}

bool convert_unboxing(Thread *t, const Object *box, BasicType to, Value *value) {
    if (!box) return throw_plain(t, CLASS_IllegalArgumentException);
    return convert_widening(t, box_open(t->vm, box, value), to, value);
}
