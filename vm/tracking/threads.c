#include "vm/tracking/threads.h"

#include "vm/model/clock.h"
#include "vm/model/string.h"
#include "vm/model/thread_name.h"
#include "vm/tracking/calls.h"
#include "vm/tracking/collections.h"
#include "vm/tracking/samples.h"
#include "vm/tracking/sharing.h"

// This many virtual threads have totals of their own.
enum { VIRTUAL_THREADS_APART = 64 };

static void write_thread(const Tracker *tracker, const Thread *t) {
    if (t->is_virtual && !t->object) return; // it was unreachable, and keeps the name that it had
    OWNED_TEXT name = thread_name(t);
    RECORDER_PUT(tracker->recorder, TABLE_THREADS, datum_int(t->id), datum_text(name));
}

static void pool_if_one_of_many(Tracker *tracker, Thread *t) {
    if (++tracker->virtual_threads <= VIRTUAL_THREADS_APART) return;
    t->charged_id = POOLED_THREAD;
    if (tracker->virtual_threads == VIRTUAL_THREADS_APART + 1)
        RECORDER_PUT(tracker->recorder, TABLE_THREADS, datum_int(POOLED_THREAD), datum_text("virtual threads"));
}

void threads_note_chain(Tracker *tracker, const Thread *t) {
    if (!t->tracking->is_chained) arrput(tracker->chained_ids, t->id);
    t->tracking->is_chained = true;
}

void track_stack_moved(Thread *t, const Value *old_base) {
    const Frame **named = &t->tracking->named;
    if (*named) *named = (const Frame *)(t->stack.base + ((const Value *)*named - old_base));
}

void track_thread_start(Thread *started) {
    Tracker *tracker = started->vm->tracker;
    started->tracking = NEW(ThreadTracking);
    while (arrlenu(tracker->threads) <= started->id) arrput(tracker->threads, NULL);
    tracker->threads[started->id] = started->tracking;
    if (started->object) sharing_to_root(started->vm->current_thread, started->object);
    write_thread(tracker, started);
    started->tracking->waits.started = clock_uptime_nanos(started->vm);
    Thread *starter = started->vm->current_thread;
    if (started->is_virtual) pool_if_one_of_many(tracker, started);
    if (tracker->events_only || !starter || starter == started || started->is_virtual) return;
    started->tracking->start_stack = stack_of_thread(tracker, starter).id;
    track_acquire(started->vm, RESOURCE_THREAD, started->id, 0);
}

void track_thread_end(Thread *t) {
    Tracker *tracker = t->vm->tracker;
    write_thread(tracker, t);
    if (t->object) track_release(t, t->object);
    if (t->exception) track_release(t, t->exception);
    calls_end_all(tracker, t);
    waits_thread_end(tracker, t);
    track_dispose(t->vm, RESOURCE_THREAD, t->id);
    free(t->tracking);
    t->tracking = tracker->threads[t->id] = NULL;
}

void threads_finish(Tracker *tracker) {
    for (size_t i = 0; i < thread_count(tracker->vm); i++) write_thread(tracker, thread_at(tracker->vm, i));
}

void track_switch(Thread *from, Thread *to, SwitchReason reason) {
    Tracker *tracker = to->vm->tracker;
    recorder_add_SWITCHES(tracker->recorder, (SwitchRow){clock_ticks(to->vm), to->id, reason});
    sample_if_time_has_passed(tracker);
    threads_note_chain(tracker, to);
    if (from) from->tracking->suspended_at = tracker->shown.now;
    if (to->tracking->suspended_at != tracker->shown.now && !tracker->events_only)
        calls_cover(&tracker->shown, to, to->stack.frame, NULL);
}

void track_quantum(Thread *t) {
    sample_if_time_has_passed(t->vm->tracker);
    census_if_due(t);
}

void track_stuck_thread(Stall stall, const StuckThread *stuck) {
    Thread *t = stuck->thread;
    Tracker *tracker = t->vm->tracker;
    if (tracker->events_only) return;
    const ObjectOrigin origin = object_origin(tracker, stuck->object);
    const uint64_t stack = stack_of_thread(tracker, t).id;
    const ThreadWaits *waits = &t->tracking->waits;
    write_thread(tracker, t); // the run may be killed before its end
    RECORDER_PUT(tracker->recorder, TABLE_STUCK_THREADS, datum_int(clock_ticks(t->vm)), datum_int(t->id),
                 datum_text(stall_word(stall)), datum_real(uptime_millis(t->vm)), datum_int(stuck->in_circle),
                 datum_text(activity_word(stuck->activity)), datum_id(stack), datum_text(awaited_word(stuck->awaited)),
                 datum_id(stuck->object ? tracker_object_id(t->vm, stuck->object) : 0), datum_id(origin.class_id),
                 datum_id(origin.context_id), datum_id(stuck->owner ? stuck->owner->id : 0),
                 datum_id(t->tracking->start_stack),
                 datum_int(waits->is_waiting ? clock_uptime_nanos(t->vm) - waits->since : 0));
}

void track_lock(Thread *t, Object *object, LockEvent event, LockState from, LockState to, uint64_t wait_ticks) {
    Tracker *tracker = t->vm->tracker;
    LockRow row = {.tick = clock_ticks(t->vm),
                   .object = object ? life_id(tracker, life_index(&tracker->shown, object)) : 0,
                   .change = with_thread(lock_change(event, from, to), t),
                   .wait_ticks = wait_ticks};
    if (!tracker->events_only)
        row.context = context_id(
            tracker, stack_lock_context(tracker, t, visible_frame(t), object ? object_class(t->vm, object)->id : 0));
    recorder_add_LOCKS(tracker->recorder, row);
    if (event == LOCK_ENTER) {
        tracker->lock_enters++;
        tracker->blocked_ticks += wait_ticks;
    }
    tracker->lock_blocks += event == LOCK_BLOCK;
    if (event == LOCK_EXIT) track_release(t, object); // a lock keeps its object alive
}
