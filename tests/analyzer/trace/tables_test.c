#include "analyzer/trace/trace.h"
#include "schemas/sqlite.h"
#include "support/memory.h"
#include "tests/recorder/sample_run.h"
#include "tests/support/unit.h"

#include <stdio.h>
#include <unistd.h>

enum { OBJECTS = 210000 };

static char path[] = "/tmp/tenure tables ?%#é XXXXXX";

static int record_sample(void **state) {
    (void)state;
    Error err;
    close(mkstemp(path));
    if (!sample_record(path, OBJECTS, &err)) fail_msg("%s", err.message);
    return 0;
}

static int remove_sample(void **state) {
    (void)state;
    return unlink(path);
}

static int open_sample(void **state) {
    Error err;
    *state = trace_open(path, &err);
    if (!*state) fprintf(stderr, "%s\n", err.message);
    return *state == NULL;
}

static int close_sample(void **state) {
    trace_close(*state);
    return 0;
}

// Compares the first row, with its columns joined by spaces.
static void assert_row(const Trace *trace, const char *sql, const char *expected) {
    Error err;
    sqlite3_stmt *query = database_prepare(trace_database(trace), &err, "%s", sql);
    if (!query || sqlite3_step(query) != SQLITE_ROW) fail_msg("%s: %s", sql, sqlite3_errmsg(trace_database(trace)));
    char *row = NULL;
    for (int i = 0; i < sqlite3_column_count(query); i++) {
        const char *text = (const char *)sqlite3_column_text(query, i);
        row = sqlite3_mprintf("%z%s%s", row, i ? " " : "", text ? text : "NULL");
    }
    assert_string_equal(row, expected);
    sqlite3_free(row);
    sqlite3_finalize(query);
}

static void every_object_reads_back_as_it_was_recorded(void **state) {
    assert_row(*state,
               "SELECT count(*), max(birth_bytes) = sum(size), min(size = 16 + 8 * (id % 5) AND birth_tick = 3 * id "
               "AND stack_id = 1 + id % 2 AND length IS NULL AND space = 'eden' AND in_tlab AND thread_id = 1 "
               "AND class = iif(id BETWEEN 50001 AND 50010, 'Rare', iif(id % 2, 'Odd', 'Even'))) FROM objects",
               "210000 1 1");
}

static void later_facts_are_merged_with_the_births(void **state) {
    assert_row(
        *state,
        "SELECT count(*) FROM (SELECT *, iif(id > 200000, NULL, (id + 39999) / 40000) gc FROM objects) WHERE "
        "(fate, lifetime_bytes, promoted_gc, collected_gc, escape_state, escape_reason, escape_site_id, shared) IS "
        "(iif(id % 7, 'dead', 'live'), iif(id % 7, 8 * (id % 2), NULL), iif(id % 7, NULL, gc), iif(id % 7, gc, NULL), "
        "iif(id % 7, 'none', 'global'), iif(id % 7, NULL, 'static'), iif(id % 7, NULL, 4), id % 7 = 0)",
        "210000");
}

static void the_other_streams_read_back(void **state) {
    assert_row(*state, "SELECT * FROM promotions WHERE object_id = 70000", "70000 2 eden old 0 overflow");
    assert_row(*state, "SELECT count(*) FROM moves WHERE gc_id = 2", "5714");
    assert_row(*state, "SELECT * FROM lock_events WHERE seq = 4", "4 24 8 1 4 exit thin unlocked 0 4");
    assert_row(*state, "SELECT * FROM switches", "0 1 start");
    assert_row(*state, "SELECT group_concat(id || ':' || ifnull(parent_id, '-') || ':' || site_id) FROM frames",
               "1:-:1,2:1:2");
    assert_row(*state, "SELECT method, file, line, class, kind, static_escape FROM sites WHERE id = 3",
               "Sample.main Sample.java 13 Rare new arg");
}

