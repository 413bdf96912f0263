#include "vm/races/clocks.h"

#include "support/memory.h"
#include "tests/support/unit.h"
#include "vm/scheduler/random.h"

#include <sys/param.h>

enum { THREADS = 24, VARIABLES = 6, STEPS = 20000 };

// Ids of every height of the tree.
static uint32_t id_of(uint32_t thread) { return 1 + thread * thread * thread * thread * (1 + thread % 3); }

static void join_plainly(uint64_t *times, const uint64_t *other) {
    for (uint32_t i = 0; i < THREADS; i++) times[i] = MAX(times[i], other[i]);
}

static void assert_knows(const VectorClock *clock, const uint64_t *times, uint32_t owner) {
    for (uint32_t i = 0; i < THREADS; i++) {
        if (i == owner) continue;
        assert_true(clock_knows(clock, id_of(i), times[i]));
        assert_false(clock_knows(clock, id_of(i), times[i] + 1));
    }
}

static void shared_trees_agree_with_plain_vectors(void **state) {
    (void)state;
    JoinCache *cache = NEW(JoinCache);
    VectorClock clocks[THREADS] = {0};
    Release releases[VARIABLES] = {0};
    uint64_t known[THREADS][THREADS] = {0}, released[VARIABLES][THREADS] = {0};
    Random random = random_seeded(1);
    for (uint64_t time = 1; time <= STEPS; time++) {
        const uint32_t t = (uint32_t)random_below(&random, THREADS), v = (uint32_t)random_below(&random, VARIABLES);
        const uint64_t deed = random_below(&random, 8);
        if (deed < 4) {
            release_acquire(cache, &releases[v], &clocks[t], id_of(t));
            join_plainly(known[t], released[v]);
        }
        if (deed >= 2 && deed < 7) {
            release_add(cache, &releases[v], &clocks[t], id_of(t), time);
            known[t][t] = time;
            join_plainly(released[v], known[t]);
        }
        if (deed == 7) {
            release_merge(cache, &releases[v], &releases[(v + 1) % VARIABLES]);
            join_plainly(released[v], released[(v + 1) % VARIABLES]);
        }
        assert_knows(&clocks[t], known[t], t);
    }
    for (uint32_t i = 0; i < THREADS; i++) clock_clear(&clocks[i]);
    for (uint32_t i = 0; i < VARIABLES; i++) release_clear(&releases[i]);
    join_cache_clear(cache);
    free(cache);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(shared_trees_agree_with_plain_vectors)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
