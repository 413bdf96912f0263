// The size of a thread's allocation buffers: so that it takes about 50 of them between two collections.
#pragma once

#include "vm/options/flags.h"
#include "vm/sizing/average.h"

typedef struct {
    uint64_t desired_size;
    uint64_t waste_limit; // with more than this left, a TLAB is kept when an object does not fit
    Average eden_share;
} TlabSize;

// Adds to the average of how many threads took a TLAB between two collections. Its first sample is 1.
void tlab_sample_threads(Average *allocating_threads, uint32_t count);
// For a thread that starts.
TlabSize tlab_size_first(const Flags *flags, uint64_t eden_capacity, const Average *allocating_threads);

// For an object that does not fit into the `left` bytes of a TLAB: whether that is kept, and the object goes outside.
bool tlab_is_kept(TlabSize *size, uint64_t left);
// Otherwise: the size of the next, which starts with the object; or 0 if eden has no room for one.
uint64_t tlab_size_next(TlabSize *size, uint64_t object_size, uint64_t eden_free);

// Before a collection, for a thread that took a TLAB since the last; and after it, for every thread.
void tlab_sample_share(TlabSize *size, uint64_t allocated, uint64_t eden_used, uint64_t eden_capacity);
void tlab_size_adjust(TlabSize *size, uint64_t eden_capacity);
