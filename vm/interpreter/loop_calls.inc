// Part of loop.inc: calls, returns, natives and monitors. The loop starts here, with the call that C asked for.

// Pushes the frame of `callee_code`, whose arguments are in place, and spends its tick.
#define PUSH_FRAME(callee_code, callee_args, returns_to)                 \
    do {                                                                 \
        Code *const entered = (callee_code);                             \
        Value *const slots = (callee_args);                              \
        Frame *const callee = (Frame *)(slots + entered->local_slots);   \
        FAIL_IF(callee > t->stack.limit, stack_overflow);                \
        frame->pc = pc;                                                  \
        if (TRACKING) track_arguments(t, frame, entered, slots);         \
        callee->caller = frame;                                          \
        callee->code = entered;                                          \
        callee->slots = fp = slots;                                      \
        callee->return_address = (returns_to);                           \
        frame = callee;                                                  \
        pc = entered->cells;                                             \
        FAIL_IF(--t->budget < 0, preempt_on_entry);                      \
        NEXT(1);                                                         \
    } while (0)

// The same, unless the callee is hot.
#define ENTER(callee_code, callee_args)                                              \
    do {                                                                             \
        Code *const called = (callee_code);                                          \
        if (LIKELY(--called->calls_left >= 0)) PUSH_FRAME(called, callee_args, NULL); \
        frame->pc = pc;                                                              \
        handover = (Handover){HANDOVER_CALL, .code = called, .slots = (callee_args)}; \
        goto hand_over;                                                              \
    } while (0)

// Declares `passed`, the call's arguments, and puts the first two there.
#define PASS_ARGUMENTS()                \
    const Value first = C, second = D;  \
    Value *const passed = &B;           \
    passed[0] = first;                  \
    passed[1] = second

#define LEAVE(result, is_reference)                                                                   \
    if (TRACKING && track_watches(t, frame)) {                                                        \
        SAVE();                                                                                       \
        track_return(t, frame, (is_reference) ? (result).ref : NULL);                                 \
    }                                                                                                 \
    if (UNLIKELY(frame->return_address)) {                                                            \
        handover = (Handover){HANDOVER_RETURN, .value = (result), fp, frame->return_address};         \
        frame = frame->caller;                                                                        \
        goto hand_over;                                                                               \
    }                                                                                                 \
    frame = frame->caller;                                                                            \
    pc = frame->pc;                                                                                   \
    fp = frame->slots

#define RETURN(returned, is_reference)                  \
    do {                                                \
        const Value result = (returned);                \
        LEAVE(result, is_reference);                    \
        A = result;                                     \
        NEXT(CALL_CELLS);                               \
    } while (0)

    FAIL_IF(!code, resume);
    ENTER(code, args);

preempt_on_entry:
    SAVE();
    scheduler_preempt(t);
    FAIL_IF(t->exception, exception);
    NEXT(1);

stack_overflow:
    THROW(throw_stack_overflow(t));

do_call_static: {
    PASS_ARGUMENTS();
    ENTER(pc[1].code, passed);
}

do_call_direct: {
    PASS_ARGUMENTS();
    FAIL_IF(!first.ref, null_pointer);
    ENTER(pc[1].code, passed);
}

do_call_virtual: {
    PASS_ARGUMENTS();
    FAIL_IF(!first.ref, null_pointer);
    if (LIKELY(object_class_id(&layout, first.ref) == pc[1].cached_class_id)) ENTER(pc[1].code, passed);
    Code *selected = class_of(t->vm, &layout, first.ref)->vtable[pc[1].index]->code;
    FAIL_IF(!selected || !pc[1].cached_class_id, select_slowly);
    call_note_other_receiver(pc, pc[1].cached_class_id, object_class_id(&layout, first.ref));
    ENTER(selected, passed);
}

do_call_interface: {
    PASS_ARGUMENTS();
    FAIL_IF(!first.ref, null_pointer);
    if (LIKELY(object_class_id(&layout, first.ref) == pc[1].cached_class_id)) ENTER(pc[1].code, passed);
    Code *selected = selected_before(t->vm, class_of(t->vm, &layout, first.ref), pc);
    FAIL_IF(!selected, select_slowly);
    call_note_other_receiver(pc, object_class_id(&layout, first.ref), pc[1].cached_class_id);
    pc[1].code = selected;
    pc[1].cached_class_id = object_class_id(&layout, first.ref);
    ENTER(selected, passed);
}

