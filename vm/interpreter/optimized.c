#include "vm/interpreter/optimized.h"

#include "vm/escape/linked.h"
#include "vm/interpreter/interpreter.h"
#include "vm/interpreter/translate.h"
#include "vm/model/invariants.h"
#include "vm/optimizer/optimizer.h"
#include "vm/tracking/tracking.h"

// A counter waits for a few arrivals of its own, so that the code after it has resolved what it uses.
enum { OWN_ARRIVALS = 16 };

static void translate_warm(Emitter *e) {
    Cell *cell = emit(e, DO_warm);
    cell->b = (uint16_t)emitter_instruction(e)->operand;
    cell->wide = OWN_ARRIVALS;
    cell[1].index = emitter_instruction(e)->second;
    if (!e->code.optimization) e->code.optimization = NEW(Optimization);
}

static void translate_forget(Emitter *e) {
    const Instruction *forget = emitter_instruction(e);
    for (int32_t local = forget->operand; local < forget->operand + forget->second; local++)
        if (flow_is_reference(e->flow, e->index, (uint32_t)local)) stack_settle_aliases_of(e, (uint16_t)local, 1);
}

static void translate_count(Emitter *e) {
    const Instruction *count = emitter_instruction(e);
    const Method *method = scope_method(e->vm, &e->body->scopes[count->scope]);
    emit(e, DO_count)[1].counter = track_eliminated_counter(e->vm, method, count->bci, e->vm->classes[count->operand]);
}

void translate_pseudo_instruction(Emitter *e) {
    switch (emitter_instruction(e)->opcode) {
    case OP_warm: translate_warm(e); break;
    case OP_tick: emit(e, DO_tick); break;
    case OP_forget: translate_forget(e); break;
    default:
        if (e->vm->tracker) translate_count(e);
    }
}

static Code *optimize(Vm *vm, Method *method, int32_t start) {
    Optimized optimized;
    if (vm->may_redefine || !optimizer_run(vm, method, start, &optimized)) return NULL;
    Error err;
    Code *code = translate_body(vm, method, interpreter_watch(vm, method), &optimized.body, NULL, &err);
    ASSERT(code, "optimising %s.%s: %s", method->owner->name->text, method->name->text, err.message);
    body_free(&optimized.body);
    code->optimization->assumed_final = optimized.assumed_final;
    code->optimization->next = method->code->optimization->next;
    return method->code->optimization->next = code;
}

void optimized_install(Vm *vm, Code *code, Cell *warm) {
    STILL_REGION(vm);
    code->optimization->warmth = 0;
    warm[1].code = optimize(vm, code->method, warm[1].index);
    cell_set_operation(vm, code, warm, warm[1].code ? DO_take_over : DO_jump);
    warm->wide = 2 * sizeof(Cell);
}

bool optimized_revalidate(const Vm *vm, Code *code, Cell *take_over) {
    Optimization *target = take_over[1].code->optimization;
    for (ptrdiff_t i = 0; i < arrlen(target->assumed_final); i++) {
        if (!method_is_overridden(vm, target->assumed_final[i], target->checked_classes)) continue;
        cell_set_operation(vm, code, take_over, DO_warm);
        take_over->wide = OWN_ARRIVALS;
        return false;
    }
    for (; target->checked_classes < vm->class_count; target->checked_classes++) {
        const Class *cls = vm->classes[target->checked_classes];
        if (cls && cls->state == STATE_DEFINING) break;
    }
    return true;
}
