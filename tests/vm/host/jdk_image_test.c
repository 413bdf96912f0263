#include "support/containers.h"
#include "tests/support/unit.h"
#include "tests/vm/host/small_image.h"
#include "vm/host/jdk_image.h"

#include <string.h>

static const char object[] = "/java.base/java/lang/Object.class";

static void finds_classes_and_packages_of_the_installed_jdk(void **state) {
    (void)state;
    Error err;
    OWNED_TEXT path = text_format("%s/lib/modules", getenv("JAVA_HOME"));
    JdkImage *image = jdk_image_open(path, &err);
    JdkResource found;
    assert_true(jdk_image_find(image, object, &found));
    assert_memory_equal(found.bytes, "\xca\xfe\xba\xbe", 4);
    assert_false(jdk_image_find(image, "/java.base/java/lang/Objec.class", &found));
    assert_string_equal(jdk_image_package_module(image, "java/util"), "java.base");
    assert_string_equal(jdk_image_package_module(image, "java/util/logging"), "java.logging");
    assert_null(jdk_image_package_module(image, "java.util"));
    assert_null(jdk_image_package_module(image, "java"));
    jdk_image_close(image);
}

static void names_a_compression_that_it_does_not_know(void **state) {
    (void)state;
    Error err;
    uint8_t *bytes = small_image("other");
    assert_null(jdk_image_from_bytes(bytes, arrlenu(bytes), &err));
    assert_non_null(strstr(err.message, "without --compress"));
    arrfree(bytes);
}

static void expands_a_zipped_class_and_names_damage_to_it(void **state) {
    (void)state;
    Error err;
    uint8_t *bytes = small_image("zip");
    JdkImage *image = jdk_image_from_bytes(bytes, arrlenu(bytes), &err);
    JdkResource found;
    assert_true(jdk_image_find(image, object, &found));
    assert_int_equal(found.size, 4);
    assert_memory_equal(found.bytes, "code", 4);
    jdk_image_close(image);
    bytes[arrlen(bytes) - 9]++; // the last byte of the class
    assert_null(jdk_image_from_bytes(bytes, arrlenu(bytes), &err));
    assert_non_null(strstr(err.message, "damaged"));
    arrfree(bytes);
}

static void an_image_cut_anywhere_gives_nothing_past_its_end(void **state) {
    (void)state;
    uint8_t *bytes = small_image(NULL);
    size_t whole = arrlenu(bytes);
    for (size_t size = 1; size <= whole; size++) {
        Error err;
        uint8_t *part = memory_copy(bytes, size);
        JdkImage *image = jdk_image_from_bytes(part, size, &err);
        JdkResource found;
        assert_int_equal(image && jdk_image_find(image, object, &found), size >= whole - 8);
        assert_int_equal(image && jdk_image_package_module(image, "java/lang"), size == whole);
        jdk_image_close(image);
        free(part);
    }
    arrfree(bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_classes_and_packages_of_the_installed_jdk),
        cmocka_unit_test(names_a_compression_that_it_does_not_know),
        cmocka_unit_test(expands_a_zipped_class_and_names_damage_to_it),
        cmocka_unit_test(an_image_cut_anywhere_gives_nothing_past_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
