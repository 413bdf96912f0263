// Storing references into the heap. Every store goes through here, to keep the card table and the tracker informed.
// Invariant: every old-space slot that points into the young generation lies on a dirty card. Nothing here collects.
#pragma once

#include "support/fatal.h"
#include "vm/model/object.h"
#include "vm/tracking/tracking.h"

// Stores into a reference field listed in jdk_names.def.
#define JDK_STORE_REF(t, object, field, value) object_store_ref(t, object, (t)->vm->jdk.offsets[FIELD_##field], value)

static inline void card_mark(const Layout *layout, const uint8_t *slot) {
    layout->cards[(uintptr_t)slot >> CARD_SHIFT] = CARD_DIRTY;
    layout->card_groups[(uintptr_t)slot >> CARD_GROUP_SHIFT] = CARD_DIRTY;
}

// For a static field, the holder is the mirror.
static inline void object_store_ref(Thread *t, Object *holder, uint64_t offset, Object *value) {
    CHECK(offset % t->vm->layout.reference_size == 0 && offset < object_size(t->vm, holder),
          "a %s has no reference at offset %ju", object_class(t->vm, holder)->name->text, (uintmax_t)offset);
    const Layout *layout = &t->vm->layout;
    uint8_t *slot = (uint8_t *)holder + offset;
    if (t->vm->tracker) track_store(t, holder, offset, reference_load(layout, slot), value);
    reference_write(layout, slot, value);
    card_mark(layout, slot);
}

// Checks neither the index nor the element's type.
static inline void array_store_ref(Thread *t, Object *array, int32_t index, Object *value) {
    object_store_ref(t, array, array_ref_offset(t->vm, index), value);
}

static inline void object_store(Thread *t, Object *holder, uint64_t offset, BasicType type, Value value) {
    if (type == TYPE_REFERENCE) {
        object_store_ref(t, holder, offset, value.ref);
    } else {
        object_store_primitive(holder, offset, type, value);
    }
}

// Copies elements between arrays of references, as memmove does. Checks neither ranges nor types.
void array_copy_refs(Thread *t, const Object *from, int32_t from_index, Object *to, int32_t to_index, int32_t count);
