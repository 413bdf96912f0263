#!/usr/bin/env bash
# Threads that have ended and classes that were unloaded leave the recorder's memory, and stay in its totals.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$(classes_of "$root/tests/tracking/programs")

# assert_memory_is_flat PROGRAM FEW MANY: the second run, which is left in run.trace, takes under 32 MB more
assert_memory_is_flat() {
    local count
    for count in "$2" "$3"; do
        succeeds /usr/bin/time -o "peak.$count" -f %M "$tenure" record --force -o run.trace -Xmx16m -cp "$classes" "$1" "$count"
    done
    (($(<"peak.$3") - $(<"peak.$2") < 32768)) || fail "$(<"peak.$2") KB for $2, and $(<"peak.$3") KB for $3"
}

assert_totals_match_the_events() {
    assert_query run.trace "
        WITH events AS MATERIALIZED (SELECT context_id, site_id, count(*) n, sum(size) bytes, sum(fate = 'live') live
                                     FROM objects GROUP BY 1)
        SELECT (SELECT count(*) FROM (SELECT context_id, n, bytes, live FROM events
                    EXCEPT SELECT context_id, objects, bytes, live_at_exit FROM allocation_totals)) contexts,
               (SELECT count(*) FROM (SELECT site_id, sum(n), sum(bytes), sum(live) FROM events GROUP BY 1
                    EXCEPT SELECT site_id, objects, bytes, live_at_exit FROM site_stats)) sites,
               (SELECT sum(n) FROM events) - (SELECT sum(objects) FROM escape_totals),
               (SELECT sum(bytes) FROM events) - (SELECT sum(allocated_bytes) FROM timeline WHERE context_id = 0),
               (SELECT count(*) FROM lock_events) - (SELECT sum(events) FROM lock_totals),
               (SELECT count(*) FROM contexts) - (SELECT count(*) FROM
                    (SELECT DISTINCT site_id, program_site_id, thread_id, class_id, phase FROM contexts)) twins,
               (SELECT count(*) FROM escape_totals WHERE escape_site_id NOT IN (SELECT id FROM sites))" 0,0,0,0,0,0,0
}

test_ended_threads_leave_the_recorders_memory() {
    assert_memory_is_flat ShortThreads 8000 24000
    assert_totals_match_the_events
    assert_query run.trace "SELECT count(*), count(DISTINCT thread_id), max(name) FROM objects
        JOIN threads t ON t.id = thread_id WHERE class = 'ShortThreads\$Kept' AND fate = 'live'" 24,24,worker-9000
}

test_unloaded_classes_leave_the_recorders_memory() {
    assert_memory_is_flat ShortClasses 4000 10000
    assert_totals_match_the_events
    assert_query run.trace "SELECT method, sum(allocated_bytes) FROM timeline JOIN origins USING (context_id)
        WHERE class = 'java.lang.Object[]' AND allocated_bytes > 2000000" "ShortClasses\$Plugin.<init>,2000016"
}

run_tests
