#include "vm/races/clocks.h"

#include "support/fatal.h"
#include "support/memory.h"
#include "vm/scheduler/random.h"

#include <string.h>
#include <sys/param.h>

static ClockNode *retain(ClockNode *node) {
    if (node) node->users++;
    return node;
}

static void drop(ClockNode *node) {
    if (!node || --node->users > 0) return;
    for (uint32_t i = 0; node->height > 0 && i < CLOCK_WIDTH; i++) drop(node->children[i]);
    free(node);
}

// Makes the node in `slot` one of at least that height, which nothing else uses.
static ClockNode *own(ClockNode **slot, uint32_t height) {
    ClockNode *node = *slot;
    if (!node || node->height < height) {
        *slot = memory_copy(&(ClockNode){.users = 1, .height = height}, sizeof *node);
        if (node) (*slot)->children[0] = node;
    } else if (node->users > 1) {
        *slot = memory_copy(node, sizeof *node);
        (*slot)->users = 1;
        node->users--;
        for (uint32_t i = 0; node->height > 0 && i < CLOCK_WIDTH; i++) retain(node->children[i]);
    }
    return *slot;
}

void clock_raise(VectorClock *clock, uint32_t thread, uint64_t time) {
    if (clock_knows(clock, thread, time)) return;
    for (ClockNode **slot = &clock->root;;) {
        ClockNode *node = own(slot, (uint32_t)(31 - __builtin_clz(thread | 1)) / CLOCK_DIGIT_BITS);
        const uint32_t shift = node->height * CLOCK_DIGIT_BITS, digit = thread >> shift;
        if (shift == 0) {
            node->times[digit] = time;
            return;
        }
        thread -= digit << shift;
        slot = &node->children[digit];
    }
}

static ClockNode *child_at(ClockNode *node, uint32_t height, uint32_t digit) {
    if (node->height == height) return node->children[digit];
    return digit == 0 ? node : NULL;
}

static ClockNode *joined(JoinCache *cache, ClockNode *mine, ClockNode *theirs);

static void forget_join(JoinCache *cache, size_t index) {
    drop(cache->entries[index].mine);
    drop(cache->entries[index].theirs);
    drop(cache->entries[index].joined);
}

void join_cache_clear(JoinCache *cache) {
    for (size_t i = 0; i < COUNT_OF(cache->entries); i++) forget_join(cache, i);
    memset(cache, 0, sizeof *cache);
}

static ClockNode *joined_subtrees(JoinCache *cache, ClockNode *mine, ClockNode *theirs) {
    if (!mine || !theirs || mine->height == 0) return joined(cache, mine, theirs);
    const size_t index = random_mix(random_mix((uintptr_t)mine) + (uintptr_t)theirs) % COUNT_OF(cache->entries);
    if (cache->entries[index].mine == mine && cache->entries[index].theirs == theirs)
        return retain(cache->entries[index].joined);
    ClockNode *result = joined(cache, mine, theirs);
    forget_join(cache, index);
    cache->entries[index].mine = retain(mine);
    cache->entries[index].theirs = retain(theirs);
    cache->entries[index].joined = result;
    return retain(result);
}

// Returns a new use of the result. That is `theirs` or `mine` if it can be, so that equal clocks come to share nodes.
static ClockNode *joined(JoinCache *cache, ClockNode *mine, ClockNode *theirs) {
    if (!mine || !theirs || mine == theirs) return retain(theirs ? theirs : mine);
    ClockNode result = {.users = 1, .height = MAX(mine->height, theirs->height)};
    bool is_mine = mine->height == result.height, is_theirs = theirs->height == result.height;
    uint32_t joined_digits = 0; // the children of which `result` holds a use
    for (uint32_t i = 0; i < CLOCK_WIDTH; i++) {
        if (result.height == 0) {
            result.times[i] = MAX(mine->times[i], theirs->times[i]);
            is_mine &= result.times[i] == mine->times[i];
            is_theirs &= result.times[i] == theirs->times[i];
            continue;
        }
        ClockNode *my_child = child_at(mine, result.height, i), *their_child = child_at(theirs, result.height, i);
        result.children[i] = my_child == their_child ? my_child : joined_subtrees(cache, my_child, their_child);
        joined_digits |= (uint32_t)(my_child != their_child) << i;
        is_mine &= result.children[i] == my_child;
        is_theirs &= result.children[i] == their_child;
    }
    const bool is_new = !is_mine && !is_theirs;
    for (uint32_t i = 0; result.height > 0 && i < CLOCK_WIDTH; i++) {
        const bool is_used = joined_digits >> i & 1;
        if (is_new && !is_used) retain(result.children[i]);
        if (!is_new && is_used) drop(result.children[i]);
    }
    return is_new ? memory_copy(&result, sizeof result) : retain(is_theirs ? theirs : mine);
}

static void clock_join(JoinCache *cache, VectorClock *clock, const VectorClock *other) {
    ClockNode *root = joined(cache, clock->root, other->root);
    drop(clock->root);
    *clock = (VectorClock){root, MAX(clock->floor, other->floor)};
}

void clock_assign(VectorClock *clock, const VectorClock *from) {
    retain(from->root);
    drop(clock->root);
    *clock = *from;
}

void clock_clear(VectorClock *clock) { clock_assign(clock, &(VectorClock){0}); }

// Whoever knows a thread's time knows all that the thread knew then.
static bool is_known(const Release *release, const VectorClock *known, uint32_t thread) {
    if (release->last_acquirer == thread || !release->time) return true;
    return !release->is_mixed && (release->thread == thread || clock_knows(known, release->thread, release->time));
}

void release_add(JoinCache *cache, Release *release, const VectorClock *known, uint32_t thread, uint64_t time) {
    if (!is_known(release, known, thread)) {
        release_merge(cache, release, &(Release){.clock = *known, .time = time, .thread = thread});
        return;
    }
    clock_assign(&release->clock, known);
    *release = (Release){.clock = release->clock, .time = time, .thread = thread};
}

void release_acquire(JoinCache *cache, Release *release, VectorClock *known, uint32_t thread) {
    if (is_known(release, known, thread)) return;
    clock_join(cache, known, &release->clock);
    clock_raise(known, release->thread, release->time);
    release->last_acquirer = thread;
}

void release_merge(JoinCache *cache, Release *release, const Release *other) {
    if (!other->time) return;
    if (release->time) clock_raise(&release->clock, release->thread, release->time);
    clock_join(cache, &release->clock, &other->clock);
    *release = (Release){release->clock, other->time, other->thread, 0, release->time || other->is_mixed};
}

void release_clear(Release *release) {
    clock_clear(&release->clock);
    *release = (Release){0};
}
