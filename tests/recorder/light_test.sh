#!/usr/bin/env bash
# `record --light`.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$(classes_of tests/tracking/programs)
program=(--start-time 2024-01-01 -XX:CollectEvery=5000 -cp "$classes" RandomGraphs 2 400)

test_its_replay_writes_the_trace_of_a_full_recording() {
    succeeds "$tenure" record -o direct.trace "${program[@]}"
    cp "$stdout" recorded
    succeeds "$tenure" record --light -o light.trace "${program[@]}"
    assert_same recorded "$stdout"
    assert_contains "$stderr" 'next: tenure replay light.trace -o full.trace'
    assert_equal "$(sqlite3 light.trace 'SELECT count(*) FROM classes')" 0
    succeeds "$tenure" replay light.trace -o full.trace
    assert_same recorded "$stdout"
    assert_same_run direct.trace full.trace
    assert_query full.trace "SELECT count(*) FROM meta WHERE key = 'light'" 0
    succeeds "$tenure" replay full.trace

    run "$analyze" summary light.trace
    assert_contains "$stderr" 'light.trace: it is a light trace'
    assert_contains "$stderr" 'tenure replay TRACE -o full.trace'

    succeeds "$tenure" replay light.trace --stop-at gc:2
    assert_contains "$stderr" 'stopped at gc:2'
    succeeds "$tenure" replay light.trace --snapshot light.heap
    succeeds "$tenure" replay direct.trace --snapshot direct.heap
    local objects='SELECT count(*), sum(site_id), sum(retained) FROM heap_objects'
    assert_query light.heap "$objects" "$(query direct.heap "$objects")"
    assert_equal "$(echo light.heap*)" light.heap
}

test_after_kill_9_it_gives_a_full_trace_up_to_the_cut() {
    "$tenure" record --light -o light.trace -Xmn2m -cp "$classes" Endless >recorded &
    trap 'kill -9 $! 2>/dev/null || true' EXIT
    local outputs='SELECT count(*) > 0 FROM chunks WHERE stream = 1'
    for ((attempt = 0; attempt < 600; attempt++)); do
        [[ $(sqlite3 -readonly light.trace "$outputs" 2>/dev/null) == 1 ]] && break
        sleep 0.1
    done
    kill -9 $!
    wait $! 2>/dev/null || true
    run "$tenure" replay light.trace -o full.trace
    assert_status 70
    assert_contains "$stderr" 'has reached the cut; full.trace holds the run up to there'
    assert_contains "$stdout" 0
    assert_equal "$(head -n "$(wc -l <"$stdout")" recorded)" "$(<"$stdout")"
    assert_query full.trace "SELECT count(*) > 1000 FROM objects" 1
}

test_only_record_takes_it() {
    run "$tenure" run --light "${program[@]}"
    assert_status 1
    assert_contains "$stderr" 'this is an option of'
}

run_tests
