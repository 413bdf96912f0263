// What the program has acquired outside the heap and not yet released, and the table `resource_changes`.
// What the VM's start-up and class loading acquire is left out. census/resource_holders.h finds who holds the rest.
#pragma once

#include "vm/tracking/tracking.h"

#define RESOURCE_KINDS (RESOURCE_THREAD + 1)

// The kinds of memory share one space of addresses, and zlib's streams one of handles.
typedef struct {
    uint64_t space, handle;
} ResourceKey;

static inline ResourceKey resource_key(ResourceKind kind, uint64_t handle) {
    if (kind == RESOURCE_DIRECT || kind == RESOURCE_MAPPING) kind = RESOURCE_UNSAFE;
    return (ResourceKey){kind == RESOURCE_INFLATER ? RESOURCE_DEFLATER : kind, handle};
}

typedef struct {
    ResourceKey key;
    ResourceKind kind;
    uint64_t stack, bytes;
} Resource;

// An amount is in bytes, or for descriptors and threads a count.
typedef struct {
    uint64_t amount;
    uint64_t most_written, most_at_census;
    uint64_t events, write_events;
} ResourceLevel;

// Starts zeroed.
typedef struct {
    Resource *open;                       // hash map
    struct ResourceChange *changes;       // hash map, of what has not been written
    struct ResourceChange *latest_change; // in that, or NULL
    ResourceLevel levels[RESOURCE_KINDS];
    uint64_t next_census_tick; // none is asked for before it, which bounds their cost
} Resources;

// Begins to watch the host's descriptors.
void resources_start(Tracker *tracker);
void resources_free(Tracker *tracker);
void resources_write(Tracker *tracker);

// Whether so much of a kind is open that it is worth asking who holds it.
bool resources_matter(const Resources *resources, ResourceKind kind);
// Whether some kind that matters stands far above what any census has seen.
bool resources_have_surged(const Resources *resources);
// Whether that is reason for a census now.
bool resources_want_census(const Tracker *tracker);
