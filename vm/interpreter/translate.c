#include "vm/interpreter/translate.h"

#include "support/fatal.h"
#include "vm/interpreter/interpreter.h"
#include "vm/interpreter/optimized.h"
#include "vm/runtime/binding.h"

enum { FRAME_SLOT_LIMIT = UINT16_MAX };

// An instruction that names a constant, with at most one operand, which goes in b.
static void translate_linked(Emitter *e, Operation eventual) {
    const Instruction *instruction = emitter_instruction(e);
    const int32_t first = stack_pop_operands(e);
    const uint16_t operand = instruction->pops ? stack_source(e, first) : 0;
    const Result result = result_place(e);
    Cell *cell = emit_unlinked(e, eventual);
    cell->a = result.slot;
    cell->b = operand;
    result_done(e, result);
}

static void translate_ldc(Emitter *e) {
    const Instruction *instruction = emitter_instruction(e);
    const ConstantTag tag = e->body->scopes[instruction->scope].file->tags[instruction->operand];
    if (tag >= CONSTANT_INTEGER && tag <= CONSTANT_DOUBLE) {
        translate_computation(e);
    } else {
        translate_linked(e, DO_load_kept);
    }
}

static void translate_putfield(Emitter *e) {
    const int32_t first = stack_pop_operands(e);
    const uint16_t object = stack_source(e, first), value = stack_source(e, first + 1);
    Cell *cell = emit_unlinked(e, DO_put_32);
    cell->a = object;
    cell->b = value;
}

static void translate_checkcast(Emitter *e) {
    const uint16_t object = stack_source(e, e->depth - 1);
    emit_unlinked(e, DO_check_cast)->b = object;
}

static void translate_newarray(Emitter *e) {
    const uint16_t length = stack_source(e, stack_pop_operands(e));
    const Result result = result_place(e);
    Cell *cell = emit(e, DO_new_array);
    cell->a = result.slot;
    cell->b = length;
    cell[1].cls = e->vm->primitive_arrays[emitter_instruction(e)->operand];
    result_done(e, result);
}

static void translate_multianewarray(Emitter *e) {
    const int32_t end = e->depth, first = stack_pop_operands(e);
    stack_settle(e, first, end);
    const Result result = result_place(e);
    Cell *cell = emit_unlinked(e, DO_new_matrix);
    cell->a = result.slot;
    cell->b = stack_slot(e, first);
    cell->wide = end - first;
    result_done(e, result);
}

static void translate_call(Emitter *e) {
    const int32_t end = e->depth, first = stack_pop_operands(e);
    const uint16_t c = first < end ? stack_source(e, first) : stack_slot(e, first);
    const uint16_t d = first + 1 < end ? stack_source(e, first + 1) : c;
    stack_settle(e, first + 2, end);
    const Result result = result_place(e);
    Cell *cell = emit_unlinked(e, DO_call_static);
    cell->a = result.slot;
    cell->b = stack_slot(e, first);
    cell->c = c;
    cell->d = d;
    result_done(e, result);
}

static void translate_on_object(Emitter *e, Operation operation) {
    const uint16_t object = stack_source(e, stack_pop_operands(e));
    emit(e, operation)->a = object;
}

static Operation return_operation(BasicType type) {
    if (type == TYPE_VOID) return DO_return_void;
    if (type == TYPE_REFERENCE) return DO_return_ref;
    return type == TYPE_BOOLEAN ? DO_return_boolean : DO_return_value;
}

// JVMS 6.5: ireturn narrows the value to the method's return type.
static uint16_t narrowed_result(Emitter *e, int32_t position) {
    const BasicType type = e->method->return_type;
    const uint16_t value = stack_source(e, position);
    if (type != TYPE_BYTE && type != TYPE_CHAR && type != TYPE_SHORT) return value;
    Cell *cell = emit(e, type == TYPE_BYTE ? DO_i2b : type == TYPE_CHAR ? DO_i2c : DO_i2s);
    cell->a = stack_slot(e, position);
    cell->b = value;
    return cell->a;
}

