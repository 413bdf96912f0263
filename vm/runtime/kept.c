#include "vm/runtime/kept.h"

#include "vm/heap/heap.h"
#include "vm/heap/store.h"
#include "vm/model/invariants.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/handle.h"

enum { FIRST_CAPACITY = 4 };

uint32_t class_keep(Thread *t, Class *cls, Handle object) {
    CHECK_MAY_COLLECT(t);
    Vm *vm = t->vm;
    const int32_t count = (int32_t)cls->kept_count;
    if (count == 0 || count == array_length(vm, JDK_REF(vm, cls->mirror, Class_constants))) {
        Object *larger = array_new(t, vm->primitive_arrays[TYPE_REFERENCE], count ? 2 * count : FIRST_CAPACITY);
        if (!larger) return 0;
        if (count) array_copy_refs(t, JDK_REF(vm, cls->mirror, Class_constants), 0, larger, 0, count);
        JDK_STORE_REF(t, cls->mirror, Class_constants, larger);
    }
    array_store_ref(t, JDK_REF(vm, cls->mirror, Class_constants), count, handle_get(object));
    return ++cls->kept_count;
}

void class_keep_failure(Thread *t, Class *cls, uint32_t *failure) {
    if (*failure || !exception_is(t, CLASS_LinkageError)) return;
    HANDLE_SCOPE(t);
    Handle error = handle_new(t, exception_take(t));
    *failure = class_keep(t, cls, error);
    if (*failure) t->exception = handle_get(error);
}

bool throw_kept_failure(Thread *t, const Class *cls, uint32_t failure, bool with_cause) {
    HANDLE_SCOPE(t);
    const Vm *vm = t->vm;
    Handle first = handle_new(t, class_kept(vm, cls, failure));
    Class *error_class = object_class(vm, handle_get(first));
    if (error_class->loader != vm->boot_loader) { // the program's own subclass may have any constructors
        t->exception = handle_get(first);
        return false;
    }
    Object *error =
        exception_new(t, error_class, handle_new(t, JDK_REF(vm, handle_get(first), Throwable_detailMessage)));
    if (!error) return false;
    Object *cause = JDK_REF(vm, handle_get(first), Throwable_cause);
    if (with_cause && cause != handle_get(first)) JDK_STORE_REF(t, error, Throwable_cause, cause);
    t->exception = error;
    return false;
}
