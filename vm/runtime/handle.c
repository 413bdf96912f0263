#include "vm/runtime/handle.h"

#include "support/containers.h"

Handle root_new(Thread *t, Object *object) {
    Handle root = {NEW(Object *)};
    arrput(t->vm->roots, root.slot);
    root_set(t, root, object);
    return root;
}

void root_set(Thread *t, Handle root, Object *object) {
    if (t->vm->tracker) track_root(t, *root.slot, object);
    *root.slot = object;
}
