// Making objects.
#include "vm/heap/cards.h"
#include "vm/heap/policy.h"
#include "vm/heap/state.h"
#include "vm/heap/tlab.h"
#include "vm/heap/walk.h"
#include "vm/model/invariants.h"
#include "vm/scheduler/clock.h"

typedef struct {
    uint8_t *start; // NULL with OutOfMemoryError pending
    bool in_tlab;
} Allocation;

static __attribute__((noinline)) Allocation allocate_slowly(Thread *t, uint64_t size) {
    ASSERT_MAY_COLLECT(t);
    const Flags *flags = t->vm->heap->flags;
    clock_add_bytes(t->vm, size);
    if (flags->CollectEvery) {
        policy_stress(t);
    } else if (flags->UseTLAB) {
        uint8_t *start = tlab_refill(t, size);
        // The objects that will fill it pay now, for a fraction of what a large one costs, since they spend ticks too.
        if (start) clock_add_bytes(t->vm, (uint64_t)(t->tlab.end - t->tlab.top) / 4);
        if (start) return (Allocation){start, true};
    }
    uint8_t *start = policy_allocate(t, size);
    if (start) {
        t->heap->allocated += size;
    } else {
        heap_out_of_memory(t, "Java heap space");
    }
    return (Allocation){start, false};
}

static inline Allocation allocate(Thread *t, uint64_t size) {
    CHECK_MAY_COLLECT(t);
    CHECK_FRAME_CURRENT(t);
    CHECK(size >= t->vm->layout.header_size && size % OBJECT_ALIGNMENT == 0, "an object of %ju bytes", (uintmax_t)size);
    if (UNLIKELY(size > (uintptr_t)t->tlab.end - (uintptr_t)t->tlab.top)) return allocate_slowly(t, size);
    t->tlab.top += size;
    return (Allocation){t->tlab.top - size, true};
}

static inline Object *initialize(const Vm *vm, uint8_t *start, const Class *cls, uint64_t size) {
    memset(start, 0, size);
    Object *object = (Object *)start;
    object->mark = cls->prototype_mark;
    if (!has_compact_headers(&vm->layout)) object->class_word = cls->id;
    return object;
}

Object *heap_new_instance(Thread *t, Class *cls, AllocationKind kind) {
    Allocation allocation = allocate(t, cls->instance_size);
    if (!allocation.start) return NULL;
    Object *object = initialize(t->vm, allocation.start, cls, cls->instance_size);
    if (t->vm->tracker) track_allocation(t, object, cls, cls->instance_size, kind, allocation.in_tlab);
    return object;
}

Object *heap_new_array(Thread *t, Class *array_class, int32_t length, AllocationKind kind) {
    const Vm *vm = t->vm;
    // HotSpot keeps an array's size in words, header included, within an int.
    if (UNLIKELY(length > INT32_MAX - (int32_t)(array_base(&vm->layout, OBJECT_ALIGNMENT) / OBJECT_ALIGNMENT))) {
        heap_out_of_memory(t, "Requested array size exceeds VM limit");
        return NULL;
    }
    uint64_t size = array_size(vm, array_class, length);
    Allocation allocation = allocate(t, size);
    if (!allocation.start) return NULL;
    Object *array = initialize(vm, allocation.start, array_class, size);
    OBJECT_FIELD(int32_t, array, vm->layout.header_size) = length;
    if (vm->tracker) track_allocation(t, array, array_class, size, kind, allocation.in_tlab);
    return array;
}

Object *heap_new_mirror(Thread *t, Class *cls) {
    Vm *vm = t->vm;
    Allocation allocation = allocate(t, cls->mirror_size);
    if (!allocation.start) return NULL;
    Class *class_class = vm->jdk.classes[CLASS_Class];
    Object *mirror = initialize(vm, allocation.start, class_class, cls->mirror_size);
    JDK_VALUE(int64_t, vm, mirror, Class_class_id) = cls->id;
    JDK_VALUE(uint32_t, vm, mirror, Class_size) = cls->mirror_size;
    JDK_VALUE(uint32_t, vm, mirror, Class_static_reference_count) = cls->static_reference_count;
    young_metadata_add_class(&vm->heap->young_metadata, cls);
    if (vm->tracker) track_allocation(t, mirror, class_class, cls->mirror_size, ALLOCATION_VM, allocation.in_tlab);
    return mirror;
}

// The tracker sees an empty object, and then a store for each of its references.
static void track_clone(Thread *t, Object *copy, const Object *original, uint64_t size, bool in_tlab) {
    const Vm *vm = t->vm;
    for (SlotWalk walk = slot_walk(vm, copy); slot_walk_next(&walk);) reference_write(&vm->layout, walk.slot, NULL);
    track_allocation(t, copy, object_class(vm, copy), size, ALLOCATION_CLONE, in_tlab);
    for (SlotWalk walk = slot_walk(vm, copy); slot_walk_next(&walk);) {
        uint64_t offset = (uint64_t)(walk.slot - walk.object);
        Object *value = object_load_ref(vm, original, offset);
        if (value) track_store(t, copy, offset, NULL, value);
        reference_write(&vm->layout, walk.slot, value);
    }
}

Object *heap_clone(Thread *t, Handle original) {
    const Vm *vm = t->vm;
    uint64_t size = object_size(vm, handle_get(original));
    Allocation allocation = allocate(t, size);
    if (!allocation.start) return NULL;
    Object *copy = memcpy(allocation.start, handle_get(original), size);
    copy->mark = object_class(vm, copy)->prototype_mark;
    if (in_old(vm->heap, copy)) cards_mark(&vm->layout, allocation.start, allocation.start + size);
    if (vm->tracker) track_clone(t, copy, handle_get(original), size, allocation.in_tlab);
    return copy;
}
