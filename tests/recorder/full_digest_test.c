#include "recorder/full_digest.h"
#include "tests/support/unit.h"

// A run of two objects, the second of which is as described.
typedef struct {
    uint64_t site_id, method_id, stack_id; // these three must not matter
    uint64_t bci, calls, thread, lifetime, gc, wait_ticks;
    EscapeReason reason;
    bool in_two_batches;
} Run;

static const Run usual = {.site_id = 2, .method_id = 1, .stack_id = 1, .bci = 4, .thread = 1, .reason = ESCAPED_FIELD};

static void add_rows(FullDigest *digest, StreamId stream, const void *rows, bool in_two_batches) {
    full_digest_add_batch(digest, &(Batch){stream, rows, 1, in_two_batches ? 1 : 2});
    if (in_two_batches)
        full_digest_add_batch(digest, &(Batch){stream, (const char *)rows + ring_row_size(stream), 2, 1});
}

static DigestText digest_of(Run run) {
    FullDigest *digest = full_digest_create();
    full_digest_add_row(digest, TABLE_METHODS, DATA(datum_int(run.method_id), datum_int(1), datum_text("main")));
    full_digest_add_row(digest, TABLE_POSITIONS,
                        DATA(datum_int(run.site_id), datum_int(run.method_id), datum_int(9), datum_int(run.bci),
                             datum_null(), datum_int(0), datum_int(0)));
    full_digest_add_row(digest, TABLE_CONTEXTS,
                        DATA(datum_int(1), datum_int(run.site_id), datum_null(), datum_int(run.thread), datum_int(1),
                             datum_text("program"), datum_null()));
    const BirthRow births[] = {{.context = 1}, {.context = 1, .stack = run.stack_id, .calls = run.calls}};
    const FateRow fates[] = {{.object = 1},
                             {.object = 2,
                              .gc = run.gc,
                              .lifetime = run.lifetime,
                              .escape = fate_escape(run.reason, (uint32_t)run.site_id, false)}};
    const LockRow locks[] = {{.context = 1}, {.context = 1, .wait_ticks = run.wait_ticks}};
    add_rows(digest, STREAM_BIRTHS, births, run.in_two_batches);
    add_rows(digest, STREAM_FATES, fates, run.in_two_batches);
    add_rows(digest, STREAM_LOCKS, locks, run.in_two_batches);
    DigestText text = full_digest_text(digest, (DigestText){"0"});
    full_digest_free(digest);
    return text;
}

static void ids_and_batches_do_not_matter(void **state) {
    (void)state;
    Run other = usual;
    other.site_id = 70;
    other.method_id = 8;
    other.stack_id = 5;
    other.in_two_batches = true;
    const DigestText expected = digest_of(usual), actual = digest_of(other);
    assert_string_equal(actual.hex, expected.hex);
}

static void each_thing_that_is_watched_matters(void **state) {
    (void)state;
    Run runs[] = {usual, usual, usual, usual, usual, usual, usual};
    runs[0].bci++;
    runs[1].calls++;
    runs[2].thread++;
    runs[3].lifetime++;
    runs[4].gc++;
    runs[5].wait_ticks++;
    runs[6].reason = ESCAPED_STATIC;
    const DigestText unchanged = digest_of(usual);
    for (size_t i = 0; i < sizeof runs / sizeof *runs; i++) {
        const DigestText changed = digest_of(runs[i]);
        assert_string_not_equal(changed.hex, unchanged.hex);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ids_and_batches_do_not_matter),
        cmocka_unit_test(each_thing_that_is_watched_matters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
