#include "vm/options/argfile.h"

#include "tests/support/unit.h"

#include <stdlib.h>

// Frees the arguments. `expected` has a | between them.
static void assert_arguments(StringList arguments, const char *expected) {
    char *joined = string_list_join(arguments, "|");
    assert_string_equal(joined, expected);
    free(joined);
    string_list_free(&arguments);
}

static void assert_argfile(const char *text, const char *expected) {
    StringList arguments = NULL;
    argfile_split(text, &arguments);
    assert_arguments(arguments, expected);
}

static void a_file_saved_on_windows_reads_like_any_other(void **state) {
    (void)state;
    assert_argfile("-cp \"my lib\"\r\n# note\r\nMain\r\n", "-cp|my lib|Main");
}

static void quotes_hold_spaces_escapes_and_continued_lines(void **state) {
    (void)state;
    assert_argfile("a\" b\"c '\"#' \"\" c:\\dir \"t\\tb\\\\\"", "a bc|\"#||c:\\dir|t\tb\\");
    assert_argfile("\"one:\\\r\n    two\"", "one:two");
}

static void an_open_quote_ends_with_its_line(void **state) {
    (void)state;
    assert_argfile("\"a b\nc \"d\\", "a b|c|d");
}

static void a_variable_has_quotes_but_no_escapes_or_comments(void **state) {
    (void)state;
    StringList arguments = NULL;
    Error err;
    assert_true(variable_split(" -Da='x y' #\\n ", &arguments, &err));
    assert_arguments(arguments, "-Da=x y|#\\n");
    arguments = NULL;
    assert_false(variable_split("-Da='x", &arguments, &err));
    string_list_free(&arguments);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_saved_on_windows_reads_like_any_other),
        cmocka_unit_test(quotes_hold_spaces_escapes_and_continued_lines),
        cmocka_unit_test(an_open_quote_ends_with_its_line),
        cmocka_unit_test(a_variable_has_quotes_but_no_escapes_or_comments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
