#include "analyzer/sizing/model.h"

#include "support/containers.h"

#include <sys/param.h>

enum { OLD_DEATH_BITS = 16 };

static uint64_t room_in(const ModelSpace *space) {
    return space->capacity > space->used ? space->capacity - space->used : 0;
}

static uint64_t *old_death_slot(const HeapModel *model, uint64_t death) {
    return &model->old_deaths[death * UINT64_C(0x9e3779b97f4a7c15) >> (64 - OLD_DEATH_BITS)];
}

// A minor collection takes all of old for alive, and so keeps what a dead object there refers to. A trace does not hold
// references, but of two objects that die at the very same moment, one most likely held the other.
static Cohort with_old_holder(const HeapModel *model, Cohort object) {
    object.lingers |= object.may_be_held && *old_death_slot(model, object.death) == object.death;
    return object;
}

static void put(const HeapModel *model, ModelSpace *space, Cohort object) {
    if (space == &model->old) *old_death_slot(model, object.death) = object.death;
    space->used += object.size;
    cohorts_add(&space->objects, object, model->now);
}

static bool put_if_room(const HeapModel *model, ModelSpace *space, Cohort object) {
    if (object.size > room_in(space)) return false;
    put(model, space, object);
    return true;
}

static bool put_in_old_growing(HeapModel *model, Cohort object) {
    ModelSpace *old = &model->old;
    if (object.size > room_in(old))
        old->capacity = old_capacity_grown(old->capacity, object.size, model->sizes.old_max);
    return put_if_room(model, old, object);
}

static Cohort *vacate(ModelSpace *space) {
    space->used = 0;
    return cohorts_take(&space->objects);
}

static void lay_out_young(HeapModel *model, uint64_t size) {
    model->from.capacity = survivor_size(&model->flags, size, model->eden.used);
    model->eden.capacity = size - 2 * model->from.capacity;
}

bool model_create(HeapModel *model, const JavaRelease *release, const Flags *flags, Error *err) {
    *model = (HeapModel){.flags = *flags,
                         .puts_off_full = release->heap.puts_off_full,
                         .tenuring_threshold = (uint32_t)flags->MaxTenuringThreshold};
    if (!heap_sizes_from_flags(flags, &model->sizes, err)) return false;
    model->old_deaths = NEW_ARRAY(uint64_t, 1 << OLD_DEATH_BITS);
    lay_out_young(model, model->sizes.young_initial);
    model->old.capacity = model->sizes.old_initial;
    tlab_sample_threads(&model->allocating_threads, 1);
    return true;
}

void model_free(HeapModel *model) {
    cohorts_free(&model->eden.objects);
    cohorts_free(&model->from.objects);
    cohorts_free(&model->old.objects);
    free(model->old_deaths);
    arrfree(model->threads);
    arrfree(model->allocating);
}

// ---- Around each collection

static void retire_tlabs(HeapModel *model) {
    for (size_t i = 0; i < arrlenu(model->allocating); i++) {
        ModelThread *thread = &model->threads[model->allocating[i]];
        tlab_sample_share(&thread->size, thread->allocated, model->eden.used, model->eden.capacity);
        *thread = (ModelThread){.size = thread->size};
    }
    tlab_sample_threads(&model->allocating_threads, (uint32_t)arrlenu(model->allocating));
    arrclear(model->allocating);
}

// A trace does not say which threads are daemons. Each of the others would add a few KiB.
static void resize_young(HeapModel *model) {
    if (model->from.used > 0) return;
    uint64_t size = young_size_for(&model->flags, &model->sizes, model->old.capacity, 1);
    uint64_t present = model->eden.capacity + 2 * model->from.capacity;
    if (size > present || (size < present && model->eden.used == 0)) lay_out_young(model, size);
}

static bool young_collection_is_safe(const HeapModel *model) {
    return model->from.used <= model->from.capacity &&
           promotion_is_safe(&model->promoted, model->sizes.old_max - model->old.used,
                             model->eden.used + model->from.used);
}

// ---- Collections

// Moves what is alive of the three spaces to the lowest that has room, and returns the bytes that left young.
static uint64_t compact(HeapModel *model) {
    ModelSpace *spaces[] = {&model->old, &model->eden, &model->from};
    uint64_t promoted = 0;
    for (size_t source = 0, filling = 0; source < 3; source++) {
        Cohort *objects = vacate(spaces[source]);
        for (size_t i = 0; i < arrlenu(objects); i++) {
            Cohort object = {
                .death = objects[i].death, .size = objects[i].size, .lingers = objects[i].lingers && source > 0};
            if (object.death < model->now) continue;
            while (filling < source && object.size > room_in(spaces[filling])) filling++;
            put(model, spaces[filling], object);
            if (filling == 0 && source > 0) promoted += object.size;
        }
        arrfree(objects);
    }
    return promoted;
}

static void collect_full(HeapModel *model, uint64_t capacity_before) {
    retire_tlabs(model);
    model->outcome.full++;
    uint64_t used_before = model->old.used;
    model->outcome.promoted_bytes += compact(model);
    if (model->puts_off_full) promotion_sample(&model->promoted, MAX(model->old.used, used_before) - used_before);
    OldUse use = {model->old.used, room_in(&model->old), model->old.capacity, capacity_before};
    model->old.capacity = old_capacity_after_full(&model->flags, &model->sizes, use, &model->shrink_percent);
    resize_young(model);
    model->young_is_stuck = (model->puts_off_full || !young_collection_is_safe(model)) && model->eden.used > 0;
}

