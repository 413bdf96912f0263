#!/usr/bin/env bash
# To the user, a virtual thread is a thread.
# java: 21 25
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$(classes_of tests/threads/virtual_programs)

record() { run "$tenure" record --force -o run.trace --clock virtual -cp "$classes" "$@"; }
findings() { "$analyze" summary run.trace --section findings --format csv >findings.csv; }

test_a_deadlock_names_virtual_threads() {
    record VirtualDeadlock
    assert_status 71
    assert_matches "$stderr" '"left" is parked on .*NonfairSync.*, held by "VirtualThread#[0-9]+"'
    assert_matches "$stderr" '"VirtualThread#[0-9]+" waits to lock java.lang.Object.*, held by "left"'
    findings
    assert_matches findings.csv '^deadlock,.*left.*VirtualDeadlock'
}

test_explore_finds_a_race_between_virtual_threads() {
    run "$tenure" explore -o failure.trace -cp "$classes" VirtualRace
    assert_status 1
    assert_contains "$stderr" 'java.lang.IllegalStateException in thread "claimant"'
    run "$tenure" replay failure.trace
    assert_contains "$stderr" 'claimed twice'
}

test_objects_and_locks_are_charged_to_the_virtual_thread() {
    record Workers 200
    local token="class = 'Workers\$Token'"
    assert_query run.trace "SELECT count(*), min(tokens), max(tokens) FROM (SELECT count(*) AS tokens FROM objects
        JOIN threads t ON t.id = thread_id WHERE $token AND name GLOB 'worker-*' GROUP BY name)" 200,2,2
    assert_query run.trace "SELECT count(*) FROM lock_events l JOIN objects o ON o.id = object_id
        WHERE $token AND event = 'enter' AND l.thread_id = o.thread_id" 200
    assert_query run.trace "SELECT count(*) FROM objects WHERE $token
        AND thread_id = (SELECT id FROM threads WHERE name = 'worker-150')" 2
    local name
    for name in worker-3 worker-150; do
        "$analyze" sites run.trace --thread "$name" --class Token --format csv >sites.csv
        assert_equal "$(sqlite3 :memory: '.import --csv sites.csv t' 'SELECT sum(objects) FROM t')" 2
        "$analyze" locks run.trace --thread "$name" --class Token --format csv >locks.csv
        assert_equal "$(sqlite3 :memory: '.import --csv locks.csv t' 'SELECT sum(enters) FROM t')" 1
    done
}

test_totals_do_not_grow_with_the_number_of_threads() {
    local size='SELECT (SELECT count(*) FROM contexts) + (SELECT count(DISTINCT thread_id) FROM waits)' few
    record Workers 200
    few=$(query run.trace "$size")
    record Workers 3000
    assert_query run.trace "SELECT ($size) < $few + 100" 1
}

test_lifetimes_in_parked_frames_are_exact() {
    local fates="SELECT sum(lifetime_bytes), count(lifetime_bytes) FROM objects" quick
    record --seed 1 --start-time 2025-01-01T00:00:00Z -Xmn1m Workers 3
    quick=$(query run.trace "$fates")
    run "$tenure" replay run.trace -XX:+BruteForceLifetimes -o exact.trace
    assert_query exact.trace "$fates" "$quick"
}

test_the_line_that_blocks_a_carrier_is_named() {
    local line
    line=$(grep -n '// the pause$' "$root/tests/threads/virtual_programs/SleepsInMonitor.java" | cut -d : -f 1)
    record SleepsInMonitor
    findings
    assert_matches findings.csv "^pinned,.*SleepsInMonitor.java:$line.* 1 time, for 30.* ms .*a class was being initialized"
    if ((release == 21)); then
        assert_matches findings.csv "^pinned,.*SleepsInMonitor.java:$line.* 4 times, for 80.* ms .*a monitor"
    else
        assert_equal "$(grep -c ^pinned findings.csv)" 1
    fi
}

run_tests
