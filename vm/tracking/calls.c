#include "vm/tracking/calls.h"

#include "vm/model/clock.h"

void track_code(const Vm *vm, Code *code) {
    code->tracking = memory_zeroed(1, sizeof(CodeTracking) + code->cell_count * sizeof(uint32_t));
    if (vm->tracker->events_only) return;
    const Method *method = code->method;
    uint64_t arguments = code->maps[code->points[0].map] & ~(uint64_t)method->is_constructor;
    code->tracking->passed_map = method->argument_slots < 64 ? arguments : UINT64_MAX;
    // Hidden frames make their objects through this helper, lambda captures among them, though it is not marked hidden.
    const bool is_helper = method == vm->jdk.methods[METHOD_DirectMethodHandle_allocateInstance];
    code->tracking->is_visible = !method->is_hidden && !method_is_native(method) && !is_helper;
    code->tracking->is_ordinary = code->map_words == 1 && !code->is_synchronized && class_is_permanent(method->owner);
    if (!method->code && !method->ran_before && code->tracking->is_visible) {
        RECORDER_PUT(vm->tracker->recorder, TABLE_FIRST_CALLS, datum_int(method->owner->id), datum_int(clock_ticks(vm)),
                     datum_text(method->name->text));
    }
}

typedef struct {
    RootVisitor visitor;
    const Lives *lives;
} Stamper;

static void stamp_slot(RootVisitor *visitor, Object **slot) { life_stamp(((Stamper *)visitor)->lives, *slot); }

void stamp_any_frame(const Lives *lives, Frame *frame, const Frame *callee) {
    Stamper stamper = {{stamp_slot}, lives};
    frame_visit_references(frame, callee, &stamper.visitor);
    const Class *owner = frame->code->method->owner;
    if (!class_is_permanent(owner)) life_stamp(lives, owner->mirror);
}

// Ends the calls from a frame upwards. The clock advances past them, so that a later stamp shows what outlived them.
static inline void end_calls(Lives *lives, ThreadTracking *thread, uint32_t frame) {
    uint32_t open = thread->open;
    if (!open || lives->lives[open].frame < frame) return;
    do {
        Life *life = &lives->lives[open];
        open = life->earlier;
        life->call_end = lives->now;
        life->call_is_open = false;
    } while (open && lives->lives[open].frame >= frame);
    thread->open = open;
    lives->now += (lives->now + 1) % (1 << MOMENT_CALL_BITS) != 0;
}

void calls_leave(Thread *t, Frame *frame, Object *outcome, EscapeReason how) {
    if (UNLIKELY(!frame->caller->code)) census_if_main_ends(t);
    Lives *lives = vm_lives(t->vm);
    ThreadTracking *thread = t->tracking;
    SideWord *word = outcome ? side_word(lives, outcome) : NULL;
    Life *life = word ? &lives->lives[*word >> SIDE_FLAG_BITS] : NULL;
    bool was_open = life && life->call_is_open;
    end_calls(lives, thread, frame_position(t, frame));
    if (life) life->stamp = lives->now;
    if (was_open && !life->call_is_open && !(*word & SIDE_DECIDED)) {
        *word |= SIDE_DECIDED;
        set_unpassed(lives, outcome, false);
        life->escape_site = site_of_frame(t, frame);
        life->reason = how;
    }
    calls_cover(lives, t, frame->caller, frame);
    if (thread->named > t->stack.watched_frame) thread->named = t->stack.watched_frame;
}

void calls_end_all(Tracker *tracker, Thread *t) { end_calls(&tracker->shown, t->tracking, 0); }
