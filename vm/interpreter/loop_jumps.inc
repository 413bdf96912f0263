// Part of loop.inc: jumps, switches and loops.

#define JUMP_IF(name, condition)          \
    do_##name : if (condition) JUMP(pc->wide); \
    NEXT(1)

#define COMPARISONS(prefix, suffix, x, y)         \
    JUMP_IF(prefix##_eq##suffix, (x) == (y));     \
    JUMP_IF(prefix##_ne##suffix, (x) != (y));     \
    JUMP_IF(prefix##_lt##suffix, (x) < (y));      \
    JUMP_IF(prefix##_ge##suffix, !((x) < (y)));   \
    JUMP_IF(prefix##_gt##suffix, !((x) <= (y)));  \
    JUMP_IF(prefix##_le##suffix, (x) <= (y))

#define TURN()                                     \
    FAIL_IF(--t->budget < 0, preempt_in_loop);     \
    FAIL_IF(--frame->code->turns_left < 0, hot_loop)

#define COUNT_LOOP(name, limit)                                       \
    do_##name : {                                                     \
        const int32_t count = (int32_t)((uint32_t)A.i + 1);           \
        A = value_int(count);                                         \
        TURN();                                                       \
        if (LIKELY(count < (limit))) JUMP(pc->wide + (int32_t)sizeof(Cell)); \
        JUMP(pc->wide);                                               \
    }

COMPARISONS(if, , A.i, B.i);
COMPARISONS(if, _constant, A.i, (int16_t)pc->b);
COMPARISONS(if_long, , A.j, B.j);
COMPARISONS(if_long, _constant, A.j, (int16_t)pc->b);
COMPARISONS(if_float, , A.f, B.f);
COMPARISONS(if_double, , A.d, B.d);

do_jump:
    JUMP(pc->wide);

do_table_switch: {
    const int32_t *table = pc[1].table;
    const uint32_t position = (uint32_t)A.i - (uint32_t)table[SWITCH_LOW];
    JUMP(position < (uint32_t)table[SWITCH_COUNT] ? table[SWITCH_JUMPS + position] : table[SWITCH_DEFAULT]);
}

do_lookup_switch:
    JUMP(lookup_jump(pc[1].table, A.i));

do_loop:
    TURN();
    JUMP(pc->wide);

do_step_loop:
    A = value_int((int32_t)((uint32_t)A.i + (uint32_t)(int16_t)pc->b));
    TURN();
    JUMP(pc->wide);

COUNT_LOOP(count_loop, B.i)
COUNT_LOOP(count_loop_constant, (int16_t)pc->b)

hot_loop:
    // The frame of replaced code has to keep its pc, to be moved.
    if (frame->code != frame->code->method->code) {
        frame->code->turns_left = INT64_MAX;
        JUMP(pc->wide);
    }
    frame->pc = (Cell *)((uint8_t *)pc + pc->wide);
    handover.kind = HANDOVER_CONTINUE;
    goto hand_over;

preempt_in_loop:
    SAVE();
    scheduler_preempt(t);
    FAIL_IF(t->exception, exception);
    JUMP(pc->wide);
