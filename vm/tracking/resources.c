#include "vm/tracking/resources.h"

#include "vm/host/descriptors.h"
#include "vm/model/clock.h"
#include "vm/tracking/samples.h"
#include "vm/tracking/state.h"

enum {
    LEAST_BYTES = 512 << 10,
    LEAST_COUNT = 8,
    // Rows are written when a kind's events have grown by the first fraction, or its peak by the second.
    EVENT_FRACTION = 64,
    PEAK_FRACTION = 16,
    MAX_CHANGES = 4096,
    MAX_CLEANER_DEPTH = 24,
};

typedef struct {
    uint64_t stack, kind;
} ChangeKey;

typedef struct ResourceChange {
    ChangeKey key;
    uint64_t tick;
    double time_ms;
    uint64_t acquired, acquired_bytes, released, released_bytes, collected;
} ResourceChange;

static bool is_counted(ResourceKind kind) { return kind == RESOURCE_DESCRIPTOR || kind == RESOURCE_THREAD; }
static uint64_t amount_of(const Resource *resource) { return is_counted(resource->kind) ? 1 : resource->bytes; }

bool resources_matter(const Resources *resources, ResourceKind kind) {
    return resources->levels[kind].amount >= (is_counted(kind) ? LEAST_COUNT : LEAST_BYTES);
}

bool resources_have_surged(const Resources *resources) {
    for (ResourceKind kind = 0; kind < RESOURCE_KINDS; kind++) {
        const ResourceLevel *level = &resources->levels[kind];
        if (resources_matter(resources, kind) && level->amount / 3 > level->most_at_census / 2) return true;
    }
    return false;
}

bool resources_want_census(const Tracker *tracker) {
    return clock_ticks(tracker->vm) >= tracker->resources.next_census_tick &&
           resources_have_surged(&tracker->resources);
}

void resources_write(Tracker *tracker) {
    Resources *resources = &tracker->resources;
    for (size_t i = 0; i < hmlenu(resources->changes); i++) {
        const ResourceChange *change = &resources->changes[i];
        RECORDER_PUT(tracker->recorder, TABLE_RESOURCE_CHANGES, datum_int(change->tick), datum_id(change->key.stack),
                     datum_real(change->time_ms), datum_text(resource_word(change->key.kind)),
                     datum_int(change->acquired), datum_int(change->acquired_bytes), datum_int(change->released),
                     datum_int(change->released_bytes), datum_int(change->collected));
    }
    hmfree(resources->changes);
    resources->latest_change = NULL;
    for (ResourceLevel *level = resources->levels; level < resources->levels + RESOURCE_KINDS; level++) {
        level->write_events = level->events + level->events / EVENT_FRACTION;
        if (level->amount > level->most_written) level->most_written = level->amount;
    }
}

static ResourceChange *change_for(Tracker *tracker, const Resource *resource) {
    Resources *resources = &tracker->resources;
    const ChangeKey key = {resource->stack, resource->kind};
    ResourceChange *change = resources->latest_change;
    if (!change || change->key.stack != key.stack || change->key.kind != key.kind) {
        if (hmgeti(resources->changes, key) < 0) hmputs(resources->changes, (ResourceChange){.key = key});
        change = resources->latest_change = hmgetp(resources->changes, key);
    }
    change->tick = clock_ticks(tracker->vm);
    change->time_ms = uptime_millis(tracker->vm);
    return change;
}

static void count_event(Tracker *tracker, ResourceLevel *level) {
    if (++level->events > level->write_events || hmlen(tracker->resources.changes) >= MAX_CHANGES ||
        level->amount > level->most_written + level->most_written / PEAK_FRACTION)
        resources_write(tracker);
}

static bool is_for_direct_buffer(const Thread *t) {
    Class *const *known = t->vm->jdk.classes;
    StackWalk walk = stack_walk(t);
    while (walk.method && walk.method->owner == known[CLASS_Unsafe]) stack_walk_next(&walk);
    return walk.method && walk.method->owner == known[CLASS_DirectByteBuffer];
}

void track_acquire(Vm *vm, ResourceKind kind, uint64_t handle, uint64_t bytes) {
    Tracker *tracker = vm->tracker;
    Thread *t = vm->current_thread;
    if (tracker->events_only || !t || vm->phase < PHASE_PROGRAM) return;
    const NamedStack stack = stack_of_thread(tracker, t);
    if (stack.phase != IN_PROGRAM || !stack.id) return;
    if (kind == RESOURCE_UNSAFE && is_for_direct_buffer(t)) kind = RESOURCE_DIRECT;
    Resource resource = {resource_key(kind, handle), kind, stack.id, bytes};
    hmputs(tracker->resources.open, resource);
    ResourceChange *change = change_for(tracker, &resource);
    change->acquired++;
    change->acquired_bytes += bytes;
    tracker->resources.levels[kind].amount += amount_of(&resource);
    count_event(tracker, &tracker->resources.levels[kind]);
}

// A Cleaner's thread, the Reference Handler and the Finalizer have short stacks.
static bool cleans_up_after_collection(const Thread *t) {
    Class *const *known = t->vm->jdk.classes;
    StackWalk walk = stack_walk(t);
    for (int32_t depth = 0; walk.method && depth < MAX_CLEANER_DEPTH; depth++, stack_walk_next(&walk)) {
        const Class *owner = walk.method->owner;
        if (owner == known[CLASS_CleanerImpl] || owner == known[CLASS_Reference] || owner == known[CLASS_Finalizer])
            return true;
    }
    return false;
}

void track_dispose(Vm *vm, ResourceKind kind, uint64_t handle) {
    Tracker *tracker = vm->tracker;
    const ResourceKey key = resource_key(kind, handle);
    const Resource *resource = hmgetp_null(tracker->resources.open, key);
    if (!resource) return;
    ResourceLevel *level = &tracker->resources.levels[resource->kind];
    ResourceChange *change = change_for(tracker, resource);
    change->released++;
    change->released_bytes += resource->bytes;
    change->collected +=
        kind != RESOURCE_THREAD && vm->current_thread && cleans_up_after_collection(vm->current_thread);
    level->amount -= amount_of(resource);
    (void)hmdel(tracker->resources.open, key);
    count_event(tracker, level);
}

static void note_descriptor(void *vm, int32_t fd, bool is_open) {
    if (is_open) {
        track_acquire(vm, RESOURCE_DESCRIPTOR, (uint64_t)fd, 0);
    } else {
        track_dispose(vm, RESOURCE_DESCRIPTOR, (uint64_t)fd);
    }
}

void resources_start(Tracker *tracker) {
    if (tracker->vm->host) host_watch_descriptors(tracker->vm->host, (DescriptorWatcher){note_descriptor, tracker->vm});
}

void resources_free(Tracker *tracker) {
    if (tracker->vm->host) host_watch_descriptors(tracker->vm->host, (DescriptorWatcher){0});
    hmfree(tracker->resources.open);
    hmfree(tracker->resources.changes);
}