static void translate_return(Emitter *e) {
    if (e->method->is_constructor && !e->method->owner->super) emit(e, DO_register_finalizer);
    if (e->method->is_constructor && e->method->owner->super && watch_includes(e->code.watch, WATCH_MEMORY))
        emit(e, DO_note_constructed);
    if (e->code.is_synchronized) emit(e, DO_unlock_method);
    if (e->code.enters_monitors) emit(e, DO_check_locks);
    const int32_t end = e->depth, position = stack_pop_operands(e);
    const Operand *operand = &e->stack[position];
    if (position < end && operand->kind == OPERAND_CONSTANT && operand->bits <= 1) {
        emit(e, DO_return_constant)->wide = (int32_t)operand->bits;
        return;
    }
    const uint16_t value = position < end ? narrowed_result(e, position) : 0;
    emit(e, return_operation(e->method->return_type))->a = value;
}

static bool is_shared_access(Opcode opcode) {
    return (opcode >= OP_iaload && opcode <= OP_saload) || (opcode >= OP_iastore && opcode <= OP_sastore) ||
           (opcode >= OP_getstatic && opcode <= OP_putfield);
}

static void translate_instruction(Emitter *e) {
    const Opcode opcode = emitter_instruction(e)->opcode;
    if (opcode > OPCODE_COUNT) {
        translate_pseudo_instruction(e);
        return;
    }
    if (watch_includes(e->code.watch, WATCH_ACCESSES) && is_shared_access(opcode)) emit(e, DO_before_access);
    if (watch_includes(e->code.watch, WATCH_BYTECODES)) emit(e, DO_before_bytecode);
    if (watch_includes(e->code.watch, WATCH_MEMORY) && is_shared_access(opcode))
        emit(e, DO_note_access)->a = NOTE_WANTED;
    switch (opcode) {
    case OP_ifeq ... OP_goto:
    case OP_ifnull:
    case OP_ifnonnull: translate_branch(e); break;
    case OP_tableswitch:
    case OP_lookupswitch: translate_switch(e); break;
    case OP_ireturn ... OP_return: translate_return(e); break;
    case OP_ldc:
    case OP_ldc2_w: translate_ldc(e); break;
    case OP_getstatic:
    case OP_putstatic: translate_linked(e, DO_get_static); break;
    case OP_getfield: translate_linked(e, DO_get_32); break;
    case OP_putfield: translate_putfield(e); break;
    case OP_invokevirtual ... OP_invokedynamic: translate_call(e); break;
    case OP_new: translate_linked(e, DO_new_instance); break;
    case OP_newarray: translate_newarray(e); break;
    case OP_anewarray: translate_linked(e, DO_new_array); break;
    case OP_multianewarray: translate_multianewarray(e); break;
    case OP_checkcast: translate_checkcast(e); break;
    case OP_instanceof: translate_linked(e, DO_instance_of); break;
    case OP_athrow: translate_on_object(e, DO_throw); break;
    case OP_monitorenter: translate_on_object(e, DO_lock); break;
    case OP_monitorexit: translate_on_object(e, DO_unlock); break;
    default: translate_computation(e);
    }
}

static bool falls_through(Opcode opcode) {
    return opcode != OP_goto && opcode != OP_athrow && (opcode < OP_tableswitch || opcode > OP_return);
}

static void translate_instructions(Emitter *e) {
    const Body *body = e->body;
    for (e->index = 0; e->index < arrlen(body->instructions); e->index++) {
        if (e->flow->depths[e->index] == FLOW_UNREACHABLE) continue;
        if (emitter_instruction(e)->is_target) {
            if (e->index > 0 && falls_through(body->instructions[e->index - 1].opcode)) stack_settle(e, 0, e->depth);
            e->depth = e->flow->depths[e->index];
            for (int32_t i = 0; i < e->depth; i++) e->stack[i].kind = OPERAND_IN_PLACE;
        }
        ASSERT(e->depth == e->flow->depths[e->index], "the stack is %d deep at instruction %d, and inference says %d",
               e->depth, e->index, e->flow->depths[e->index]);
        e->starts[e->index] = (uint32_t)arrlen(e->cells);
        if (e->outline && emitter_instruction(e)->is_target) arrput(e->outline->targets, e->index);
        e->point_depth = e->depth;
        translate_instruction(e);
        if (!falls_through(emitter_instruction(e)->opcode)) e->depth = 0;
    }
}

static void emit_prologue(Emitter *e, IntrinsicFunction *intrinsic) {
    if (watch_includes(e->code.watch, WATCH_MEMORY)) emit_on_arguments(e, DO_note_entry, false);
    if (e->code.is_synchronized) {
        emit_on_arguments(e, DO_lock_method, false);
    } else if (intrinsic) {
        Cell *cell = emit_on_arguments(e, DO_try_intrinsic, false);
        cell->wide = (int32_t)e->method->return_type;
        cell[1].intrinsic = intrinsic;
    }
}

