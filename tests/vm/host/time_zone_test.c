#include "support/memory.h"
#include "tests/support/unit.h"
#include "tests/vm/host/tape.h"
#include "vm/host/time_zone.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "we");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
}

static void make_system(void) {
    const char *folders[] = {
        "etc", "usr", "usr/share", "usr/share/zoneinfo", "usr/share/zoneinfo/Etc", "usr/share/zoneinfo/Asia"};
    for (size_t i = 0; i < sizeof folders / sizeof *folders; i++) assert_int_equal(mkdir(folders[i], 0700), 0);
    write_file("usr/share/zoneinfo/posixrules", "tokyo");
    write_file("usr/share/zoneinfo/Asia/Seoul", "seoul");
    write_file("usr/share/zoneinfo/Asia/Tokyo", "tokyo");
    write_file("usr/share/zoneinfo/Etc/Zulu", "utc");
    assert_int_equal(symlink("Etc/Zulu", "usr/share/zoneinfo/UTC"), 0);
}

static void assert_zone(const char *expected) {
    OWNED_TEXT zone = time_zone_of_system(".");
    assert_string_equal(zone ? zone : "none", expected);
}

static void a_copy_is_named_after_its_original(void **state) {
    (void)state;
    make_system();
    assert_zone("none");
    write_file("etc/localtime", "tokyo");
    assert_zone("Asia/Tokyo");
    write_file("etc/localtime", "utc");
    assert_zone("UTC");
    write_file("etc/localtime", "other");
    assert_zone("none");
}

static void a_name_goes_before_the_contents(void **state) {
    (void)state;
    make_system();
    assert_int_equal(symlink("../usr/share/zoneinfo/Etc/Zulu", "etc/localtime"), 0);
    assert_zone("Etc/Zulu");
    write_file("etc/timezone", "Europe/Paris\n");
    assert_zone("Europe/Paris");
}

static void a_link_to_a_copy_is_followed(void **state) {
    (void)state;
    make_system();
    write_file("etc/mounted", "seoul");
    assert_int_equal(symlink("mounted", "etc/localtime"), 0);
    assert_zone("Asia/Seoul");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_copy_is_named_after_its_original, enter_empty_folder, leave_folder),
        cmocka_unit_test_setup_teardown(a_name_goes_before_the_contents, enter_empty_folder, leave_folder),
        cmocka_unit_test_setup_teardown(a_link_to_a_copy_is_followed, enter_empty_folder, leave_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
