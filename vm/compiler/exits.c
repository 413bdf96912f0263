// Leaving compiled code: for the interpreter, or for a native.
#include "vm/compiler/unit.h"
#include "vm/interpreter/operations.h"
#include "vm/runtime/binding.h"
#include "vm/runtime/handle.h"
#include "vm/tracking/tracking.h"

static void save_slots(CompiledUnit *unit, const FrameState *state) {
    for (uint32_t i = 0; i < state->count; i++) {
        const IrNode *value = state->slots[i].value;
        unit->slots[(uint32_t)state->saved_at + i] =
            (SavedSlot){(uint16_t)state->slots[i].slot, value->location, (uint32_t)arrlen(unit->constants)};
        if (ir_is_constant(value)) arrput(unit->constants, (uint64_t)value->constant);
    }
}

void unit_save_exits(CompiledUnit *unit, const IrGraph *graph, IrExit *const *exits) {
    const size_t exit_count = arrlenu(exits), activation_count = graph->activations->number + 1;
    unit->activations = NEW_ARRAY(SavedActivation, activation_count);
    for (const Activation *a = graph->activations; a; a = a->next)
        unit->activations[a->number] =
            (SavedActivation){a->code, a->base, a->caller ? a->caller->number : 0, a->call_cell};
    uint32_t slot_count = 0;
    unit->exits = NEW_ARRAY(SavedExit, exit_count);
    for (size_t i = 0; i < exit_count; i++) {
        FrameState *state = exits[i]->state;
        if (state->saved_at < 0) {
            state->saved_at = (int32_t)slot_count;
            slot_count += state->count;
        }
        unit->exits[i] =
            (SavedExit){(uint32_t)state->saved_at,      state->count,
                        state->activation->number,      state->cell,
                        exits[i]->reason == EXIT_GUESS, ir_ticks_owed(exits[i]->payment, exits[i]->refund)};
    }
    unit->slots = NEW_ARRAY(SavedSlot, slot_count);
    for (size_t i = 0; i < exit_count; i++) {
        if (i == 0 || exits[i]->state != exits[i - 1]->state) save_slots(unit, exits[i]->state);
    }
    unit->bytes = sizeof *unit + unit->range.size + activation_count * sizeof(SavedActivation) +
                  exit_count * sizeof(SavedExit) + slot_count * sizeof(SavedSlot) +
                  (arrlenu(unit->constants) + arrlenu(unit->reliance.methods)) * sizeof(uint64_t) +
                  arrlenu(unit->reliance.places) * sizeof(Frame);
}

// The prologue has written the outermost frame's caller and return address.
static Frame *write_frame(const CompiledUnit *unit, uint32_t number, uint32_t cell, Value *slots) {
    const SavedActivation *a = &unit->activations[number];
    Frame *frame = (Frame *)(slots + a->base + a->code->local_slots);
    frame->code = a->code;
    frame->pc = &a->code->cells[cell];
    frame->slots = slots + a->base;
    if (number == 0) return frame;
    frame->caller = write_frame(unit, a->caller, a->call_cell, slots);
    frame->return_address = NULL;
    return frame;
}

// The gaps between the exits of -XX:+ExitOften vary, so that every guard has its turn.
static void restart_countdown(Compiler *compiler) {
    enum { LONGEST_GAP = 61 };
    if (compiler->forced_exit_countdown <= 0)
        compiler->forced_exit_countdown = 1 + compiler->forced_exits++ % LONGEST_GAP;
}

void unit_exit(Thread *t, CompiledUnit *unit, uint32_t number, const uint64_t *saved, Value *slots) {
    const SavedExit *exit = &unit->exits[number];
    for (const SavedSlot *slot = unit->slots + exit->first_slot, *end = slot + exit->slot_count; slot < end; slot++)
        slots[slot->slot].bits =
            slot->location == NO_LOCATION ? unit->constants[slot->constant] : saved[slot->location];
    t->stack.frame = write_frame(unit, exit->activation, exit->cell, slots);
    t->budget += exit->refund;
    restart_countdown(t->vm->compiler);
    if (!exit->is_guess || unit->is_retired || --unit->wrong_guesses_left > 0) return;
    unit->code->compiler->generation++;
    unit_retire(t->vm->compiler, unit);
}

// As the interpreter would run the cells of a native that has no intrinsic and no lock.
NativeReturn run_native_for_compiled(Thread *t, Code *code, Frame *caller, Value *slots,
                                     const uint8_t *return_address) {
    Frame *frame = (Frame *)(slots + code->local_slots);
    if (t->vm->tracker) track_arguments(t, caller, code, slots);
    frame->caller = caller;
    frame->code = code;
    frame->pc = &code->cells[1];
    frame->slots = slots;
    frame->return_address = return_address;
    t->stack.frame = frame;
    t->budget--;
    const HandleScope scope = {t, t->stack.handle_top};
    Value result = frame->pc[1].native(t, &(NativeArgs){slots, code->parameter_slots, code->method});
    slots[frame->pc->a] = result;
    handle_scope_end(&scope);
    if (t->exception) return (NativeReturn){0};
    frame->pc += 2;
    const Operation leaving = cell_operation(code, frame->pc);
    if (t->vm->tracker) track_return(t, frame, leaving == DO_return_ref ? result.ref : NULL);
    return (NativeReturn){leaving == DO_return_boolean ? result.bits & 1 : result.bits, frame};
}