// What fits nowhere stays in eden.
static void evacuate(HeapModel *model, Cohort object, uint64_t by_age[AGE_COUNT]) {
    if (object.death < model->now && !object.lingers) return;
    Cohort older = object;
    older.age = MIN(object.age + 1, AGE_COUNT - 1);
    if (object.age < model->tenuring_threshold && put_if_room(model, &model->from, older)) {
        by_age[older.age] += object.size;
        model->outcome.copied_bytes += object.size;
    } else if (put_in_old_growing(model, (Cohort){.death = object.death, .size = object.size})) {
        model->outcome.promoted_bytes += object.size;
    } else {
        put(model, &model->eden, object);
    }
}

// The real order is that of a walk through the heap, which a trace does not hold. So both spaces are taken evenly.
static bool scavenge(HeapModel *model) {
    uint64_t by_age[AGE_COUNT] = {0};
    Cohort *fresh = vacate(&model->eden), *aged = vacate(&model->from);
    size_t fresh_count = arrlenu(fresh), aged_count = arrlenu(aged);
    for (size_t i = 0, k = 0; i < fresh_count || k < aged_count;) {
        bool takes_fresh = k == aged_count || (i < fresh_count && i * aged_count <= k * fresh_count);
        evacuate(model, takes_fresh ? fresh[i++] : aged[k++], by_age);
    }
    for (size_t i = 0; i < arrlenu(model->from.objects.all); i++)
        model->from.objects.all[i] = with_old_holder(model, model->from.objects.all[i]);
    arrfree(fresh);
    arrfree(aged);
    if (model->eden.used > 0) return false;
    model->tenuring_threshold = tenuring_threshold_for(&model->flags, model->from.capacity, by_age);
    return true;
}

static void collect_young_or_full(HeapModel *model) {
    bool succeeded = false;
    if (young_collection_is_safe(model)) {
        uint64_t used_before = model->old.used;
        retire_tlabs(model);
        model->outcome.minor++;
        succeeded = scavenge(model);
        promotion_sample(&model->promoted, model->old.used - used_before);
        if (succeeded) model->young_is_stuck = false;
        if (succeeded) resize_young(model);
    }
    if (!succeeded) collect_full(model, model->old.capacity);
}

static void collect_young(HeapModel *model, uint64_t request) {
    if (model->puts_off_full) {
        collect_young_or_full(model);
        return;
    }
    uint64_t capacity_before = model->old.capacity, used_before = model->old.used;
    retire_tlabs(model);
    model->outcome.minor++;
    bool succeeded = young_collection_is_safe(model) && scavenge(model);
    promotion_sample(&model->promoted, model->old.used - used_before);
    if (!succeeded || request > room_in(&model->eden) ||
        old_needs_collection(room_in(&model->old), model->old.capacity, capacity_before))
        collect_full(model, capacity_before);
    else
        resize_young(model);
}

void model_collect(HeapModel *model, bool is_explicit) {
    if (model->outcome.out_of_memory || (is_explicit && model->flags.DisableExplicitGC)) return;
    if (is_explicit && model->flags.ScavengeBeforeFullGC && young_collection_is_safe(model)) collect_young(model, 0);
    collect_full(model, model->old.capacity);
}

// ---- Allocation

static ModelThread *thread_of(HeapModel *model, uint32_t id) {
    while (arrlenu(model->threads) <= id) arrput(model->threads, (ModelThread){0});
    return &model->threads[id];
}

// A thread's size is brought up to date only when it next needs it, since most threads of a long run have ended.
static bool refill(HeapModel *model, uint32_t id, uint64_t size) {
    ModelThread *thread = &model->threads[id];
    if (!thread->size.desired_size)
        thread->size = tlab_size_first(&model->flags, model->eden.capacity, &model->allocating_threads);
    else if (!thread->has_refilled && model->flags.ResizeTLAB)
        tlab_size_adjust(&thread->size, model->eden.capacity);
    if (tlab_is_kept(&thread->size, thread->left)) return false;
    thread->left = tlab_size_next(&thread->size, size, room_in(&model->eden));
    if (thread->left == 0) return false;
    model->eden.used += thread->left;
    if (!thread->has_refilled) arrput(model->allocating, id);
    return thread->has_refilled = true;
}

static bool allocate_young(HeapModel *model, Cohort object) {
    if (size_is_pretenured(&model->flags, object.size)) return false;
    return put_if_room(model, &model->eden, object) ||
           (model->young_is_stuck && !model->puts_off_full && put_if_room(model, &model->from, object));
}

static bool allocate_outside_tlab(HeapModel *model, Cohort object) {
    bool is_pretenured = size_is_pretenured(&model->flags, object.size);
    bool prefers_old = is_pretenured || model->young_is_stuck;
    if (allocate_young(model, object)) return true;
    if ((prefers_old || object.size > model->eden.capacity) && put_if_room(model, &model->old, object)) return true;
    if (model->puts_off_full ? is_pretenured : prefers_old)
        collect_full(model, model->old.capacity);
    else
        collect_young(model, object.size);
    if (allocate_young(model, object) || put_in_old_growing(model, object)) return true;
    collect_full(model, model->old.capacity);
    return allocate_young(model, object) || put_in_old_growing(model, object);
}

void model_allocate(HeapModel *model, uint32_t thread_id, Cohort object) {
    if (model->outcome.out_of_memory) return;
    object = with_old_holder(model, object);
    ModelThread *thread = thread_of(model, thread_id);
    if (object.size <= thread->left || (model->flags.UseTLAB && refill(model, thread_id, object.size))) {
        thread->left -= object.size;
        cohorts_add(&model->eden.objects, object, model->now);
    } else {
        model->outcome.out_of_memory = !allocate_outside_tlab(model, object);
    }
    thread->allocated += object.size;
}
