#!/usr/bin/env bash
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$(classes_of tests/threads/programs)

# finds RACE CAUSE
finds() {
    run "$tenure" explore --force -o race.trace -cp "$classes" Races "$1"
    assert_status 1
    assert_contains "$stderr" "failed: $2"
    assert_equal "$(ls -A)" race.trace
}

test_a_lost_update_is_found_shown_and_replayed() {
    succeeds "$tenure" run -cp "$classes" Races lostUpdate
    finds lostUpdate 'exit status 1'
    assert_stdout BUG
    assert_matches "$stderr" 'is preempted at Races.increment\(Races.java:[0-9]+\)'
    assert_matches "$stderr" '^    before "Thread-[01]" writes at Races.increment'
    assert_equal "$(grep -A1 '^Data races' "$stderr" | tail -n 1)" '  Races.counter'
    assert_contains "$stderr" 'still fail: 1 preemption,'
    assert_contains "$stderr" 'tenure replay race.trace'
    run "$tenure" replay race.trace
    assert_status 1
    assert_stdout BUG
}

test_a_narrow_window_amid_other_work() { finds needleInHaystack 'exit status 1'; }
test_a_race_between_atomic_operations() { finds atomicCheckThenAct 'exit status 1'; }
test_a_sleep_in_place_of_a_join() { finds sleepInPlaceOfJoin 'exit status 1'; }
test_a_lock_order_deadlock() { finds lockOrder deadlock; }
test_a_class_initialization_deadlock() { finds classCycle deadlock; }
test_a_notification_that_wakes_the_wrong_thread() { finds wrongWaiterWoken deadlock; }
test_an_uncaught_exception_fails_a_run_that_exits_0() { finds iterateWhileAdding 'uncaught java.lang.IllegalStateException'; }

test_a_reader_is_let_in_between_the_writes_of_a_crowd() {
    for kind in volatiles monitors locks loop library lateReader; do
        run "$tenure" explore --force -o race.trace -cp "$classes" Crowds $kind
        assert_stdout BUG
        assert_contains "$stderr" 'still fail: 1 preemption,'
        assert_matches "$stderr" 'is preempted at Crowds'
    done
    run "$tenure" replay race.trace
    assert_stdout BUG
}

test_each_run_reads_on_from_where_the_shared_start_stopped() {
    seq 1 5000 >numbers
    # shellcheck disable=SC2094 # both only read it
    succeeds "$tenure" explore --runs 6 --jobs 2 -cp "$classes" Starts reads numbers <numbers
}

test_each_run_makes_its_own_changes_outside() {
    succeeds "$tenure" explore --runs 6 --jobs 1 -cp "$classes" Starts appends marks
    assert_equal "$(<marks)" '<><><><><><>'
}

test_each_run_has_its_own_random_numbers() {
    succeeds "$tenure" explore --runs 6 --jobs 1 -cp "$classes" Starts draws numbers
    assert_equal "$(sort -u numbers | wc -l)" 6
}

test_a_failure_shows_and_replays_the_shared_start_too() {
    run "$tenure" explore -o race.trace -cp "$classes" Starts fails
    assert_status 1
    assert_stdout $'before\nafter'
    succeeds "$tenure" replay race.trace -o again.trace
    assert_stdout $'before\nafter'
    assert_query again.trace "SELECT value FROM meta WHERE key = 'digest'" "$(query race.trace "SELECT value FROM meta WHERE key = 'digest'")"
}

test_any_numbers_make_a_schedule() {
    succeeds "$tenure" run --schedule script --turns 1,2,3,4,99,0,0,1,0,0,0,1,7 -cp "$classes" Races correct
    succeeds "$tenure" run --schedule hold -cp "$classes" Races correct
}

test_the_result_does_not_depend_on_jobs() {
    for jobs in 1 3; do
        run "$tenure" explore --jobs $jobs --seed 100 --start-time 2024-05-01 -o $jobs.trace -cp "$classes" Races needleInHaystack
        grep -F ') failed' "$stderr" >$jobs.result
        query $jobs.trace "SELECT value FROM meta WHERE key IN ('seed', 'digest')" >>$jobs.result
    done
    assert_same 1.result 3.result
}

test_a_correct_program_passes_and_leaves_nothing() {
    succeeds "$tenure" explore --runs 16 --seed 30 -cp "$classes" Races correct
    assert_contains "$stderr" 'no failure in 16 runs; go on with --seed 46'
    assert_equal "$(ls -A)" ''
}

test_it_never_waits_for_a_signal() {
    run "$tenure" explore -cp "$classes" Stuck latch hook
    assert_contains "$stderr" 'failed: deadlock'
    assert_equal "$(ls -A)" Stuck-1.trace
}

test_an_interruption_leaves_nothing() {
    local attempt runs run
    "$tenure" explore --jobs 2 --max-ticks 0 -cp "$classes" Stuck spin 2>"$stderr" &
    trap 'kill $! 2>/dev/null || true' EXIT
    for ((attempt = 0; attempt < 1200; attempt++)); do
        [[ $(find . -name 1.log) ]] && break
        sleep 0.05
    done
    read -ra runs <"/proc/$!/task/$!/children" || true
    ((attempt < 1200 && ${#runs[@]} > 0)) || fail "no run has begun"
    kill -TERM $!
    wait $! || status=$?
    assert_status 143
    assert_equal "$(ls -A)" ''
    for run in "${runs[@]}"; do [[ ! -e /proc/$run ]] || fail "a run, process $run, is left"; done
}

test_bad_input_is_refused_and_costs_no_file() {
    echo precious >race.trace
    run "$tenure" explore -o race.trace -cp "$classes" Races lostUpdate
    assert_status 1
    assert_contains "$stderr" '--force'
    run "$tenure" explore --force -o race.trace -cp "$classes" Missing
    assert_status 1
    assert_contains "$stderr" Missing
    run "$tenure" explore --runs 0 -cp "$classes" Races lostUpdate
    assert_status 1
    assert_contains "$stderr" '--runs 0'
    assert_equal "$(ls -A) $(<race.trace)" 'race.trace precious'
}

run_tests
