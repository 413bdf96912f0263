#include "schemas/sqlite.h"
#include "tests/support/unit.h"

// SQLite reports success, and names the mode that it has kept.
static void a_refused_switch_to_the_write_ahead_log_is_an_error(void **state) {
    (void)state;
    sqlite3 *db;
    Error err;
    assert_int_equal(sqlite3_open(":memory:", &db), SQLITE_OK);
    assert_false(database_uses_wal(db, "PRAGMA journal_mode = WAL", &err));
    assert_string_equal(err.message, "SQLite cannot keep a write-ahead log there");
    sqlite3_close(db);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_refused_switch_to_the_write_ahead_log_is_an_error)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
