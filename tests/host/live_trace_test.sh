#!/usr/bin/env bash
# A trace that is still being recorded, and what the program and others may do to it.
# shellcheck source=tests/host/lib.sh
source "$(dirname "$0")/lib.sh"
classes=$(classes_of tests/host/programs)

# Records OwnFolder in the background, as $recorder, with descriptor 3 leading to its stdin.
start_recording() {
    mkfifo keys
    timeout -k 5 120 "$tenure" record -o run.trace -cp "$classes" OwnFolder <keys >recorded 2>messages &
    recorder=$!
    exec 3>keys
    await_text recorded ready
}

finish_recording() {
    echo >&3
    wait "$recorder"
    assert_query run.trace "SELECT count(*) FROM objects WHERE class = 'OwnFolder'" 1000
    succeeds "$tenure" replay run.trace
    assert_same recorded "$stdout"
}

test_a_program_can_read_its_own_trace_and_cannot_harm_it() {
    start_recording
    assert_equal "$(grep -c 'Device or resource busy' recorded)" 3
    # The last connection to close removes the log, so this one has to see that it is not the last.
    succeeds sqlite3 run.trace "SELECT count(*) FROM meta"
    [[ -e run.trace-wal && -e run.trace-shm ]]
    finish_recording
}

test_force_leaves_it_alone() {
    succeeds "$tenure" record -o other.trace -cp "$classes" Shell true
    start_recording
    local command
    for command in record explore; do
        run "$tenure" $command --force -o run.trace -cp "$classes" Shell true
        assert_status 1
        assert_contains "$stderr" "run.trace: it is still being recorded"
    done
    run "$analyze" strip other.trace --force -o run.trace
    assert_contains "$stderr" "it is still being recorded"
    finish_recording
    succeeds "$tenure" record --force -o run.trace -cp "$classes" Shell true
}

test_explore_leaves_alone_a_recording_that_began_after_it() {
    timeout -k 5 120 "$tenure" explore --runs 1 --force -o run.trace -cp "$classes" \
        OtherPath sh -c ': >exploring; until test -e go; do /bin/sleep 0.05; done; exit 1' 2>explored &
    local explorer=$!
    await test -e exploring
    start_recording
    touch go
    wait "$explorer" || status=$?
    assert_status 70
    assert_contains explored "run.trace: it is still being recorded"
    finish_recording
}

test_a_recorder_says_that_its_trace_was_deleted_and_spares_the_next() {
    start_recording
    rm run.trace
    succeeds "$tenure" record -o run.trace -cp "$classes" Shell true
    echo >&3
    wait "$recorder" || status=$?
    assert_status 70
    assert_contains messages "run.trace: it was deleted while it was being recorded"
    succeeds "$tenure" replay run.trace
}

replays_past() { (($("$tenure" replay run.trace 2>/dev/null | wc -c) > $1)); }

test_a_replay_shares_no_memory_with_the_recorder() {
    mkfifo keys unread
    timeout -k 5 120 "$tenure" record -o run.trace -cp "$classes" Shell 'seq 100000; cat' <keys >recorded 2>messages &
    recorder=$!
    exec 3>keys
    await replays_past 200000
    exec 4<>unread
    "$tenure" replay run.trace >unread 2>"$stderr" 3>&- 4>&- &
    await read -rt 0 -u 4
    assert_contains "/proc/$!/maps" "[stack]"
    assert_lacks "/proc/$!/maps" run.trace
    exec 3>&- 4>&-
    wait "$recorder"
}

run_tests
