// How each layer reaches those above it. Only this folder knows them all.
#pragma once

#include "vm/foreign/foreign.h"
#include "vm/heap/heap.h"
#include "vm/runtime/runtime.h"
#include "vm/scheduler/scheduler.h"
#include "vm/tracking/tracking.h"

extern const TrackerUpcalls tracker_upcalls;
extern const SchedulerUpcalls scheduler_upcalls;
extern const HeapUpcalls heap_upcalls;
extern const RuntimeUpcalls runtime_upcalls;
extern const ForeignUpcalls foreign_upcalls;
