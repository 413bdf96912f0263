// A backtrace is an Object[]: first a long[] with a word for each call, then the mirror of each call's class, which
// keeps the class from being unloaded.
#include "vm/runtime/backtrace.h"

#include "vm/heap/heap.h"
#include "vm/heap/store.h"
#include "vm/options/options.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/handle.h"

// A word is an edition's number, a method's index and a bci. The first may have the top bit set as well.
enum { INDEX_SHIFT = 16, EDITION_SHIFT = 32 };
static const uint64_t TOP_IS_HIDDEN = (uint64_t)1 << 63;

static uint64_t *backtrace_words(const Vm *vm, const Object *backtrace) {
    return ARRAY_ELEMENTS(uint64_t, vm, array_load_ref(vm, backtrace, 0));
}

// The first call that is not part of making the Throwable.
static StackWalk walk_from_thrower(const Thread *t, const Object *throwable) {
    const Class *cls = object_class(t->vm, throwable);
    const Symbol *fill = t->vm->jdk.methods[METHOD_Throwable_fillInStackTrace]->name;
    StackWalk walk = stack_walk(t);
    while (walk.method && walk.method->name == fill && class_is_subtype(cls, walk.method->owner)) {
        stack_walk_next(&walk);
    }
    while (walk.method && walk.method->is_constructor && class_is_subtype(cls, walk.method->owner)) {
        stack_walk_next(&walk);
    }
    return walk;
}

Object *backtrace_new(Thread *t, int32_t capacity) {
    HANDLE_SCOPE(t);
    Handle words = handle_new(t, array_new(t, t->vm->primitive_arrays[TYPE_LONG], capacity));
    Object *backtrace = handle_get(words) ? array_new(t, t->vm->primitive_arrays[TYPE_REFERENCE], capacity + 1) : NULL;
    if (backtrace) array_store_ref(t, backtrace, 0, handle_get(words));
    return backtrace;
}

void backtrace_fill_reserved(Thread *t, Object *throwable, Object *backtrace) {
    const int32_t capacity = array_length(t->vm, backtrace) - 1;
    uint64_t *words = backtrace_words(t->vm, backtrace);
    StackWalk walk = walk_from_thrower(t, throwable);
    const bool top_is_hidden = walk.method && walk.method->is_hidden;
    int32_t depth = 0;
    for (; walk.method && depth < capacity; stack_walk_next(&walk)) {
        if (walk.method->is_hidden) continue;
        words[depth++] = (uint64_t)walk.method->edition->number << EDITION_SHIFT |
                         (uint64_t)walk.method->index << INDEX_SHIFT | walk.bci;
        array_store_ref(t, backtrace, depth, walk.method->owner->mirror);
    }
    if (top_is_hidden && depth > 0) words[0] |= TOP_IS_HIDDEN;
    JDK_STORE_REF(t, throwable, Throwable_backtrace, backtrace);
    JDK_VALUE(int32_t, t->vm, throwable, Throwable_depth) = depth;
}

void backtrace_fill(Thread *t, Handle throwable) {
    JDK_STORE_REF(t, handle_get(throwable), Throwable_backtrace, NULL);
    JDK_STORE_REF(t, handle_get(throwable), Throwable_stackTrace, NULL);
    JDK_VALUE(int32_t, t->vm, handle_get(throwable), Throwable_depth) = 0;

    const int64_t limit = t->vm->options->flags.MaxJavaStackTraceDepth;
    int32_t depth = 0;
    StackWalk walk = walk_from_thrower(t, handle_get(throwable));
    for (; walk.method && (limit == 0 || depth < limit); stack_walk_next(&walk)) depth += !walk.method->is_hidden;

    Object *backtrace = backtrace_new(t, depth);
    if (backtrace) {
        backtrace_fill_reserved(t, handle_get(throwable), backtrace);
    } else {
        exception_take(t);
    }
}

BacktraceEntry backtrace_entry(const Vm *vm, const Object *backtrace, int32_t index) {
    const uint64_t word = backtrace_words(vm, backtrace)[index] & ~TOP_IS_HIDDEN;
    const Edition *edition =
        mirror_class(vm, array_load_ref(vm, backtrace, index + 1))->editions[word >> EDITION_SHIFT];
    return (BacktraceEntry){&edition->methods[(uint16_t)(word >> INDEX_SHIFT)], (uint16_t)word};
}

bool backtrace_top_is_hidden(const Vm *vm, const Object *throwable) {
    return JDK_VALUE(const int32_t, vm, throwable, Throwable_depth) > 0 &&
           backtrace_words(vm, JDK_REF(vm, throwable, Throwable_backtrace))[0] & TOP_IS_HIDDEN;
}
