#!/usr/bin/env bash
# Runs that go on for ever, and correct ones that look like them.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$(classes_of tests/threads/programs)

# explores CAUSE ARGUMENT...: explore fails for that cause, and keeps hang.trace
explores() {
    local cause=$1
    shift
    run "$tenure" explore --force -o hang.trace -cp "$classes" "$@"
    assert_status 1
    assert_contains "$stderr" "failed: $cause"
}

# passes RUNS MAX_TICKS METHOD: every run ends
passes() {
    succeeds "$tenure" explore --runs "$1" --max-ticks "$2" -cp "$classes" Hangs "$3"
    assert_lacks "$stderr" 'reached --max-ticks'
}

test_a_wait_beside_a_timer_is_a_hang_that_replays() {
    explores hang --max-ticks 5000000 Hangs waitBesideTimer
    run "$tenure" replay hang.trace
    assert_status 72
    assert_contains "$stderr" 'tenure: hang'
    assert_contains "$stderr" '"main" waits to be notified on'
    assert_matches "$stderr" 'at Hangs.waitBesideTimer\(Hangs.java:[0-9]+\)'
}

test_an_endless_loop_is_the_same_hang_for_any_jobs() {
    for jobs in 1 3; do
        explores hang --jobs $jobs --start-time 2024-05-01 --max-ticks 3000000 Hangs endlessLoop
        assert_contains "$stderr" 'at Hangs.endlessLoop'
        grep -F ') failed' "$stderr" >$jobs.result
    done
    assert_same 1.result 3.result
}

test_it_is_a_failure_when_no_run_ends() {
    for way in spin child; do
        explores 'no run ended, of 2 tried' --runs 2 --max-ticks 3000000 Stuck $way
    done
}

test_max_ticks_shows_the_stacks() {
    run "$tenure" run --max-ticks 3000000 -cp "$classes" Stuck spin
    assert_status 72
    assert_contains "$stderr" 'cut short by --max-ticks 3000000'
    assert_matches "$stderr" 'at Stuck.main\(Stuck.java:[0-9]+\)'
}

# With no bound, only the circle can end these.
test_a_circle_beside_a_timer_fails_at_once() {
    explores deadlock --max-ticks 0 Hangs monitors
    assert_matches "$stderr" '"ann" waits to lock .*, held by "main"'
    run "$tenure" replay hang.trace
    assert_status 71
}

test_circles_go_through_read_locks() {
    explores deadlock --max-ticks 0 Hangs readLocks
    assert_matches "$stderr" '"ann" is parked on .*, held for reading by "bob"'
    explores deadlock --max-ticks 0 Hangs upgrade
    assert_matches "$stderr" '"main" is parked on .*, held for reading by "main"'
    explores deadlock --max-ticks 0 Hangs readerBehindWriter
    assert_matches "$stderr" '"reader" is parked on .*, behind "writer"'
}

test_run_reports_a_circle_once_and_lets_the_program_break_it() {
    succeeds "$tenure" run -cp "$classes" Hangs rescued
    assert_stdout rescued
    assert_equal "$(grep -c 'tenure: deadlock: .* while the others go on' "$stderr")" 1
    assert_matches "$stderr" '"bob" is parked on .*, held by "ann"'
}

test_a_circle_that_an_interrupt_breaks_is_no_failure() { passes 8 5000000 rescued; }
test_a_contended_read_write_lock_is_no_circle() { passes 16 5000000 busyReadWriteLock; }
test_a_sleep_that_outlasts_the_bound_is_no_hang() { passes 12 3000000 sometimesWaitsOutASleep; }

test_schedules_are_fair_to_spinners() {
    for way in sequenceLock countingSpins pollingUnderMonitor pollingUnderLock failingSwaps spinBesideShortSleep; do
        passes 16 3000000 $way
    done
    passes 8 10000000 pollingThatWrites
}

test_on_spin_wait_gives_way_under_every_schedule() {
    for schedule in default random pct starve; do
        succeeds "$tenure" record --force -o spin.trace --seed 1 --schedule $schedule -cp "$classes" Hangs announcedSpins
        assert_stdout 'gave way'
        succeeds "$tenure" replay spin.trace -XX:+PlainTranslation
    done
}

run_tests
