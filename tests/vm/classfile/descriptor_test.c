#include <stdlib.h>
#include <string.h>

#include "support/fatal.h"
#include "tests/support/unit.h"
#include "vm/classfile/descriptor.h"

static void malformed_descriptors_are_refused(void **state) {
    (void)state;
    static const char *const fields[] = {"", "V", "[", "[V", "II", "L;", "La", "La.b;", "La//b;", "La/;", "La;I"};
    static const char *const methods[] = {"", "()", "(V)V", "(I", "I)V", "()VV", "()[V", "(La)V"};
    for (size_t i = 0; i < COUNT_OF(fields); i++) assert_false(descriptor_is_valid_field(fields[i], strlen(fields[i])));
    for (size_t i = 0; i < COUNT_OF(methods); i++)
        assert_false(descriptor_is_valid_method(methods[i], strlen(methods[i])));
}

static void an_array_has_255_dimensions_at_most(void **state) {
    (void)state;
    char text[257];
    memset(text, '[', 256);
    text[256] = 'I';
    assert_false(class_name_is_valid(text, 257));
    assert_true(class_name_is_valid(text + 1, 256));
}

static void a_parenthesis_in_a_class_name_does_not_end_the_parameters(void **state) {
    (void)state;
    const char *descriptor = "(La)b;J[D)[[La/B;";
    assert_true(descriptor_is_valid_method(descriptor, strlen(descriptor)));
    assert_int_equal(descriptor_parameter_count(descriptor), 3);
    assert_int_equal(descriptor_parameter_slots(descriptor), 4);
    char *name = descriptor_type_name(descriptor_return(descriptor));
    assert_string_equal(name, "a.B[][]");
    free(name);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(malformed_descriptors_are_refused),
        cmocka_unit_test(an_array_has_255_dimensions_at_most),
        cmocka_unit_test(a_parenthesis_in_a_class_name_does_not_end_the_parameters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
