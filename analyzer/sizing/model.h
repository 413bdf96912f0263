// A heap that holds no objects, only their sizes and lifetimes. It takes the steps of vm/heap/policy.c, by the rules of
// vm/sizing.
#pragma once

#include "analyzer/sizing/cohorts.h"
#include "vm/sizing/generations.h"
#include "vm/sizing/tenuring.h"
#include "vm/sizing/tlab_size.h"

typedef struct {
    uint64_t minor, full, promoted_bytes;
    uint64_t copied_bytes; // into a survivor space
    bool out_of_memory;    // the rest then counts up to that moment
} Outcome;

typedef struct {
    Cohorts objects;
    uint64_t used, capacity;
} ModelSpace;

typedef struct {
    TlabSize size;
    uint64_t left, allocated; // in its TLAB; since the latest collection
    bool has_refilled;
} ModelThread;

typedef struct {
    Flags flags;
    bool puts_off_full; // as in HeapTraits
    HeapSizes sizes;
    Outcome outcome;
    uint64_t now; // the allocation clock, without the object being allocated

    ModelSpace eden, from, old;
    uint64_t *old_deaths; // a cache of when objects in old die
    uint32_t tenuring_threshold, shrink_percent;
    PromotionHistory promoted;
    bool young_is_stuck;

    ModelThread *threads; // growable array, by id
    uint32_t *allocating; // growable array: the ids of those with has_refilled
    Average allocating_threads;
} HeapModel;

// It reads no text of `flags`. Fails as heap_sizes_from_flags does.
bool model_create(HeapModel *model, const JavaRelease *release, const Flags *flags, Error *err);
void model_free(HeapModel *model);

// Both do nothing once it is out of memory. Set `now` first.
void model_allocate(HeapModel *model, uint32_t thread, Cohort object);
// A collection that the program or metaspace asks for.
void model_collect(HeapModel *model, bool is_explicit);
