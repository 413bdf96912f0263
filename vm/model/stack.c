#include "vm/model/stack.h"

#include <string.h>
#include <sys/mman.h>

#include "support/memory.h"
#include "vm/model/frame.h"

enum {
    // HotSpot keeps this much of a stack for its guard and shadow pages.
    UNUSABLE_BYTES = 104000,
    LEAST_USABLE_BYTES = 24 * 1024,
    // Only a Frame is checked against the limit. Its operand stack, and the arguments of a call from C, lie beyond.
    SLACK_BYTES = 2 * (UINT16_MAX + 1) * sizeof(Value),
    BASE_HANDLES = 1 << 16,
    // Each return to Java from C takes at least 600 bytes of the Java stack; this leaves it 19 KB of the C stack.
    C_BYTES_PER_JAVA_BYTE = 32,
    BASE_C_STACK_BYTES = 512 * 1024,
};

static size_t usable_bytes(const ExecutionStack *stack) {
    return stack->size > UNUSABLE_BYTES + LEAST_USABLE_BYTES ? stack->size - UNUSABLE_BYTES : LEAST_USABLE_BYTES;
}

static size_t java_bytes(const ExecutionStack *stack) {
    return align_up(usable_bytes(stack) + SLACK_BYTES, sizeof(Value));
}
static size_t handle_count(const ExecutionStack *stack) { return BASE_HANDLES + usable_bytes(stack) / sizeof(Value); }
static size_t mapped_bytes(const ExecutionStack *stack) {
    return java_bytes(stack) + handle_count(stack) * sizeof(Object *);
}

bool execution_stack_create(ExecutionStack *stack, size_t size) {
    *stack = (ExecutionStack){.size = size};
    uint8_t *start =
        mmap(NULL, mapped_bytes(stack), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) return false;
    stack->base = (Value *)start;
    stack->limit = (const Frame *)(start + align_down(usable_bytes(stack), sizeof(Value)));
    stack->frame = (Frame *)start;
    stack->frame->slots = stack->base;
    stack->handles = stack->handle_top = (Object **)(start + java_bytes(stack));
    stack->handle_end = stack->handles + handle_count(stack);
    return true;
}

void execution_stack_free(ExecutionStack *stack) {
    if (stack->base && stack->size) munmap(stack->base, mapped_bytes(stack));
    if (!stack->size && !stack->handles) free(stack->base);
    free(stack->locks);
    *stack = (ExecutionStack){0};
}

size_t execution_stack_c_size(const ExecutionStack *stack) {
    return BASE_C_STACK_BYTES + usable_bytes(stack) * C_BYTES_PER_JAVA_BYTE;
}

static Frame *moved_frame(const Frame *frame, const Value *from, Value *to) {
    return frame ? (Frame *)(to + ((const Value *)frame - from)) : NULL;
}

void execution_stack_move(ExecutionStack *stack, Value *to, size_t slots) {
    const Value *from = stack->base;
    stack->base = memcpy(to, from, slots * sizeof(Value));
    stack->frame = moved_frame(stack->frame, from, to);
    stack->watched_frame = moved_frame(stack->watched_frame, from, to);
    for (Frame *frame = stack->frame; frame; frame = frame->caller) {
        frame->caller = moved_frame(frame->caller, from, to);
        frame->slots = to + (frame->slots - from);
    }
    for (uint32_t i = 0; i < stack->lock_count; i++)
        stack->locks[i].frame = moved_frame(stack->locks[i].frame, from, to);
}

bool execution_stack_has_c_calls(const ExecutionStack *stack) {
    const Frame *frame = stack->frame;
    while (frame->code) frame = frame->caller;
    return frame->caller != NULL;
}

void execution_stack_visit(ExecutionStack *stack, RootVisitor *visitor) {
    const Frame *callee = NULL;
    for (Frame *frame = stack->frame; frame; callee = frame, frame = frame->caller) {
        frame_visit_references(frame, callee, visitor);
    }
    for (Object **slot = stack->handles; slot < stack->handle_top; slot++) root_visit(visitor, slot);
}

LockRecord *lock_record_find(const ExecutionStack *stack, const Object *object) {
    for (uint32_t i = 0; i < stack->lock_count; i++) {
        if (stack->locks[i].object == object) return &stack->locks[i];
    }
    return NULL;
}
