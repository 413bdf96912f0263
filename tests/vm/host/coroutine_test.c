#include "tests/support/unit.h"
#include "vm/host/coroutine.h"

enum { STACK_SIZE = 64 << 10, ROUNDS = 100 };

typedef struct {
    Coroutine own;
    Coroutine *origin;
    double step, sum;
    uintptr_t frame_address;
} Counter;

static void count(void *argument) {
    Counter *counter = argument;
    coroutine_started(counter->origin);
    counter->frame_address = (uintptr_t)__builtin_frame_address(0);
    double sum = 0;
    for (int32_t round = 1; round <= ROUNDS; round++) {
        sum += counter->step * round;
        coroutine_switch(&counter->own, counter->origin);
    }
    counter->sum = sum;
    coroutine_leave(&counter->own, counter->origin);
}

static void interleaved_coroutines_keep_their_own_locals(void **state) {
    (void)state;
    Coroutine origin = {0};
    Counter counters[] = {{.origin = &origin, .step = 0.5}, {.origin = &origin, .step = 3}};
    for (size_t i = 0; i < 2; i++) assert_true(coroutine_create(&counters[i].own, STACK_SIZE, count, &counters[i]));
    for (int32_t turn = 0; turn < 2 * (ROUNDS + 1); turn++) coroutine_switch(&origin, &counters[turn % 2].own);
    assert_true(counters[0].sum == 2525 && counters[1].sum == 15150);
    for (size_t i = 0; i < 2; i++) coroutine_free(&counters[i].own);
}

static void a_coroutine_runs_on_its_own_aligned_stack(void **state) {
    (void)state;
    Coroutine origin = {0};
    Counter counter = {.origin = &origin};
    assert_true(coroutine_create(&counter.own, STACK_SIZE, count, &counter));
    coroutine_switch(&origin, &counter.own);
    assert_in_range(counter.frame_address - (uintptr_t)counter.own.stack, 0, STACK_SIZE);
    assert_int_equal(counter.frame_address % 16, 0);
    coroutine_free(&counter.own);
}

static void a_stack_that_the_host_cannot_map_is_refused(void **state) {
    (void)state;
    Coroutine coroutine;
    assert_false(coroutine_create(&coroutine, (size_t)1 << 60, count, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(interleaved_coroutines_keep_their_own_locals),
        cmocka_unit_test(a_coroutine_runs_on_its_own_aligned_stack),
        cmocka_unit_test(a_stack_that_the_host_cannot_map_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