select_slowly: {
    SAVE();
    Code *selected = select_for_call(t, pc, class_of(t->vm, &layout, B.ref));
    FAIL_IF(!selected, exception);
    ENTER(selected, &B);
}

do_call_site: {
    PASS_ARGUMENTS();
    if (pc[2].index) passed[pc[1].index] = value_ref(kept_object(t->vm, &layout, pc[2].cls, pc[2].index));
    ENTER(pc[1].code, passed);
}

do_call_handle_site:
    FAIL_IF(!C.ref, null_pointer);
    goto do_call_site;

do_call_handle: {
    PASS_ARGUMENTS();
    SAVE();
    Code *selected = select_for_handle(t, pc, passed);
    FAIL_IF(!selected, exception);
    ENTER(selected, passed);
}

do_call_intrinsic: {
    PASS_ARGUMENTS();
    FAIL_IF(pc[2].index && !first.ref, null_pointer);
    if (LIKELY(call_is_uneventful(t, pc[1].code, passed))) {
        SAVE();
        if (TRACKING) track_arguments(t, frame, pc[1].code, passed);
        t->budget--;
        if (LIKELY(run_intrinsic(pc[2].intrinsic, t, passed, &A))) NEXT(CALL_CELLS);
        t->budget++;
    }
    ENTER(pc[1].code, &B);
}

do_call_object_constructor:
    FAIL_IF(!C.ref || !call_is_uneventful(t, pc[1].code, &B) || class_of(t->vm, &layout, C.ref)->has_finalizer,
            do_call_direct);
    t->budget--;
    NEXT(CALL_CELLS);

do_return_void:
    LEAVE(value_none(), false);
    NEXT(CALL_CELLS);

do_return_value:
    RETURN(A, false);

do_return_boolean:
    RETURN(value_int(A.i & 1), false);

do_return_constant:
    RETURN(value_int(pc->wide), false);

do_return_ref:
    RETURN(A, true);

do_return_to_c:
    t->stack.frame = frame;
    return fp[FRAME_SLOTS];

do_try_intrinsic: {
    t->stack.frame = frame->caller; // as when it is called with no frame: its stores are its caller's
    Value *const answer = frame_operand_stack(frame);
    if (!run_intrinsic(pc[1].intrinsic, t, fp, answer)) NEXT(2);
    if (pc->wide == TYPE_VOID) goto do_return_void;
    RETURN(*answer, pc->wide == TYPE_REFERENCE);
}

do_run_native: {
    SAVE();
    const HandleScope scope = {t, t->stack.handle_top};
    A = pc[1].native(t, &(NativeArgs){fp, frame->code->parameter_slots, frame->code->method});
    handle_scope_end(&scope);
    FAIL_IF(t->exception, exception);
    NEXT(2);
}

do_register_finalizer:
    if (class_of(t->vm, &layout, fp[0].ref)->has_finalizer) {
        SAVE();
        CALL_JDK(t, Finalizer_register, pass_ref((Handle){&fp[0].ref}));
        FAIL_IF(t->exception, exception);
    }
    NEXT(1);

do_lock:
    FAIL_IF(!A.ref, null_pointer);
    SAVE();
    monitor_enter(t, A.ref);
    FAIL_IF(t->exception, exception);
    NEXT(1);

do_unlock:
    FAIL_IF(!A.ref, null_pointer);
    SAVE();
    FAIL_IF(!monitor_exit_in_frame(t, A.ref), unbalanced_monitor);
    NEXT(1);

do_lock_method:
    frame->locked = NULL;
    SAVE();
    frame->locked = method_is_static(frame->code->method) ? frame->code->method->owner->mirror : fp[0].ref;
    monitor_enter(t, frame->locked);
    FAIL_IF(t->exception, exception);
    NEXT(1);

do_unlock_method: {
    SAVE();
    const bool held = frame->locked && monitor_exit_in_frame(t, frame->locked);
    frame->locked = NULL;
    FAIL_IF(!held, unbalanced_monitor);
    NEXT(1);
}

do_check_locks:
    SAVE();
    FAIL_IF(monitor_release_frame(t, frame), unbalanced_monitor);
    NEXT(1);

unbalanced_monitor:
    THROW(throw_plain(t, CLASS_IllegalMonitorStateException));
