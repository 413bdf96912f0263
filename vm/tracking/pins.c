#include "vm/tracking/pins.h"

#include "vm/model/clock.h"
#include "vm/tracking/state.h"

enum { WRITES_PER_RUN = 32 }; // rows are written whenever the run has grown by this fraction

static void write_totals(Tracker *tracker) {
    Pins *pins = &tracker->pins;
    for (size_t i = 0; i < hmlenu(pins->totals); i++) {
        const PinTotal *total = &pins->totals[i];
        RECORDER_PUT(tracker->recorder, TABLE_PINS, datum_int(total->tick), datum_id(total->key.stack),
                     datum_int(total->thread), datum_text(pin_reason_word((PinReason)total->key.reason)),
                     datum_int(total->count), datum_int(total->nanos), datum_int(total->max_nanos));
    }
    hmfree(pins->totals);
    pins->write_nanos = clock_uptime_nanos(tracker->vm) + clock_uptime_nanos(tracker->vm) / WRITES_PER_RUN;
}

void track_pin_begin(Thread *t, PinReason reason) {
    Tracker *tracker = t->vm->tracker;
    if (tracker->events_only) return;
    const NamedStack stack = stack_of_thread(tracker, t);
    t->tracking->pin = (ThreadPin){stack.phase == IN_PROGRAM, {stack.id, reason}, clock_uptime_nanos(t->vm)};
}

void track_pin_end(Thread *t) {
    Tracker *tracker = t->vm->tracker;
    ThreadPin *pin = &t->tracking->pin;
    if (!pin->is_pinned) return;
    pin->is_pinned = false;
    const int64_t now = clock_uptime_nanos(t->vm), nanos = now - pin->since;
    if (hmgeti(tracker->pins.totals, pin->key) < 0) hmputs(tracker->pins.totals, (PinTotal){.key = pin->key});
    PinTotal *total = hmgetp(tracker->pins.totals, pin->key);
    total->tick = clock_ticks(t->vm);
    total->count++;
    total->nanos += nanos;
    if (nanos >= total->max_nanos) {
        total->max_nanos = nanos;
        total->thread = t->id;
    }
    if (now > tracker->pins.write_nanos) write_totals(tracker);
}

void pins_finish(Tracker *tracker) {
    Thread *const *threads = tracker->vm->threads;
    for (size_t i = 0; i < arrlenu(threads); i++) track_pin_end(threads[i]);
    write_totals(tracker);
}
