// The generational heap: eden, two survivor spaces and old, sized and collected as by HotSpot's Serial collector.
#pragma once

#include "support/error.h"
#include "vm/model/vm.h"
#include "vm/tracking/tracking.h"

typedef struct {
    bool (*throw_out_of_memory)(Thread *t, const char *message); // returns false
    // The rest are called within a collection.
    void (*before_unloading)(Vm *vm); // as a full one begins
    void (*free_class)(Vm *vm, Class *cls);
    void (*free_loader)(Vm *vm, Loader *loader);
    // As in vm/threads/monitor.h.
    void (*visit_monitors)(Vm *vm, RootVisitor *visitor);
    uint64_t *(*displaced_mark)(const Vm *vm, const Object *object);
    bool (*bias_survives)(const Vm *vm, Object *object);
    // As in vm/threads/virtual/continuation.h.
    void (*visit_shelved_threads)(Vm *vm, bool all, RootVisitor *visitor);
    void (*end_dead_threads)(Vm *vm);
    // As in vm/foreign/foreign.h.
    void (*walk_foreign_roots)(Vm *vm, RootWalker *walker);
    void (*visit_foreign_weak_roots)(Vm *vm, RootVisitor *visitor);
} HeapUpcalls;

// Sets vm->heap and vm->layout from vm->options. Fails if the sizes contradict each other or cannot be reserved.
// The caller keeps the table.
bool heap_create(Vm *vm, const HeapUpcalls *upcalls, Error *err);
void heap_free(Vm *vm);
// Prints what the logging flags ask for at exit, and gives the tracker its last sample.
void heap_at_exit(Thread *t);

// Gives the host back the young generation's pages that hold nothing, and the tracker's.
void heap_release_unused(Vm *vm);

void heap_thread_start(Thread *t);
// Retires its TLAB.
void heap_thread_end(Thread *t);

// Each returns a zeroed object and tells the tracker, or returns NULL with OutOfMemoryError pending. May collect.
// The interpreter bumps Thread.tlab itself when the object fits, so to see every allocation, leave the TLAB empty.
Object *heap_new_instance(Thread *t, Class *cls, AllocationKind kind);
Object *heap_new_array(Thread *t, Class *array_class, int32_t length, AllocationKind kind); // length >= 0
// The java.lang.Class for `cls`, of cls->mirror_size bytes, with class_id, size and static_reference_count set.
Object *heap_new_mirror(Thread *t, Class *cls);
// A shallow copy. It does not register a finalizer.
Object *heap_clone(Thread *t, Handle original);

// For the VM's own objects.
static inline Object *object_new(Thread *t, Class *cls) { return heap_new_instance(t, cls, ALLOCATION_VM); }
static inline Object *array_new(Thread *t, Class *array_class, int32_t length) {
    return heap_new_array(t, array_class, length, ALLOCATION_VM);
}

// Places the fields of a class whose superclass is laid out: sets each Field.offset, instance_size, reference_offsets,
// and static_reference_count.
void layout_instance_fields(const Vm *vm, Class *cls);
// Places its statics and sets mirror_size. java.lang.Class must be laid out. Takes arrays and primitives too.
void layout_static_fields(const Vm *vm, Class *cls);

// Charges a class in STATE_DEFINING to metaspace and sets its metaspace_bytes. False with OutOfMemoryError pending.
// May collect.
bool metaspace_charge(Thread *t, Class *cls);
// Gives that back, when the class is unloaded or its definition fails.
void metaspace_release(Vm *vm, Class *cls);

// The pool of interned strings, which holds them weakly. Returns the pool's equal string, adding this one if there is
// none. Never collects.
Object *string_pool_intern(Thread *t, Object *string);
// The pooled string with these contents (String.value and String.coder), or NULL.
Object *string_pool_find(Thread *t, const uint8_t *value, size_t size, uint8_t coder);

// A full collection on request. `cause` is spelled as in HotSpot's log ("System.gc()"), and is never freed.
void heap_collect_full(Thread *t, const char *cause);

// The references that collections have cleared, linked through Reference.discovered, wait for the Reference Handler.
bool heap_has_pending_references(const Vm *vm);
// Returns the list, or NULL, and leaves it empty. Never collects.
Object *heap_take_pending_references(Thread *t);
// Lets the other threads run until the list is not empty.
void heap_await_pending_references(Thread *t);
// Whether a thread waits in that call, with nothing left to enqueue.
bool heap_reference_handler_is_idle(const Vm *vm);
