// Part of loop.inc: entering optimised code, and what only such code needs.

do_warm:
    frame->code->optimization->warmth++;
    if (pc->wide > 0) pc->wide--;
    if (LIKELY(pc->wide > 0 || frame->code->optimization->warmth < pc->b)) NEXT(2);
    optimized_install(t->vm, frame->code, pc);
    DISPATCH();

do_take_over: {
    Code *const optimized = pc[1].code;
    const Optimization *const assumed = optimized->optimization;
    if (UNLIKELY(assumed->assumed_final && assumed->checked_classes != t->vm->class_count) &&
        !optimized_revalidate(t->vm, frame->code, pc))
        NEXT(2);
    frame->code = optimized;
    pc = optimized->cells;
    NEXT(1);
}

do_tick:
    FAIL_IF(--t->budget < 0, preempt_on_entry);
    NEXT(1);

do_count:
    ++*pc[1].counter;
    NEXT(2);
