#include "vm/threads/virtual/frames.h"

#include "vm/heap/heap.h"
#include "vm/heap/store.h"
#include "vm/runtime/entry.h"
#include "vm/runtime/handle.h"
#include "vm/runtime/loading.h"
#include "vm/threads/state.h"

#include <string.h>

// A carrier may be deeper in its own calls than the last one was. The stack has more slack than this.
enum { OVERHANG_SLOTS = 4096 };

static Object *present(Object *part) {
    ASSERT(part, "a virtual thread lacks its continuation, or frames_reserve has not run");
    return part;
}

static Object *continuation_of(const Thread *t) { return present(JDK_REF(t->vm, t->object, VirtualThread_cont)); }
static Object *chunk_of(const Thread *t) { return present(JDK_REF(t->vm, continuation_of(t), Continuation_tail)); }
static Object *references_of(const Thread *t) { return present(JDK_REF(t->vm, chunk_of(t), StackChunk_references)); }

Thread *frames_owner(const Vm *vm, const Object *continuation) {
    const Object *chunk = JDK_REF(vm, continuation, Continuation_tail);
    Thread *t = chunk ? thread_by_id(vm, JDK_VALUE(const uint32_t, vm, chunk, StackChunk_thread_id)) : NULL;
    return t && !t->carrier ? t : NULL;
}

static void borrow_room(ExecutionStack *stack, const ExecutionStack *from) {
    stack->limit = from->limit;
    stack->handles = stack->handle_top = from->handle_top;
    stack->handle_end = from->handle_end;
}

void frames_begin(Thread *t, const Thread *carrier) {
    ExecutionStack *stack = &t->stack;
    borrow_room(stack, &carrier->stack);
    stack->base = stack_top(carrier);
    stack->frame = (Frame *)stack->base;
    *stack->frame = (Frame){.slots = stack->base};
}

// ---- The array

// Java can see the array's size, so it must not follow the translation. Each call may add a lock and its class.
static int32_t most_references(const Thread *t) {
    int32_t count = 0;
    for (StackWalk walk = stack_walk(t); walk.method; stack_walk_next(&walk)) {
        const Code *code = walk.frame->code;
        count += !class_is_permanent(walk.method->owner);
        if (walk.scope == 0) count += (int32_t)(code->local_slots + code->stack_slots) + code->is_synchronized;
    }
    return count;
}

static bool ensure_chunk(Thread *t) {
    if (JDK_REF(t->vm, continuation_of(t), Continuation_tail)) return true;
    Class *cls = jdk_class(t, CLASS_StackChunk);
    Object *chunk = cls ? object_new(t, cls) : NULL;
    if (!chunk) return false;
    JDK_VALUE(uint32_t, t->vm, chunk, StackChunk_thread_id) = t->id;
    JDK_STORE_REF(t, continuation_of(t), Continuation_tail, chunk);
    return true;
}

bool frames_reserve(Thread *t) {
    if (!ensure_chunk(t)) return false;
    const int32_t needed = most_references(t);
    const Object *old = JDK_REF(t->vm, chunk_of(t), StackChunk_references);
    if (old && array_length(t->vm, old) >= needed) return true;
    Object *array = array_new(t, t->vm->primitive_arrays[TYPE_REFERENCE], needed);
    if (array) JDK_STORE_REF(t, chunk_of(t), StackChunk_references, array);
    return array != NULL;
}

static uint8_t *element_at(const Vm *vm, Object *array, int32_t index) {
    return (uint8_t *)array + array_ref_offset(vm, index);
}

// ---- Freezing

typedef struct {
    RootVisitor visitor;
    Thread *thread;
    Object *array;
    int32_t count, first_of_frame;
} Freezer;

