#!/usr/bin/env bash
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$(classes_of tests/threads/programs)

# stuck ARGUMENT...: records a run that must end as a deadlock
stuck() {
    run "$tenure" record -o run.trace -cp "$classes" Stuck "$@"
    assert_status 71
    assert_contains "$stderr" 'tenure: deadlock'
}

test_a_cycle_of_monitors_names_holders_and_waiters() {
    stuck monitors
    assert_matches "$stderr" '"ann" waits to lock Stuck.Knife.*, held by "bob\\x1b\[2J"'
    assert_matches "$stderr" 'at Stuck.grab\(Stuck.java:[0-9]+\)'
    assert_matches "$stderr" '- holds Stuck.Fork'
    assert_lacks "$stderr" $'\033'
    assert_lacks "$stderr" Finalizer
}

test_the_trace_of_a_deadlock_is_complete_and_replays() {
    stuck monitors
    assert_query run.trace "SELECT value FROM meta WHERE key IN ('complete', 'exit_status') ORDER BY key" $'1\n71'
    run "$tenure" replay run.trace
    assert_status 71
    assert_contains "$stderr" '"ann" waits to lock'
}

test_a_cycle_of_concurrent_locks() {
    stuck locks
    assert_matches "$stderr" '"bob" is parked on .*ReentrantLock.*, held by "ann"'
}

test_a_cycle_of_class_initializers() {
    stuck classes
    assert_matches "$stderr" '"ann" waits for the initialization of Stuck.Egg.class, begun by "bob"'
}

test_a_lost_notification_shows_despite_the_timers_of_cleaners() {
    stuck notification
    assert_matches "$stderr" '"main" waits to be notified on Stuck.Fork'
}

test_time_does_not_jump_to_a_saturated_deadline() {
    stuck sleep
    assert_contains "$stderr" '"main" is sleeping for ever'
}

test_a_shutdown_hook_does_not_excuse_a_cycle() { stuck monitors hook; }

# await_text FILE TEXT
await_text() {
    for _ in {1..600}; do
        grep -qF "$2" "$1" && return
        sleep 0.1
    done
    fail "'$2' never showed"
}

test_a_program_with_a_hook_waits_for_a_signal() {
    "$tenure" record -o run.trace -cp "$classes" Stuck latch hook >"$stdout" 2>"$stderr" &
    process=$!
    trap 'kill -KILL $process 2>/dev/null || true' EXIT
    await_text "$stderr" 'waiting for a signal'
    kill -TERM $process
    wait $process || status=$?
    assert_status 143
    assert_stdout 'hook ran'
    run "$tenure" replay run.trace
    assert_status 143
    assert_stdout 'hook ran'
}

run_tests
