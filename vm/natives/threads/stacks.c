#include "vm/natives/threads/stacks.h"

#include "support/containers.h"
#include "vm/natives/lang/stack_trace.h"
#include "vm/natives/making.h"
#include "vm/threads/java_thread.h"

bool stacks_prepare(Thread *t) { return jdk_array_class(t, CLASS_Element) && jdk_class(t, CLASS_Element); }

static StackWalk skip_hidden(StackWalk walk) {
    while (walk.method && walk.method->is_hidden) stack_walk_next(&walk);
    return walk;
}

static StackWalk next_visible(StackWalk walk) {
    stack_walk_next(&walk);
    return skip_hidden(walk);
}

Object *stack_elements_of(Thread *t, const Thread *target, int32_t max_depth) {
    HANDLE_SCOPE(t);
    const StackWalk top = skip_hidden(stack_walk(target));
    int32_t depth = 0;
    for (StackWalk walk = top; walk.method && depth < max_depth; walk = next_visible(walk)) depth++;
    Handle elements = jdk_array_new(t, CLASS_Element, depth);
    if (thread_has_exception(t)) return NULL;
    StackWalk walk = top;
    for (int32_t i = 0; i < depth; i++, walk = next_visible(walk)) {
        if (!element_store_made(t, elements, i, stack_trace_element_new(t, walk.method, walk.bci))) return NULL;
    }
    return handle_get(elements);
}

int32_t stack_depth_of(const Thread *target, const Frame *frame, int32_t max_depth) {
    int32_t depth = 0;
    for (StackWalk walk = skip_hidden(stack_walk(target)); walk.method && depth < max_depth;
         walk = next_visible(walk)) {
        if (walk.frame == frame && walk.scope == 0) return depth;
        depth++;
    }
    return -1;
}

Object *thread_array_of(Thread *t, Thread *const *threads) {
    HANDLE_SCOPE(t);
    Object *array = handle_get(jdk_array_new(t, CLASS_Thread, (int32_t)arrlen(threads)));
    for (int32_t i = 0; array && i < arrlen(threads); i++) array_store_ref(t, array, i, threads[i]->object);
    return array;
}

static int compare_ids(const void *a, const void *b) {
    uint32_t first = (*(Thread *const *)a)->id, second = (*(Thread *const *)b)->id;
    return (first > second) - (first < second);
}

Thread **threads_alive(const Vm *vm) {
    Thread *const *threads = vm->threads;
    Thread **alive = NULL;
    for (size_t i = 0; i < arrlenu(threads); i++) {
        if (!threads[i]->is_virtual && threads[i]->object && java_thread_of(vm, threads[i]->object))
            arrput(alive, threads[i]);
    }
    if (alive) qsort(alive, arrlenu(alive), sizeof(Thread *), compare_ids);
    return alive;
}

Value threads_get_all(Thread *t, const NativeArgs *args IGNORED) {
    Thread **alive = threads_alive(t->vm);
    Object *array = thread_array_of(t, alive);
    arrfree(alive);
    return value_ref(array);
}
