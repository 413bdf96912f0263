// The first tick of a stretch pays for the most that any way through the stretch spends. What a way did not spend is
// refunded where it ends: at a call, a loop, a return or an exit.
#include "vm/compiler/frontend/builder.h"

void spend_tick(Builder *b) {
    Path *path = b->path;
    if (!path->payment) {
        prepare_restart(b);
        path->payment = ir_append(b->graph, path->block, IR_pay_ticks, I64, NULL, 0);
        path->payment->exit = exit_from_here(b, EXIT_ROUTINE);
    }
    path->restart_ticks++;
    if (++path->paid_ticks > path->payment->constant) path->payment->constant = path->paid_ticks;
}

static void append_with_balance(const Builder *b, const Path *path, IrOp op, int32_t more) {
    IrNode *node = ir_append(b->graph, path->block, op, I64, NULL, 0);
    node->payment = path->payment;
    node->constant = more - path->paid_ticks;
}

void settle_ticks(const Builder *b, Path *path, int32_t more) {
    if (path->payment || more) append_with_balance(b, path, IR_refund_ticks, more);
    path->payment = NULL;
    path->paid_ticks = 0;
    path->restart_ticks -= more;
}

void save_budget(Builder *b) { append_with_balance(b, b->path, IR_save_budget, 0); }