static void copy_tables(Emitter *e) {
    const Body *body = e->body;
    for (ptrdiff_t i = 0; i < arrlen(body->handlers); i++) {
        const Handler *handler = &body->handlers[i];
        arrput(e->code.handlers, ((CodeHandler){handler->start, handler->end, e->starts[handler->target],
                                                handler->catch_type, handler->scope}));
    }
    if (arrlen(body->scopes) == 1) return;
    for (ptrdiff_t i = 0; i < arrlen(body->scopes); i++) arrput(e->code.scopes, body->scopes[i]);
}

static Code *translate(Vm *vm, Method *method, CodeWatch watch, const Body *body, IntrinsicFunction *intrinsic,
                       Outline *outline, Error *err) {
    // swap and a call's copying of its first two arguments write past the top.
    const uint32_t locals = method->info->max_locals;
    const uint32_t added_slots = body->max_locals > locals ? body->max_locals - locals - FRAME_SLOTS : 0;
    const uint32_t stack_slots = added_slots + body->max_stack + 2;
    if (locals + FRAME_SLOTS + stack_slots > FRAME_SLOT_LIMIT) {
        error_set(err, "its frame is over Tenure's limit of %d slots", FRAME_SLOT_LIMIT - FRAME_SLOTS - 2);
        return NULL;
    }
    Flow flow;
    if (!flow_analyze(&flow, body, err)) return NULL;
    Emitter e;
    emitter_start(&e, vm, method, locals, stack_slots);
    e.code.added_slots = added_slots;
    e.code.watch = watch;
    if (body->entry_references) e.code.optimization = NEW(Optimization);
    e.body = body;
    e.flow = &flow;
    e.outline = outline;
    e.starts = NEW_ARRAY(uint32_t, arrlen(body->instructions));
    for (ptrdiff_t i = 0; i < arrlen(body->instructions); i++) {
        e.code.enters_monitors |= body->instructions[i].opcode == OP_monitorenter;
    }
    if (!body->entry_references) emit_prologue(&e, intrinsic);
    translate_instructions(&e);
    copy_tables(&e);
    flow_free(&flow);
    for (ptrdiff_t i = 0; outline && i < arrlen(body->instructions); i++) arrput(outline->starts, e.starts[i]);
    return emitter_finish(&e);
}

Code *translate_body(Vm *vm, Method *method, CodeWatch watch, const Body *body, IntrinsicFunction *intrinsic,
                     Error *err) {
    return translate(vm, method, watch, body, intrinsic, NULL, err);
}

Outline translate_outline(Vm *vm, Method *method, CodeWatch watch) {
    Outline outline = {0};
    Body body;
    Error err;
    Code *code = body_decode(&body, method_file(method), method->info, method->owner->id, &err)
                     ? translate(vm, method, watch, &body, binding_find(vm, method).intrinsic, &outline, &err)
                     : NULL;
    ASSERT(code, "translating %s again: %s", method->name->text, err.message);
    code_free(code);
    body_free(&body);
    return outline;
}

void outline_free(Outline *outline) {
    arrfree(outline->starts);
    arrfree(outline->heads);
    arrfree(outline->targets);
    arrfree(outline->deferred);
    arrfree(outline->stored);
}

static uint16_t *parameter_slots_of(const Method *method) {
    uint16_t *slots = NEW_ARRAY(uint16_t, method->argument_slots);
    const bool has_receiver = !method_is_static(method);
    FOR_EACH_PARAMETER(p, method->descriptor->text, has_receiver) slots[has_receiver + p.index] = (uint16_t)p.slot;
    return slots;
}

Code *translate_native(Vm *vm, Method *method, CodeWatch watch, NativeFunction *function,
                       IntrinsicFunction *intrinsic) {
    Emitter e;
    emitter_start(&e, vm, method, method->argument_slots, 1);
    e.code.watch = watch;
    e.code.parameter_slots = parameter_slots_of(method);
    emit_prologue(&e, intrinsic);
    Cell *cell = emit_on_arguments(&e, DO_run_native, false);
    cell->a = stack_slot(&e, 0);
    cell[1].native = function;
    const bool gives_reference = method->return_type == TYPE_REFERENCE;
    if (e.code.is_synchronized) emit_on_arguments(&e, DO_unlock_method, gives_reference);
    emit_on_arguments(&e, return_operation(method->return_type), gives_reference)->a = stack_slot(&e, 0);
    return emitter_finish(&e);
}
