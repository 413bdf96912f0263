// java.lang.ref. Queues, cleaners and finalizers are all Java code, fed by the list of pending references.
#include "vm/heap/walk.h"
#include "vm/natives/library.h"
#include "vm/natives/native.h"
#include "vm/options/options.h"

static Value reference_take_pending(Thread *t, const NativeArgs *args) {
    (void)args;
    return value_ref(heap_take_pending_references(t));
}

static Value reference_has_pending(Thread *t, const NativeArgs *args) {
    (void)args;
    return value_bool(heap_has_pending_references(t->vm));
}

static Value reference_await_pending(Thread *t, const NativeArgs *args) {
    (void)args;
    heap_await_pending_references(t);
    return value_none();
}

static Value reference_refers_to(Thread *t, const NativeArgs *args) {
    return value_bool(JDK_REF(t->vm, arg_object(args, 0), Reference_referent) == arg_object(args, 1));
}

static Value reference_clear(Thread *t, const NativeArgs *args) {
    // The tracker is not told: no strong reference is lost.
    reference_write(&t->vm->layout, referent_slot(t->vm, arg_object(args, 0)), NULL);
    return value_none();
}

static Value finalization_is_enabled(Thread *t, const NativeArgs *args IGNORED) {
    return value_bool(!t->vm->options->finalization_disabled);
}

static const Native reference_natives[] = {
    NATIVE("getAndClearReferencePendingList", "()Ljava/lang/ref/Reference;", reference_take_pending),
    NATIVE("hasReferencePendingList", "()Z", reference_has_pending),
    NATIVE("waitForReferencePendingList", "()V", reference_await_pending),
    NATIVE("refersTo0", "(Ljava/lang/Object;)Z", reference_refers_to),
    NATIVE("clear0", "()V", reference_clear),
    {0},
};

static const Native phantom_reference_natives[] = {
    NATIVE("refersTo0", "(Ljava/lang/Object;)Z", reference_refers_to),
    NATIVE("clear0", "()V", reference_clear, .releases = SINCE_25),
    {0},
};

static const Native finalizer_natives[] = {
    NATIVE("isFinalizationEnabled", "()Z", finalization_is_enabled),
    NATIVE("reportComplete", "(Ljava/lang/Object;)V", native_nothing_to_do),
    {0},
};

const NativeClass reference_family[] = {
    NATIVE_CLASS("java/lang/ref/Finalizer", finalizer_natives, .releases = SINCE_21),
    NATIVE_CLASS("java/lang/ref/Reference", reference_natives),
    NATIVE_CLASS("java/lang/ref/PhantomReference", phantom_reference_natives),
    {0},
};
