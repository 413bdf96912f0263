// The dispatch loop. Its includer defines LOOP_NAME, TRACKING (whether to call the tracker) and LAYOUT_OF(vm).
// `frame` and `pc` live in registers: SAVE must precede whatever can look at the stack.
#include <math.h>
#include <string.h>

#include "vm/heap/heap.h"
#include "vm/heap/store.h"
#include "vm/interpreter/arithmetic.h"
#include "vm/interpreter/link.h"
#include "vm/interpreter/loop_helpers.h"
#include "vm/interpreter/migration.h"
#include "vm/interpreter/optimized.h"
#include "vm/interpreter/slow_paths.h"
#include "vm/interpreter/standard_layout.h"
#include "vm/runtime/binding.h"
#include "vm/runtime/calls.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/handle.h"
#include "vm/threads/monitor.h"
#include "vm/scheduler/scheduler.h"

#define A fp[pc->a]
#define B fp[pc->b]
#define C fp[pc->c]
#define D fp[pc->d]

#define DISPATCH() goto *pc->handler
#define NEXT(cells) goto *(pc += (cells))->handler
#define JUMP(distance) goto *(pc = (Cell *)((uint8_t *)pc + (distance)))->handler
#define SAVE() (frame->pc = pc, t->stack.frame = frame)
#define FAIL_IF(condition, label) \
    if (UNLIKELY(condition)) goto label
// For a call that leaves an exception pending.
#define THROW(call)     \
    do {                \
        SAVE();         \
        call;           \
        goto exception; \
    } while (0)

Value LOOP_NAME(Thread *t, Code *code, Value *args, const void *const **handlers) {
    static const void *const labels[OPERATION_COUNT] = {
#define OPERATION(name, cells, stops) &&do_##name,
#define BYTECODE(name, stops) &&do_##name,
#define WITH_CONSTANT(name, stops) &&do_##name, &&do_##name##_constant,
#include "vm/interpreter/operations.def"
    };
    if (!t) {
        *handlers = labels;
        return value_none();
    }
    const Layout layout = LAYOUT_OF(t->vm);
    Frame *frame = t->stack.frame;
    Cell *pc = t->vm->interpreter->entry;
    Value *fp;
    Handover handover;

#include "vm/interpreter/loop_calls.inc"

#include "vm/interpreter/loop_arithmetic.inc"
#include "vm/interpreter/loop_jumps.inc"
#include "vm/interpreter/loop_objects.inc"
#include "vm/interpreter/loop_optimized.inc"

hand_over:
    t->stack.frame = frame;
    t->vm->interpreter->compiler->take_over(t, &handover);
    frame = t->stack.frame;
    pc = frame->pc;
    fp = frame->slots;
    switch (handover.kind) {
    case HANDOVER_CALL: PUSH_FRAME(handover.code, handover.slots, handover.return_address);
    case HANDOVER_RETURN: A = handover.value; NEXT(CALL_CELLS);
    case HANDOVER_CONTINUE: FAIL_IF(pc == frame->code->cells, do_tick); DISPATCH();
    case HANDOVER_THROW: goto exception;
    }

do_link: {
    SAVE();
    const Linked linked = link_instruction(t);
    FAIL_IF(linked.operation == DO_link, exception);
    if (linked.lasting) cell_set_operation(t->vm, frame->code, pc, linked.operation);
    if (UNLIKELY(cell_operation(frame->code, pc - 1) == DO_note_access)) t->vm->probes.at_access(t, pc - 1);
    goto *labels[linked.operation];
}

do_before_access:
    SAVE();
    t->vm->probes.before_access(t);
    FAIL_IF(t->exception, exception);
    NEXT(1);

do_before_bytecode:
    SAVE();
    t->vm->probes.before_bytecode(t);
    NEXT(1);

do_note_entry:
    SAVE();
    t->vm->probes.at_entry(t);
    NEXT(1);

// Linking may switch threads, so do_link tells of the access that it links.
do_note_access:
    pc++;
    if (pc[-1].a != NOTE_UNWANTED && pc->handler != &&do_link) {
        SAVE();
        t->vm->probes.at_access(t, pc - 1);
    }
    DISPATCH();

do_note_constructed:
    SAVE();
    if (frame->code->maps[frame_point(frame)->map] & 1 && fp[0].ref) t->vm->probes.at_constructor_end(t, fp[0].ref);
    NEXT(1);

do_migrate:
    pc = migration_move(t->vm, frame, pc);
    DISPATCH();

do_throw:
    FAIL_IF(!A.ref, null_pointer);
    THROW(t->exception = A.ref);

null_pointer:
    THROW(throw_plain(t, CLASS_NullPointerException));

// It was suspended in a native, or as it entered a monitor.
resume:
    pc = frame->pc;
    fp = frame->slots;
    FAIL_IF(t->exception, exception);
    NEXT(frame_point(frame)->operation == DO_run_native ? 2 : 1);

exception:
    if (UNLIKELY(t->exception == STACK_SUSPENDED)) return value_none();
    pc = unwind_to_handler(t);
    if (!pc) return value_none();
    frame = t->stack.frame;
    fp = frame->slots;
    DISPATCH();
}
