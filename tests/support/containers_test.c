#include "support/containers.h"
#include "tests/support/unit.h"

static void the_upper_half_of_a_key_counts_when_bit_31_is_set(void **state) {
    (void)state;
    uint64_t low = UINT64_C(1) << 31, high = low | UINT64_C(1) << 40;
    assert_int_not_equal(stbds_hash_bytes(&low, sizeof low, 1), stbds_hash_bytes(&high, sizeof high, 1));
}

static void a_map_keeps_the_order_of_insertion(void **state) {
    (void)state;
    enum { COUNT = 1000 };
    struct {
        uint64_t key;
        int32_t value;
    } *map = NULL;
    for (int32_t i = 0; i < COUNT; i++) hmput(map, UINT64_MAX - (uint64_t)i, i);
    for (int32_t i = 0; i < COUNT; i++) assert_int_equal(hmgeti(map, UINT64_MAX - (uint64_t)i), i);
    hmfree(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_upper_half_of_a_key_counts_when_bit_31_is_set),
        cmocka_unit_test(a_map_keeps_the_order_of_insertion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
