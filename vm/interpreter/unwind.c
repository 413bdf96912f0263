// Finding the handler of an exception.
#include "support/containers.h"
#include "vm/interpreter/slow_paths.h"
#include "vm/model/invariants.h"
#include "vm/model/object.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/handle.h"
#include "vm/runtime/resolve.h"
#include "vm/threads/monitor.h"

// Empties the slots of the frame's operand stack from `first` on, which its reference map still describes.
static void clear_stack_from(const Frame *frame, Value *first) {
    if (!frame->code) return;
    for (const Value *end = frame_operand_stack(frame) + frame_point(frame)->stack_depth; first < end; first++) {
        *first = value_none();
    }
}

// If the handler's class cannot be resolved, that error takes the place of the exception.
static bool catches(Thread *t, const Code *code, const CodeHandler *handler) {
    if (!handler->catch_type) return true;
    Edition *from = code_scope_method(t->vm, code, handler->scope)->edition;
    const Class *caught = from->resolutions[handler->catch_type].cls;
    if (!caught) {
        HANDLE_SCOPE(t);
        Handle exception = handle_new(t, exception_take(t));
        caught = resolve_class(t, from, handler->catch_type);
        if (caught) t->exception = handle_get(exception);
    }
    return object_is_instance(t->vm, t->exception, caught);
}

static Cell *find_handler(Thread *t, const Frame *frame) {
    Code *code = frame->code;
    const int32_t instruction = frame_point(frame)->instruction;
    for (ptrdiff_t i = 0; i < arrlen(code->handlers); i++) {
        const CodeHandler *handler = &code->handlers[i];
        if (instruction >= handler->start && instruction < handler->end && catches(t, code, handler)) {
            return &code->cells[handler->target];
        }
    }
    return NULL;
}

static void release_monitors(Thread *t, Frame *frame) {
    bool balanced = true;
    if (frame_has_lock_slot(frame) && frame->locked) {
        balanced = monitor_exit(t, frame->locked);
        if (t->vm->tracker) track_release(t, frame->locked);
        frame->locked = NULL;
    }
    if (frame->code->enters_monitors && monitor_release_frame(t, frame)) balanced = false;
    if (!balanced) throw_plain(t, CLASS_IllegalMonitorStateException);
}

Cell *unwind_to_handler(Thread *t) {
    if (UNLIKELY(t->vm->probes.at_throw)) t->vm->probes.at_throw(t);
    while (t->stack.frame->code) {
        Frame *frame = t->stack.frame;
        ASSERT(t->exception, "unwinding with no exception");
        CHECK_FRAME_CURRENT(t);
        clear_stack_from(frame, frame_operand_stack(frame));
        Cell *handler = find_handler(t, frame);
        if (handler) {
            *frame_operand_stack(frame) = value_ref(exception_take(t));
            return frame->pc = handler;
        }
        release_monitors(t, frame);
        if (t->vm->tracker) track_unwind(t, frame);
        t->stack.frame = frame->caller;
        clear_stack_from(t->stack.frame, frame->slots);
    }
    return NULL;
}
