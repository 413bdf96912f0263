#include "vm/runtime/handle.h"

#include "support/containers.h"
#include "vm/runtime/state.h"

Handle root_new(Thread *t, Object *object) {
    Handle root = {NEW(Object *)};
    arrput(t->vm->runtime->roots, root.slot);
    root_set(t, root, object);
    return root;
}

void root_set(Thread *t, Handle root, Object *object) {
    if (t->vm->tracker) track_root(t, *root.slot, object);
    *root.slot = object;
}

void roots_visit(Vm *vm, RootVisitor *visitor) {
    for (ptrdiff_t i = 0; i < arrlen(vm->runtime->roots); i++) root_visit(visitor, vm->runtime->roots[i]);
}