// One translation has a copy of a local where another has none, so a frame's copies share an element. The tracker is
// not told of the store: what only the thread's frames held has not escaped.
static int32_t keep(Freezer *f, Object *object) {
    const Vm *vm = f->thread->vm;
    for (int32_t index = f->first_of_frame; index < f->count; index++)
        if (array_load_ref(vm, f->array, index) == object) return index;
    ASSERT(f->count < array_length(vm, f->array), "the frames of thread %u have outgrown their array", f->thread->id);
    uint8_t *element = element_at(vm, f->array, f->count);
    reference_write(&vm->layout, element, object);
    card_mark(&vm->layout, element);
    return f->count++;
}

static void move_out(RootVisitor *visitor, Object **slot) {
    Freezer *f = (Freezer *)visitor;
    const MovedReference moved = {(uint32_t)((Value *)slot - f->thread->stack.base), keep(f, *slot)};
    arrput(f->thread->vm->java_threads->virtual.moved, moved);
    *slot = NULL;
}

static int32_t move_references_out(Thread *t) {
    Freezer f = {{move_out}, t, references_of(t), 0, 0};
    const Frame *callee = NULL;
    for (StackWalk walk = stack_walk(t); walk.method; stack_walk_next(&walk)) {
        if (!class_is_permanent(walk.method->owner)) keep(&f, walk.method->owner->mirror);
        if (walk.scope != 0) continue;
        frame_visit_references(walk.frame, callee, &f.visitor);
        f.first_of_frame = f.count;
        callee = walk.frame;
    }
    return f.count;
}

static size_t used_slots(const Thread *t) { return (size_t)(stack_top(t) - t->stack.base); }

static void move_frames(Thread *t, Value *to) {
    const Value *from = t->stack.base;
    execution_stack_move(&t->stack, to, used_slots(t));
    if (t->vm->tracker) track_stack_moved(t, from);
}

void frames_freeze(Thread *t) {
    Vm *vm = t->vm;
    VirtualThreads *all = &vm->java_threads->virtual;
    arrclear(all->moved);
    // Java takes a chunk for empty when its `sp` is 0, like the field that it compares that with.
    JDK_VALUE(int32_t, vm, chunk_of(t), StackChunk_sp) = move_references_out(t);

    const size_t slots = used_slots(t), moved_bytes = arrlenu(all->moved) * sizeof(MovedReference);
    Value *block = memory_resize(NULL, slots * sizeof(Value) + moved_bytes);
    if (all->moved) memcpy(block + slots, all->moved, moved_bytes);
    t->java->moved_references = (uint32_t)arrlenu(all->moved);
    move_frames(t, block);
    t->stack.handles = t->stack.handle_top = t->stack.handle_end = NULL;
}

static const MovedReference *moved_references(const Thread *t) {
    return (const MovedReference *)(t->stack.base + used_slots(t));
}

Object *frames_frozen_reference(const Thread *t, const Value *slot) {
    const MovedReference *moved = moved_references(t);
    for (uint32_t i = 0; t->object && i < t->java->moved_references; i++)
        if (t->stack.base + moved[i].slot == slot) return array_load_ref(t->vm, references_of(t), moved[i].element);
    return NULL;
}

// ---- Thawing

bool frames_fit_on(const Thread *t, const Thread *carrier) {
    return stack_top(carrier) + ((Value *)t->stack.frame - t->stack.base) <=
           (Value *)carrier->stack.limit + OVERHANG_SLOTS;
}

void frames_thaw(Thread *t, const Thread *carrier) {
    const Vm *vm = t->vm;
    Value *block = t->stack.base;
    const MovedReference *moved = moved_references(t);
    move_frames(t, stack_top(carrier));
    borrow_room(&t->stack, &carrier->stack);
    Object *array = references_of(t);
    for (uint32_t i = 0; i < t->java->moved_references; i++)
        t->stack.base[moved[i].slot].ref = array_load_ref(vm, array, moved[i].element);
    free(block);

    int32_t *count = &JDK_VALUE(int32_t, vm, chunk_of(t), StackChunk_sp);
    memset(element_at(vm, array, 0), 0, (size_t)*count * vm->layout.reference_size);
    *count = 0;
}
