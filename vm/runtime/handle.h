// How C code keeps objects across a collection. Nothing here collects.
#pragma once

#include "support/fatal.h"
#include "vm/model/object.h"
#include "vm/tracking/tracking.h"

// A handle lasts until its scope ends; a native's handles are released when it returns. `object` may be NULL.
static inline Handle handle_new(Thread *t, Object *object) {
    ASSERT(t->stack.handle_top < t->stack.handle_end, "too many handles: a loop needs a HANDLE_SCOPE");
    CHECK(!object || (object_class_id(&t->vm->layout, object) < t->vm->class_count && object_class(t->vm, object)),
          "a handle is made for %p, which is stale", (void *)object);
    *t->stack.handle_top = object;
    return (Handle){t->stack.handle_top++};
}

static inline void handle_set(Thread *t, Handle handle, Object *object) {
    if (t->vm->tracker && *handle.slot) track_release(t, *handle.slot);
    *handle.slot = object;
}

typedef struct {
    Thread *thread;
    Object **top;
} HandleScope;

static inline void handle_scope_end(const HandleScope *scope) {
    Thread *t = scope->thread;
    CHECK(scope->top <= t->stack.handle_top, "a scope of handles ends after the one around it");
    if (t->vm->tracker) {
        for (Object **slot = scope->top; slot < t->stack.handle_top; slot++) {
            if (*slot) track_release(t, *slot);
        }
    }
    t->stack.handle_top = scope->top;
}

// Releases the handles made from here on when the enclosing block is left, by whichever way.
#define HANDLE_SCOPE(t) \
    const HandleScope handle_scope __attribute__((cleanup(handle_scope_end), unused)) = {t, (t)->stack.handle_top}

// A root is a handle of the VM's own, which lasts until the VM is freed.
Handle root_new(Thread *t, Object *object);
void root_set(Thread *t, Handle root, Object *object);