static void totals_agree_with_the_events(void **state) {
    assert_row(
        *state,
        "SELECT count(*) FROM (SELECT site_id, objects, bytes, promoted, live_at_exit, lifetime_max, escape_none, "
        "escape_global, shared FROM site_stats INTERSECT SELECT site_id, count(*), sum(size), count(promoted_gc), "
        "sum(fate = 'live'), max(lifetime_bytes), sum(escape_state = 'none'), sum(escape_state = 'global'), "
        "sum(shared) FROM objects GROUP BY 1)",
        "3");
    assert_row(*state,
               "SELECT count(*) FROM (SELECT stack_id, objects, bytes FROM stack_totals "
               "INTERSECT SELECT stack_id, count(*), sum(size) FROM objects GROUP BY 1)",
               "2");
    assert_row(*state, "SELECT min_lifetime, max_lifetime, objects FROM lifetime_totals WHERE context_id = 2",
               "8 15 89996");
    assert_row(*state, "SELECT events FROM lock_totals WHERE event = 'enter'", "52500");
    assert_row(*state,
               "SELECT min(live_bytes = (SELECT sum(size) FROM objects WHERE birth_bytes <= clock AND "
               "(fate = 'live' OR birth_bytes + lifetime_bytes > clock))), count(*) "
               "FROM timeline WHERE context_id = 0 AND clock < 1000000",
               "1 7");
}

// A unary plus hides a constraint from the virtual table, so the second count is by SQLite alone.
static void a_constraint_never_changes_the_answer(void **state) {
    static const char *const cases[][2] = {
        {"objects", "id = 32768"},
        {"objects", "id = 32769.0"},
        {"objects", "id > 32767.5"},
        {"objects", "id < 65537.5"},
        {"objects", "id <= -1"},
        {"objects", "id >= -1e300"},
        {"objects", "id < 1e300"},
        {"objects", "id < 'text'"},
        {"objects", "id = NULL"},
        {"objects", "id IN (1, 99999, 210001)"},
        {"objects", "birth_tick BETWEEN 98304 AND 98400"},
        {"objects", "birth_bytes BETWEEN 1048500 AND 1048700"},
        {"objects", "birth_bytes > 6000000"},
        {"objects", "class = 'Rare'"},
        {"objects", "class = 'rare' COLLATE NOCASE"},
        {"objects", "class IN ('Rare', 'Odd', NULL) AND site_id = 2"},
        {"objects", "site_id IN (SELECT id FROM sites WHERE class = 'Rare') OR id = 5"},
        {"lock_events", "object_id = 80000"},
        {"lock_events", "object_id < 100 AND tick > 60"},
        {"lock_events", "thread_id = 2"},
        {"moves", "object_id BETWEEN 39990 AND 40100"},
        {"promotions", "gc_id > 3"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        char *sql = text_format("SELECT '%zu', (SELECT count(*) || total(rowid) FROM %s WHERE %s) = "
                                "(SELECT count(*) || total(rowid) FROM %s WHERE +(%s))",
                                i, cases[i][0], cases[i][1], cases[i][0], cases[i][1]);
        char *expected = text_format("%zu 1", i);
        assert_row(*state, sql, expected);
        free(sql);
        free(expected);
    }
}

static void a_lookup_by_id_reads_one_chunk(void **state) {
    assert_row(*state, "SELECT class, size FROM objects WHERE id = 123457", "Odd 32");
    assert_int_equal(trace_chunks_read(*state), 1);
}

static void constraints_on_class_and_tick_skip_chunks(void **state) {
    assert_row(*state, "SELECT count(*) FROM objects WHERE class = 'Rare'", "10");
    assert_int_equal(trace_chunks_read(*state), 1);
    assert_row(*state, "SELECT count(*) FROM objects WHERE birth_tick > 629970", "10");
    assert_int_equal(trace_chunks_read(*state), 2);
}

static void counting_rows_decodes_nothing(void **state) {
    assert_row(*state, "SELECT count(*) FROM objects", "210000");
    assert_int_equal(trace_chunks_read(*state), 0);
}

// Were a table scanned again for each row of the other, these would take hours.
static void joins_on_object_id_do_not_rescan(void **state) {
    assert_row(*state, "SELECT count(*) FROM lock_events e JOIN objects o ON o.id = e.object_id WHERE o.class = 'Even'",
               "104996");
    assert_row(*state, "SELECT count(e.seq) FROM objects o LEFT JOIN lock_events e ON e.object_id = o.id", "105000");
    assert_row(*state, "SELECT count(m.gc_id) FROM objects o LEFT JOIN moves m ON m.object_id = o.id", "28571");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, open_sample, close_sample)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(every_object_reads_back_as_it_was_recorded),
        TEST(later_facts_are_merged_with_the_births),
        TEST(the_other_streams_read_back),
        TEST(totals_agree_with_the_events),
        TEST(a_constraint_never_changes_the_answer),
        TEST(a_lookup_by_id_reads_one_chunk),
        TEST(constraints_on_class_and_tick_skip_chunks),
        TEST(counting_rows_decodes_nothing),
        TEST(joins_on_object_id_do_not_rescan),
    };
    return cmocka_run_group_tests(tests, record_sample, remove_sample);
}
