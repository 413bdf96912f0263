#include "vm/tracking/samples.h"

#include "vm/model/clock.h"

enum { FIRST_BYTES_APART = 256 * 1024, FIRST_NANOS_APART = 2 * 1000 * 1000, SAMPLES_PER_DOUBLING = 64 };

double uptime_millis(const Vm *vm) { return (double)clock_uptime_nanos(vm) / 1e6; }

void sample_occupancy(Tracker *tracker, const char *moment, uint64_t gc) {
    const Vm *vm = tracker->vm;
    Sampling *sampling = &tracker->sampling;
    sampling->next_clock = tracker->clock + sampling->bytes_apart;
    sampling->next_nanos = (uint64_t)clock_uptime_nanos(vm) + sampling->nanos_apart;
    const Occupancy now = vm->tracker->upcalls->occupancy(vm);
#define USE(space) datum_int(now.space.used), datum_int(now.space.capacity)
    RECORDER_PUT(tracker->recorder, TABLE_OCCUPANCY, datum_null(), datum_int(clock_ticks(vm)),
                 datum_real(uptime_millis(vm)), datum_text(moment), datum_id(gc), USE(eden), USE(s0), USE(s1), USE(old),
                 USE(metaspace), USE(direct), datum_int(now.old_free_blocks), datum_int(now.old_largest_free),
                 datum_int(tracker->objects), datum_int(tracker->clock), datum_int(tracker->lock_enters),
                 datum_int(tracker->lock_blocks), datum_int(tracker->blocked_ticks));
#undef USE
}

void samples_start(Tracker *tracker) {
    tracker->sampling = (Sampling){.bytes_apart = FIRST_BYTES_APART, .nanos_apart = FIRST_NANOS_APART};
    sample_occupancy(tracker, "start", 0);
}

void sample_between(Tracker *tracker) {
    Sampling *sampling = &tracker->sampling;
    if (++sampling->count % SAMPLES_PER_DOUBLING == 0 && sampling->nanos_apart < INT64_MAX / 2) {
        sampling->bytes_apart *= 2;
        sampling->nanos_apart *= 2;
    }
    sample_occupancy(tracker, "between", 0);
}

// A sample at each end of a long pause lets a reader turn times into ticks.
void track_idle_time(Vm *vm, int64_t nanos) {
    Tracker *tracker = vm->tracker;
    if ((uint64_t)clock_uptime_nanos(vm) + (uint64_t)nanos >= tracker->sampling.next_nanos) sample_between(tracker);
}

void sample_if_time_has_passed(Tracker *tracker) {
    if ((uint64_t)clock_uptime_nanos(tracker->vm) >= tracker->sampling.next_nanos) sample_between(tracker);
}
