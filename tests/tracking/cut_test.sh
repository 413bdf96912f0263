#!/usr/bin/env bash
# A real program whose recording is cut short.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$(classes_of "$root/tests/tracking/programs")

# assert_usable OUTPUT: run.trace answers queries, and replays the start of that output
assert_usable() {
    assert_query run.trace "SELECT (SELECT value FROM meta WHERE key = 'complete'), sum(fate = 'live'),
        sum(fate = 'unknown') > 0, count(*) = (SELECT sum(objects) FROM site_stats),
        count(*) = sum(site_id IN (SELECT id FROM sites)), max(stack_id) <= (SELECT count(*) FROM frames) FROM objects" 0,0,1,1,1,1
    succeeds "$analyze" summary run.trace
    run "$tenure" replay run.trace
    assert_status 70
    assert_contains "$stderr" 'the replay has reached the cut'
    assert_equal "$(head -n "$(wc -l <"$stdout")" "$1")" "$(<"$stdout")"
    assert_contains "$stdout" 0
}

test_after_kill_9_the_trace_replays_up_to_the_cut() {
    "$tenure" record -o run.trace -Xmn2m -cp "$classes" Endless >recorded &
    trap 'kill -9 $! 2>/dev/null || true' EXIT
    for ((attempt = 0; attempt < 600; attempt++)); do
        [[ $(query run.trace 'SELECT count(*) > 2 FROM gcs' 2>/dev/null) == 1 ]] && break
        sleep 0.1
    done
    kill -9 $!
    wait $! 2>/dev/null || true
    assert_usable recorded
    cp "$stdout" replayed

    mv run.trace cut.trace
    if [[ -e run.trace-wal ]]; then mv run.trace-wal cut.trace-wal; fi
    run "$tenure" replay cut.trace -o run.trace
    assert_status 70
    assert_contains "$stderr" 'has reached the cut; run.trace holds the run up to there'
    assert_same replayed "$stdout"
    assert_usable recorded
    assert_same replayed "$stdout"
}

run_tests
