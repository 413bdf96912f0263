// The parts of the loop's instructions that read better as functions.
#pragma once

#include <string.h>

#include "support/fatal.h"
#include "vm/heap/store.h"
#include "vm/interpreter/operations.h"
#include "vm/model/invariants.h"
#include "vm/model/mark_word.h"

#define INLINE static inline __attribute__((always_inline))

INLINE int32_t length_of(const Layout *layout, const Object *array) {
    return OBJECT_FIELD(const int32_t, array, layout->header_size);
}

INLINE uint64_t element_offset(const Layout *layout, int32_t index) {
    return array_base(layout, layout->reference_size) + (uint64_t)(uint32_t)index * layout->reference_size;
}

INLINE Class *class_of(const Vm *vm, const Layout *layout, const Object *object) {
    return vm->classes[object_class_id(layout, object)];
}

INLINE Object *load_ref(const Layout *layout, const Object *holder, uint64_t offset) {
    return reference_load(layout, (const uint8_t *)holder + offset);
}

INLINE void store_ref(const Layout *layout, Object *holder, uint64_t offset, const Object *value) {
    uint8_t *slot = (uint8_t *)holder + offset;
    reference_write(layout, slot, value);
    card_mark(layout, slot);
}

INLINE Object *kept_object(const Vm *vm, const Layout *layout, const Class *cls, int32_t number) {
    const Object *constants = load_ref(layout, cls->mirror, vm->jdk.offsets[FIELD_Class_constants]);
    return load_ref(layout, constants, element_offset(layout, number - 1));
}

// Returns a zeroed object with its header, or NULL if the TLAB has no room.
INLINE Object *bump(Thread *t, const Layout *layout, const Class *cls, uint64_t size) {
    enum { SMALL = 128, STEP = 16 };
    uint8_t *start = t->tlab.top;
    if (UNLIKELY(size > (uintptr_t)t->tlab.end - (uintptr_t)start)) return NULL;
    t->tlab.top = start + size;
    if (size > SMALL) {
        memset(start, 0, size);
    } else {
        for (uint8_t *part = start + size - STEP; part > start; part -= STEP) {
            memset(part, 0, STEP);
            __asm__("" : "+r"(part)); // or the compiler would make one slow call of the whole loop
        }
    }
    ((uint64_t *)start)[0] = cls->prototype_mark;
    if (!has_compact_headers(layout)) {
        ((uint64_t *)start)[1] = cls->id;
    } else if (size > sizeof cls->prototype_mark) {
        ((uint64_t *)start)[1] = 0;
    }
    return (Object *)start;
}

INLINE bool is_subtype(const Class *cls, const Class *target) {
    if (cls == target || (target->depth < DISPLAY_SIZE && cls->display[target->depth] == target)) return true;
    const bool plain_class = target->kind == KIND_INSTANCE && !class_is_interface(target);
    return (!plain_class || target->depth >= DISPLAY_SIZE) && class_is_subtype(cls, target);
}

// Tests against the class of a check_cast or instance_of, and remembers the answer there.
INLINE bool passes_type_test(const Vm *vm, Cell *test, uint32_t class_id) {
    if (LIKELY(class_id == test[1].cached_class_id)) return true;
    if (class_id == (uint32_t)test[1].index) return false;
    if (is_subtype(vm->classes[class_id], test[1].cls)) {
        test[1].cached_class_id = class_id;
        return true;
    }
    test[1].index = (int32_t)class_id;
    return false;
}

INLINE int32_t lookup_jump(const int32_t *table, int32_t key) {
    const int32_t *keys = table + SWITCH_JUMPS + table[SWITCH_COUNT];
    for (int32_t low = 0, high = table[SWITCH_COUNT]; low < high;) {
        const int32_t middle = (low + high) / 2;
        if (keys[middle] == key) return table[SWITCH_JUMPS + middle];
        if (keys[middle] < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return table[SWITCH_DEFAULT];
}

// What an interface call has selected for this class before, or NULL.
INLINE Code *selected_before(const Vm *vm, const Class *receiver, const Cell *call) {
    const Method *resolved = call[2].method;
    const Class *named = vm->classes[call[2].cached_class_id];
    if (named != resolved->owner && !class_interface_table(receiver, named)) return NULL;
    const InterfaceTable *table = class_interface_table(receiver, resolved->owner);
    const Method *target = table && table->targets ? table->targets[resolved->index] : NULL;
    return target ? target->code : NULL;
}

INLINE bool run_intrinsic(IntrinsicFunction *intrinsic, Thread *t, const Value *args, Value *result) {
    if (!IS_CHECKED_BUILD) return intrinsic(t, args, result);
    STILL_REGION(t->vm);
    const bool done = intrinsic(t, args, result);
    CHECK(!t->exception, "an intrinsic has thrown");
    return done;
}

// Whether a call could go ahead without overflowing the stack or consulting the scheduler.
INLINE bool call_is_uneventful(const Thread *t, const Code *callee, const Value *args) {
    return t->budget > 0 && (const Frame *)(args + callee->local_slots) <= t->stack.limit;
}
