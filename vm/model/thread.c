#include "vm/model/thread.h"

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

static size_t usable_bytes(const Thread *t) {
    return t->stack_size > UNUSABLE_BYTES + LEAST_USABLE_BYTES ? t->stack_size - UNUSABLE_BYTES : LEAST_USABLE_BYTES;
}

static size_t java_bytes(const Thread *t) { return align_up(usable_bytes(t) + SLACK_BYTES, sizeof(Value)); }
static size_t handle_count(const Thread *t) { return BASE_HANDLES + usable_bytes(t) / sizeof(Value); }
static size_t mapped_bytes(const Thread *t) { return java_bytes(t) + handle_count(t) * sizeof(Object *); }

bool thread_stack_create(Thread *t, size_t size) {
    t->stack_size = size;
    uint8_t *start =
        mmap(NULL, mapped_bytes(t), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) return false;
    t->stack = (Value *)start;
    t->stack_limit = (const Frame *)(start + align_down(usable_bytes(t), sizeof(Value)));
    t->frame = (Frame *)start;
    t->frame->slots = t->stack;
    t->handles = t->handle_top = (Object **)(start + java_bytes(t));
    t->handle_end = t->handles + handle_count(t);
    return true;
}

void thread_stack_free(Thread *t) {
    if (t->stack) munmap(t->stack, mapped_bytes(t));
    t->stack = NULL;
}

size_t thread_c_stack_size(const Thread *t) { return BASE_C_STACK_BYTES + usable_bytes(t) * C_BYTES_PER_JAVA_BYTE; }

void thread_visit_roots(Thread *t, RootVisitor *visitor) {
    const Frame *callee = NULL;
    for (Frame *frame = t->frame; frame; callee = frame, frame = frame->caller) {
        frame_visit_references(frame, callee, visitor);
    }
    for (Object **slot = t->handles; slot < t->handle_top; slot++) root_visit(visitor, slot);
    root_visit(visitor, &t->exception);
    root_visit(visitor, &t->object);
}
