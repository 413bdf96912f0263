// The tracker's hooks (vm/tracking/tracking.h), with their quick parts in line.
#include "support/bits.h"
#include "vm/compiler/frontend/builder.h"
#include "vm/tracking/tracking.h"

static IrNode *own_caller(Builder *b) {
    return load(b, I64, b->graph->slots,
                activation_frame_slot(b->graph->outermost) * sizeof(Value) + offsetof(Frame, caller));
}

// A frame from which the tracker finds the present site. The real ones need not be written for that.
static IrNode *place_of_site(Builder *b) {
    const Walk *walk = b->walk;
    while (walk && !walk->code->tracking->is_visible) walk = walk->caller;
    if (!walk) return own_caller(b);
    Frame **places = b->reliance->places;
    Cell *pc = &walk->code->cells[walk->cell];
    if (arrlen(places) == 0 || arrlast(places)->pc != pc) {
        Frame *place = NEW(Frame);
        *place = (Frame){.code = walk->code, .pc = pc};
        arrput(b->reliance->places, place);
    }
    return pointer(b, arrlast(b->reliance->places));
}

static IrNode *granule_of(Builder *b, IrNode *object) {
    return compute(b, IR_shr, I64, object, constant(b, (int64_t)vm_lives(b->vm)->granule_shift));
}

static IrNode *side_word_of(Builder *b, IrNode *object) {
    return load_at(b, I32, address_of_element(pointer(b, vm_lives(b->vm)->side), 0, granule_of(b, object), 2));
}

// To do it again, after an exit, would change nothing. So it is no effect.
static void note_passed(Builder *b, IrNode *argument, bool by_own_caller) {
    if (ir_is_constant(argument) || is_known(b, argument, FACT_PASSED, NULL)) return;
    const Detour present = unless_null(b, argument);
    IrNode *granule = granule_of(b, argument);
    IrNode *word = load_at(b, I64,
                           address_of_element(pointer(b, vm_lives(b->vm)->unpassed), 0,
                                              compute(b, IR_shr, I64, granule, constant(b, 6)), 3));
    const Detour news =
        detour_begin(b, (Question){TEST_OVERLAPS, I32, compute(b, IR_shr, I64, word, granule), constant(b, 1)}, RARELY);
    CALL_C(b, I64, sharing_as_argument, b->graph->thread, by_own_caller ? own_caller(b) : place_of_site(b), argument);
    rejoin(b, news);
    rejoin(b, present);
    learn(b, argument, FACT_PASSED, NULL);
}

void hook_arguments(Builder *b, const Code *callee) {
    if (!b->vm->tracker) return;
    FOR_EACH_BIT(slot, &callee->tracking->passed_map, 1) note_passed(b, argument_value(b, slot), false);
}

void hook_own_arguments(Builder *b) {
    if (!b->vm->tracker) return;
    FOR_EACH_BIT(slot, &b->walk->code->tracking->passed_map, 1) note_passed(b, slot_value(b, slot), true);
}

void hook_revival(Builder *b, IrNode *referent) {
    if (!b->vm->tracker) return;
    const Detour present = unless_null(b, referent);
    CALL_C(b, I64, track_revival, b->graph->thread, referent);
    rejoin(b, present);
    note_effect(b);
}

static void stamp(Builder *b, IrNode *object) {
    const Lives *lives = vm_lives(b->vm);
    const Detour present = unless_null(b, object);
    IrNode *index = compute(b, IR_and, I32, side_word_of(b, object), int_constant(b, -(1 << SIDE_FLAG_BITS)));
    _Static_assert(sizeof(Life) == 1 << (SIDE_FLAG_BITS + 3), "the word is scaled where it lies");
    access_at(b, IR_store, I64, address_of_element(pointer(b, lives->lives), offsetof(Life, stamp), index, 3),
              LOAD_MEMBER(b, I64, pointer(b, lives), Lives, now));
    rejoin(b, present);
}

static void track_unshared_store(Thread *t, Frame *place, Object *holder, uint64_t offset, Object *value) {
    t->stack.frame = place;
    track_store(t, holder, offset, NULL, value);
}

void hook_store(Builder *b, Address address, IrNode *value) {
    if (!b->vm->tracker) return;
    stamp(b, load_typed(b, address, TYPE_REFERENCE));
    if (ir_is_constant(value)) return;
    const Detour present = unless_null(b, value);
    const Detour unshared =
        detour_begin(b, (Question){TEST_DISJOINT, I32, side_word_of(b, value), constant(b, SIDE_SHARED)}, OFTEN);
    IrNode *offset = constant(b, address.offset);
    if (address.index)
        offset = compute(b, IR_add, I64, compute(b, IR_shl, I64, address.index, constant(b, address.scale)), offset);
    CALL_C(b, I64, track_unshared_store, b->graph->thread, place_of_site(b), address.base, offset, value);
    rejoin(b, unshared);
    rejoin(b, present);
}

void hook_allocation(Builder *b, IrNode *object, Class *cls, IrNode *size) {
    if (!b->vm->tracker) return;
    drop_dead_slots(b, b->path, b->walk->cell);
    write_frames(b);
    show_frame(b, frame_address(b, b->walk->activation));
    CALL_C(b, I64, track_allocation, b->graph->thread, object, pointer(b, cls), size,
           constant(b, class_is_array(cls) ? ALLOCATION_ARRAY : ALLOCATION_NEW), constant(b, true));
}

// A frame is watched only since an allocation or a call in it, which wrote the frames below it too. The return to C may
// be that of `main`, whose slots a census then reads.
void hook_return(Builder *b, IrNode *result) {
    const Activation *a = b->walk->activation;
    if (!b->vm->tracker || !(b->path->watched >> a->depth & 1)) return;
    IrNode *thread = b->graph->thread, *frame = frame_address(b, a);
    const Detour watched = detour_begin(
        b, (Question){TEST_NOT_ABOVE, I64, frame, LOAD_MEMBER(b, I64, thread, Thread, stack.watched_frame)}, OFTEN);
    if (!a->caller) require(b, is_not_null(b, LOAD_MEMBER(b, I64, own_caller(b), Frame, code)), EXIT_ROUTINE);
    store(b, I64, frame, offsetof(Frame, pc), pointer(b, current_cell(b)));
    CALL_C(b, I64, calls_leave, thread, frame, result, constant(b, ESCAPED_RETURNED));
    rejoin(b, watched);
    note_effect(b);
}

void hook_frames(Builder *b) {
    if (b->vm->tracker) link_frames(b);
}
