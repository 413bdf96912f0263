#include "analyzer/trace/trace.h"
#include "schemas/sqlite.h"
#include "schemas/tables.h"
#include "tests/recorder/sample_run.h"
#include "tests/support/unit.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

static char path[] = "/tmp/tenure-damage-XXXXXX";

static int record_sample(void **state) {
    (void)state;
    Error err;
    if (!sample_record(path, 200, &err)) fail_msg("%s", err.message);
    return 0;
}

static bool hash_rows(sqlite3 *db, const char *source, uint64_t *hash, Error *err) {
    sqlite3_stmt *rows = database_prepare(db, err, "SELECT * FROM %s", source);
    if (!rows) return false;
    while (sqlite3_step(rows) == SQLITE_ROW) {
        for (int i = 0; i < sqlite3_column_count(rows); i++) {
            const unsigned char *text = sqlite3_column_text(rows, i);
            *hash = XXH3_64bits_withSeed(text, (size_t)sqlite3_column_bytes(rows, i), *hash);
        }
    }
    return database_finish(rows, err);
}

// A hash of all that a user can ask the trace.
static bool read_everything(uint64_t *hash, Error *err) {
    Trace *trace = trace_open(path, err);
    if (!trace) return false;
    sqlite3 *db = trace_database(trace);
    *hash = 0;
    bool ok = hash_rows(db, "objects WHERE class = 'Odd'", hash, err);
    for (int i = 0; ok && i < TABLE_COUNT; i++)
        ok = plain_tables[i].internal || hash_rows(db, plain_tables[i].name, hash, err);
    for (int i = 0; ok && i < VIRTUAL_COUNT; i++) ok = hash_rows(db, virtual_tables[i].name, hash, err);
    for (size_t i = 0; ok && i < plain_view_count; i++) ok = hash_rows(db, plain_views[i].name, hash, err);
    trace_close(trace);
    return ok;
}

static void assert_refused(const char *message) {
    uint64_t hash;
    Error err;
    assert_false(read_everything(&hash, &err));
    if (!strstr(err.message, message)) fail_msg("no '%s' in: %s", message, err.message);
}

static void tamper(const char *sql) {
    Error err;
    sqlite3 *db = database_open(path, SQLITE_OPEN_READWRITE, "", &err);
    if (!db || !database_run(db, &err, "%s", sql)) fail_msg("%s", err.message);
    sqlite3_close(db);
}

// Most of so small a file is unused, and zero. One in every few of the other bytes is tried.
static void a_flipped_bit_gives_an_error_or_changes_nothing(void **state) {
    (void)state;
    uint64_t right = 0, hash = 0;
    Error err;
    assert_true(read_everything(&right, &err));
    int file = open(path, O_RDWR), refused = 0;
    uint8_t byte;
    for (off_t offset = 0; pread(file, &byte, 1, offset) == 1; offset++) {
        uint64_t choice = XXH3_64bits(&offset, sizeof offset);
        if (byte == 0 || choice % 16 != 0) continue;
        uint8_t flipped = byte ^ (uint8_t)(1 << (choice >> 32) % 8);
        assert_int_equal(pwrite(file, &flipped, 1, offset), 1);
        if (!read_everything(&hash, &err)) {
            refused++;
        } else if (hash != right) {
            fail_msg("a wrong answer from a flip at byte %ld", (long)offset);
        }
        assert_int_equal(pwrite(file, &byte, 1, offset), 1);
    }
    close(file);
    assert_true(refused > 100);
}

static void a_truncated_file_says_where_it_ends(void **state) {
    (void)state;
    assert_int_equal(truncate(path, 20000), 0);
    assert_refused("damaged: truncated at byte 20000");
    assert_int_equal(truncate(path, 0), 0);
    assert_refused("not a Tenure trace");
}

static void a_changed_value_names_its_table(void **state) {
    (void)state;
    tamper("UPDATE threads SET name = 'nain'");
    assert_refused("damaged: table threads: its checksum does not match");
}

static void clearing_complete_does_not_turn_the_checksums_off(void **state) {
    (void)state;
    tamper("UPDATE meta SET value = 0 WHERE key = 'complete'");
    assert_refused("damaged: table meta");
}

static void a_changed_chunk_names_its_rows(void **state) {
    (void)state;
    tamper("UPDATE chunk_data SET data = data || x'00' WHERE id IN (SELECT id FROM chunks WHERE stream = 6)");
    assert_refused("(allocation rows 1 to ");
}

static void the_views_of_the_file_never_run(void **state) {
    (void)state;
    uint64_t right = 0, hash = 0;
    Error err;
    assert_true(read_everything(&right, &err));
    tamper("DROP VIEW sites; CREATE VIEW sites AS SELECT 'forged'; CREATE VIEW extra AS SELECT 1");
    assert_true(read_everything(&hash, &err));
    assert_int_equal(hash, right);
    Trace *trace = trace_open(path, &err);
    assert_false(hash_rows(trace_database(trace), "extra", &hash, &err));
    trace_close(trace);
}

static void a_table_cannot_be_swapped_for_a_view_or_hide_a_virtual_one(void **state) {
    tamper("CREATE TABLE objects (id)");
    assert_refused("a plain table named objects");
    record_sample(state);
    tamper("DROP TABLE gcs; CREATE VIEW gcs AS SELECT 1 AS id");
    assert_refused("table gcs is missing");
}

#define TEST(name) cmocka_unit_test_setup(name, record_sample)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_flipped_bit_gives_an_error_or_changes_nothing),
        TEST(a_truncated_file_says_where_it_ends),
        TEST(a_changed_value_names_its_table),
        TEST(clearing_complete_does_not_turn_the_checksums_off),
        TEST(a_changed_chunk_names_its_rows),
        TEST(the_views_of_the_file_never_run),
        TEST(a_table_cannot_be_swapped_for_a_view_or_hide_a_virtual_one),
    };
    close(mkstemp(path));
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    unlink(path);
    return failures;
}
