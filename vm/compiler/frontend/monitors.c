// Entering and leaving monitors. The interpreter does whatever may block or throw.
#include "vm/compiler/frontend/builder.h"
#include "vm/threads/monitor.h"

static void require_done(Builder *b, bool (*function)(Thread *t, Object *object), IrNode *object) {
    not_null(b, object);
    hook_frames(b);
    show_frame(b, frame_address(b, b->walk->activation));
    require(b, is_not_null(b, CALL_C(b, U8, function, b->graph->thread, object)), EXIT_ROUTINE);
    note_effect(b);
}

static void require_none_held(Builder *b) {
    IrNode *thread = b->graph->thread, *count = LOAD_MEMBER(b, I32, thread, Thread, stack.lock_count);
    const Detour any = detour_begin(b, (Question){TEST_NE, I32, count, constant(b, 0)}, OFTEN);
    const Address latest = {LOAD_MEMBER(b, I64, thread, Thread, stack.locks),
                            compute(b, IR_mul, I64, count, constant(b, sizeof(LockRecord))), 0,
                            (int32_t)offsetof(LockRecord, frame) - (int32_t)sizeof(LockRecord)};
    require(b, (Question){TEST_NE, I64, frame_address(b, b->walk->activation), load_at(b, I64, latest)}, EXIT_ROUTINE);
    rejoin(b, any);
}

void build_monitor(Builder *b, Operation operation) {
    const Code *code = b->walk->code;
    switch (operation) {
    case DO_lock: require_done(b, monitor_try_enter, slot_value(b, current_cell(b)->a)); break;
    case DO_unlock: require_done(b, monitor_exit_in_frame, slot_value(b, current_cell(b)->a)); break;
    case DO_lock_method: {
        IrNode *object = method_is_static(code->method) ? mirror_of(b, code->method->owner) : slot_value(b, 0);
        require_done(b, monitor_try_enter, object);
        set_slot(b, lock_slot(code), object);
        break;
    }
    case DO_unlock_method:
        require_done(b, monitor_exit_in_frame, slot_value(b, lock_slot(code)));
        set_slot(b, lock_slot(code), constant(b, 0));
        break;
    default: require_none_held(b);
    }
}
