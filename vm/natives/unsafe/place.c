#include "vm/natives/unsafe/place.h"

#include "vm/threads/monitor.h"

#include <inttypes.h>

uint8_t *shown_header(const Vm *vm, const Object *object) {
    uint64_t *words = vm->natives->shown_header;
    words[0] = monitor_shown_mark(vm, object);
    words[1] = object_size(vm, object) > sizeof *words ? OBJECT_FIELD(const uint64_t, object, sizeof *words) : 0;
    return (uint8_t *)words;
}

void throw_bad_access(Thread *t, const Object *base, uint64_t offset) {
    OWNED_TEXT name = base ? class_type_name(object_class(t->vm, base)) : NULL;
    if (name) {
        throw_new(t, CLASS_InternalError, "unsafe access to %s, which has no such field or element at offset %" PRId64,
                  name, (int64_t)offset);
    } else {
        throw_new(t, CLASS_InternalError, "a fault occurred in an unsafe memory access at address 0x%" PRIx64, offset);
    }
}
