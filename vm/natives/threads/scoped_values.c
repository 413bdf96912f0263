// What ScopedValue needs of a thread: a cache, and its bindings anew after a stack overflow has cleared them.
#include "vm/natives/library.h"
#include "vm/natives/native.h"

static bool get_cache(Thread *t, const Value *args IGNORED, Value *result) {
    *result = value_ref(thread_platform(t)->scoped_value_cache);
    return true;
}

static Value set_cache(Thread *t, const NativeArgs *args) {
    if (t->vm->tracker) track_root(t, thread_platform(t)->scoped_value_cache, arg_object(args, 0));
    thread_platform(t)->scoped_value_cache = arg_object(args, 0);
    return value_none();
}

static Value find_bindings(Thread *t, const NativeArgs *args IGNORED) {
    const Vm *vm = t->vm;
    for (StackWalk walk = stack_walk(t); walk.method; stack_walk_next(&walk)) {
        const Class *owner = walk.method->owner;
        if (owner != vm->jdk.classes[CLASS_Thread] && owner != vm->jdk.classes[CLASS_ScopedValueCarrier]) continue;
        if (walk.scope == 0 && symbol_is(walk.method->name, "runWith")) return walk.frame->slots[1];
    }
    return value_none();
}

static const Native thread_natives[] = {
    INTRINSIC("scopedValueCache", "()[Ljava/lang/Object;", get_cache),
    NATIVE("setScopedValueCache", "([Ljava/lang/Object;)V", set_cache),
    NATIVE("findScopedValueBindings", "()Ljava/lang/Object;", find_bindings),
    NATIVE("ensureMaterializedForStackWalk", "(Ljava/lang/Object;)V", native_nothing_to_do),
    {0},
};

const NativeClass scoped_values_family[] = {NATIVE_CLASS("java/lang/Thread", thread_natives, .releases = SINCE_21),
                                            {0}};
