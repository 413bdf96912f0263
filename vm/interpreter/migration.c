#include "vm/interpreter/migration.h"

#include "support/fatal.h"
#include "vm/interpreter/interpreter.h"
#include "vm/interpreter/translate.h"

typedef struct Migration {
    CodeWatch wanted;
    bool is_prompt;
    Outline outline; // of the old code
} Migration;

static void trap(const Vm *vm, Code *code, uint32_t cell) {
    code->cells[cell].handler = vm->interpreter->handlers[DO_migrate];
}

// An instruction in progress will leave its result on the stack, as the plain translation expects.
static void trap_everything(const Vm *vm, Code *old, const Outline *outline) {
    for (ptrdiff_t i = 0; i < arrlen(outline->heads); i++) trap(vm, old, outline->heads[i]);
    for (ptrdiff_t i = 0; i < arrlen(outline->stored); i++)
        if (old->points[outline->stored[i].cell].has_map)
            old->cells[outline->stored[i].cell].a = outline->stored[i].slot;
}

void migration_begin(Vm *vm, Code *old, CodeWatch wanted) {
    if (method_is_native(old->method)) return;
    Migration *migration = old->migration = NEW(Migration);
    *migration =
        (Migration){wanted, !watch_includes(old->watch, wanted), translate_outline(vm, old->method, old->watch)};
    const Outline *outline = &migration->outline;
    if (migration->is_prompt) {
        trap_everything(vm, old, outline);
        return;
    }
    for (ptrdiff_t i = 0; i < arrlen(outline->targets); i++) trap(vm, old, outline->starts[outline->targets[i]]);
}

// The method may have been translated yet again, or redefined. Then the frame gets a translation of its own.
static Code *successor_of(Vm *vm, const Code *old) {
    const Migration *migration = old->migration;
    Code *current = old->method->code;
    if (current && (!migration->is_prompt || watch_includes(current->watch, migration->wanted))) return current;
    Error err;
    Code *own = translate_method(vm, old->method, migration->wanted, &err);
    ASSERT(own, "translating %s again: %s", old->method->name->text, err.message);
    arrput(vm->interpreter->retired, own);
    if (current && watch_includes(own->watch, current->watch)) migration_begin(vm, own, current->watch);
    return own;
}

// Of several that start at one cell, all but the last do nothing.
static int32_t target_at(const Outline *outline, uint32_t cell) {
    for (ptrdiff_t i = arrlen(outline->targets); i-- > 0;)
        if (outline->starts[outline->targets[i]] == cell) return outline->targets[i];
    UNREACHABLE("a frame has jumped to cell %u, which is no target", cell);
}

static void settle_operands(const Outline *outline, Frame *frame) {
    const uint32_t cell = (uint32_t)(frame->pc - frame->code->cells);
    for (ptrdiff_t i = 0; i < arrlen(outline->deferred); i++) {
        const DeferredOperand *d = &outline->deferred[i];
        if (d->cell != cell) continue;
        frame->slots[d->slot] =
            d->operand.kind == OPERAND_ALIAS ? frame->slots[d->operand.slot] : (Value){.bits = d->operand.bits};
    }
}

// All translations have the same cells before the first bytecode.
static uint32_t cell_in_successor(Frame *frame, uint32_t cell, const Code *successor, const uint32_t *starts) {
    const Migration *migration = frame->code->migration;
    if (!migration->is_prompt || frame->pc == frame->code->cells + cell)
        return starts[target_at(&migration->outline, cell)];
    const Point *last = frame_point(frame);
    if (last->instruction < 0) return cell;
    if (last->operation >= DO_loop && last->operation <= DO_count_loop_constant)
        return starts[target_at(&migration->outline, cell)];
    if (last->operation == DO_before_access) return starts[last->instruction] + 1;
    settle_operands(&migration->outline, frame);
    if (last->operation == DO_register_finalizer)
        return starts[last->instruction] + watch_includes(successor->watch, WATCH_BYTECODES) + 1;
    return starts[last->instruction + 1];
}

Cell *migration_move(Vm *vm, Frame *frame, const Cell *pc) {
    Code *successor = successor_of(vm, frame->code);
    Outline outline = translate_outline(vm, successor->method, successor->watch);
    const uint32_t cell = cell_in_successor(frame, (uint32_t)(pc - frame->code->cells), successor, outline.starts);
    outline_free(&outline);
    frame->code = successor;
    return frame->pc = successor->cells + cell;
}

void migration_free(Migration *migration) {
    if (migration) outline_free(&migration->outline);
    free(migration);
}
