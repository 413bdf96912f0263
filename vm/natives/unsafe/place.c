#include "vm/natives/unsafe/place.h"

#include <inttypes.h>

void throw_bad_access(Thread *t, const Object *base, uint64_t offset) {
    OWNED_TEXT name = base ? class_type_name(object_class(t->vm, base)) : NULL;
    if (name) {
        throw_new(t, CLASS_InternalError, "unsafe access to %s, which has no such field or element at offset %" PRId64,
                  name, (int64_t)offset);
    } else {
        throw_new(t, CLASS_InternalError, "a fault occurred in an unsafe memory access at address 0x%" PRIx64, offset);
    }
}
