// The table `occupancy`. Between collections it is sampled by allocated bytes and by virtual time, ever less often,
// so that those rows grow only with the logarithm of the run's length.
#pragma once

#include "vm/tracking/state.h"

void samples_start(Tracker *tracker);
// `gc` may be 0.
void sample_occupancy(Tracker *tracker, const char *moment, uint64_t gc);
void sample_between(Tracker *tracker);
void sample_if_time_has_passed(Tracker *tracker);

double uptime_millis(const Vm *vm);
