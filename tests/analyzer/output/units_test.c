#include "analyzer/output/units.h"
#include "tests/support/unit.h"

static void bytes_take_the_unit_that_suits_them(void **state) {
    (void)state;
    assert_string_equal(format_bytes(1023).text, "1023 B");
    assert_string_equal(format_bytes(1536).text, "1.5 KiB");
    assert_string_equal(format_bytes(1024 * 1024 - 1).text, "1.0 MiB");
    assert_string_equal(format_bytes(-160 * 1024 * 1024).text, "-160 MiB");
    assert_string_equal(format_bytes(INT64_MAX).text, "8.0 EiB");
}

static void counts_are_grouped_and_changes_are_signed(void **state) {
    (void)state;
    assert_string_equal(format_count(-123456).text, "-123,456");
    assert_string_equal(format_count(INT64_MIN).text, "-9,223,372,036,854,775,808");
    assert_string_equal(format_integer(1000, UNIT_COUNT_CHANGE).text, "+1,000");
    assert_string_equal(format_integer(0, UNIT_BYTES_CHANGE).text, "0 B");
}

static void reals_read_back_exactly(void **state) {
    (void)state;
    assert_string_equal(format_real(0.1 + 0.2, UNIT_PLAIN).text, "0.30000000000000004");
    assert_string_equal(format_real(3, UNIT_PLAIN).text, "3.0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bytes_take_the_unit_that_suits_them),
        cmocka_unit_test(counts_are_grouped_and_changes_are_signed),
        cmocka_unit_test(reals_read_back_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
