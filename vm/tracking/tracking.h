// What the rest of the VM tells the tracker. Call these only when vm->tracker is set, and with t->frame and its pc
// current. None of them collects, allocates on the Java heap, spends a tick or switches threads.
#pragma once

#include "vm/model/frame.h"
#include "vm/model/vm.h"

typedef struct Recorder Recorder;

// Sets vm->tracker, after the heap exists and before anything is allocated. The caller keeps the recorder.
void tracker_create(Vm *vm, Recorder *recorder);
// Settles the fate of every object and writes the totals. Nothing is tracked afterwards.
void tracker_finish(Thread *t);
void tracker_free(Vm *vm);

typedef enum {
    ALLOCATION_NEW,
    ALLOCATION_ARRAY,
    ALLOCATION_REFLECTION,
    ALLOCATION_CLONE,
    ALLOCATION_UNSAFE,
    ALLOCATION_VM,
} AllocationKind;

// The object has its header (and length), and no slot or handle holds it yet.
void track_allocation(Thread *t, Object *object, Class *cls, uint64_t size, AllocationKind kind, bool in_tlab);
// Before the store. For a static field, the holder is the mirror.
void track_store(Thread *t, Object *holder, uint64_t offset, Object *old_value, Object *value);

// A frame, native or not, has been pushed and holds its arguments. Its pc is on entry.
void track_call(Thread *t, Frame *frame);
// A frame is about to be popped. `result` is the reference that it returns, or NULL.
void track_return(Thread *t, Frame *frame, Object *result);
// A frame is about to be popped by t->exception.
void track_unwind(Thread *t, Frame *frame);
// A frame is about to drop its operand stack, to look for a handler of t->exception.
void track_throw(Thread *t, Frame *frame);

// C code lets go of an object: a handle is released or overwritten, or a pending exception is cleared.
void track_release(Thread *t, Object *object);
// A root of the VM changes. Either value may be NULL.
void track_root(Thread *t, Object *old_value, Object *value);

// A class has its fields laid out. It has no mirror or instance yet.
void track_class_load(Vm *vm, Class *cls);
void track_class_unload(Vm *vm, Class *cls);
