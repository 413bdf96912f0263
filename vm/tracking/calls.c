#include "vm/tracking/calls.h"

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
    Lives *lives = vm_lives(t->vm);
    ThreadTracking *thread = t->tracking;
    SideWord *word = outcome ? side_word(lives, outcome) : NULL;
    Life *life = word ? &lives->lives[*word >> SIDE_FLAG_BITS] : NULL;
    bool was_open = life && life->call_is_open;
    end_calls(lives, thread, frame_position(t, frame));
    if (life) life->stamp = lives->now;
    if (was_open && !life->call_is_open && !(*word & SIDE_DECIDED)) {
        *word |= SIDE_DECIDED | SIDE_PASSED;
        life->reason = how;
        life->escape_site = site_of_frame(t, frame);
    }
    calls_cover(lives, t, frame->caller, frame);
    if (thread->named > t->watched_frame) thread->named = t->watched_frame;
}

void calls_end_all(Tracker *tracker, Thread *t) { end_calls(&tracker->shown, t->tracking, 0); }
