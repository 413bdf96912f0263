#include "analyzer/plots/figure.h"
#include "tests/support/unit.h"

#include <stdlib.h>
#include <string.h>

static void thinning_a_long_series_keeps_its_peaks_and_dips(void **state) {
    (void)state;
    Database db = {0};
    assert_int_equal(sqlite3_open(":memory:", &db.handle), SQLITE_OK);
    Query points = QUERY("WITH RECURSIVE t(x) AS (SELECT 0 UNION ALL SELECT x + 1 FROM t LIMIT 200000) "
                         "SELECT x, CASE x WHEN 77777 THEN 9000 WHEN 123457 THEN 1 ELSE 50 + x % 7 END "
                         "FROM t");
    Figure figure;
    figure_begin(&figure, CANVAS_SCRIPT);
    assert_in_range(figure_series(&figure, "used", &db, points, (Span){0, 200000}), 1000, 4000);
    char *script = figure_finish(&figure, 0);
    assert_non_null(strstr(script, "\n77777 9000\n"));
    assert_non_null(strstr(script, "\n123457 1\n"));
    assert_non_null(strstr(script, "\n199999 52\nEND\n"));
    free(script);
    sqlite3_close(db.handle);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(thinning_a_long_series_keeps_its_peaks_and_dips)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
