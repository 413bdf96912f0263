#include "vm/heap/store.h"

#include "vm/heap/cards.h"

#include <string.h>

void array_copy_refs(Thread *t, const Object *from, int32_t from_index, Object *to, int32_t to_index, int32_t count) {
    const Vm *vm = t->vm;
    if (count == 0) return;
    CHECK(from_index >= 0 && to_index >= 0 && count > 0 && count <= array_length(vm, from) - from_index &&
              count <= array_length(vm, to) - to_index,
          "copying %d references from %d to %d", count, from_index, to_index);
    for (int32_t i = 0; vm->tracker && i < count; i++) {
        uint64_t offset = array_ref_offset(vm, to_index + i);
        track_store(t, to, offset, object_load_ref(vm, to, offset), array_load_ref(vm, from, from_index + i));
    }
    uint8_t *target = (uint8_t *)to + array_ref_offset(vm, to_index);
    size_t size = (size_t)count * vm->layout.reference_size;
    memmove(target, (const uint8_t *)from + array_ref_offset(vm, from_index), size);
    cards_mark(&vm->layout, target, target + size);
}
