#include "support/quote.h"
#include "support/text_stream.h"
#include "tests/support/unit.h"

#include <locale.h>
#include <stdlib.h>

static void assert_quotes(void (*quote)(FILE *, const char *), const char *text, const char *expected) {
    TextStream stream;
    quote(text_stream_open(&stream), text);
    char *actual = text_stream_close(&stream);
    assert_string_equal(actual, expected);
    free(actual);
}

static void the_terminal_gets_no_control_character_or_broken_text(void **state) {
    (void)state;
    assert_quotes(quote_terminal, "größe 名", "größe 名");
    assert_quotes(quote_terminal, "\033[2J\r\n\x7f", "\\x1b[2J\\x0d\\n\\x7f");
    assert_quotes(quote_terminal, "\xc2\x9b", "\\x9b");
    assert_quotes(quote_terminal, (char[]){'\xe2', '\x80', '\xae', 0}, "\\u202e");
    assert_quotes(quote_terminal, "\xff\xe5\x90", "\\xff\\xe5\\x90");
}

static void json_is_valid_for_any_bytes(void **state) {
    (void)state;
    assert_quotes(quote_json, "\"\\\n\033\xff😀", "\"\\\"\\\\\\n\\u001b\\ufffd😀\"");
}

static void csv_disarms_formulas_but_not_negative_numbers(void **state) {
    (void)state;
    assert_quotes(quote_csv, "=1+1", "\"'=1+1\"");
    assert_quotes(quote_csv, " @SUM(A1)", "\"' @SUM(A1)\"");
    assert_quotes(quote_csv, "-2+3", "\"'-2+3\"");
    assert_quotes(quote_csv, "\tx", "\"'\tx\"");
    assert_quotes(quote_csv, "-2.5", "-2.5");
    assert_quotes(quote_csv, "", "\"\"");
    assert_quotes(quote_csv, "a\nb", "\"a\nb\"");
}

static void gnuplot_and_html_text_cannot_leave_its_quotes(void **state) {
    (void)state;
    assert_quotes(quote_gnuplot, "''`id`@\"\n", "\"\\047\\047\\140id\\140\\100\\042\\134n\"");
    assert_quotes(quote_html, "<\"&'>", "&#60;&#34;&#38;&#39;&#62;");
}

static void shortening_drops_the_package_first_and_counts_wide_characters(void **state) {
    (void)state;
    char *name = text_shorten("java.util.concurrent.Future.get:12", 17);
    assert_string_equal(name, "Future.get:12");
    free(name);
    name = text_shorten("a.Outer$Inner.method:12", 11);
    assert_string_equal(name, "Outer…od:12");
    free(name);
    for (int width = 1; width < 20; width++) {
        char *wide = text_shorten("名前名前名前名前名前", width);
        assert_in_range(text_width(wide), 1, width);
        free(wide);
    }
}

int main(void) {
    setlocale(LC_CTYPE, "C.UTF-8");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_terminal_gets_no_control_character_or_broken_text),
        cmocka_unit_test(json_is_valid_for_any_bytes),
        cmocka_unit_test(csv_disarms_formulas_but_not_negative_numbers),
        cmocka_unit_test(gnuplot_and_html_text_cannot_leave_its_quotes),
        cmocka_unit_test(shortening_drops_the_package_first_and_counts_wide_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
