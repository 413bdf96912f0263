// Thread-local allocation buffers.
#pragma once

#include "vm/model/vm.h"
#include "vm/sizing/tlab_size.h"

struct ThreadHeap {
    uint8_t *tlab_start;
    TlabSize size;
    uint32_t refills;                 // since the latest collection
    uint64_t allocated;               // leaving out the present TLAB
    uint64_t allocated_at_collection; // the latest one
};

void tlabs_create(Heap *heap);

// For an object that does not fit in the thread's TLAB: takes a new one and returns its first `size` bytes, or returns
// NULL if the object is to go outside any TLAB. Never collects.
uint8_t *tlab_refill(Thread *t, uint64_t size);

// Before a collection, and after it.
void tlabs_retire(Heap *heap);
void tlabs_resize(Heap *heap);
// Lets eden be walked until the next allocation, without retiring anything.
void tlabs_write_gaps(const Vm *vm);
