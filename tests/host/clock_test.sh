#!/usr/bin/env bash
# The program's clock where it meets the world's. Real time is only ever checked from below.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
timely=(-cp "$(classes_of tests/host/programs)" Timely)

# records WAY [OPTION]...: records that method of Timely, sets $millis to the time it took, and checks the replay
records() {
    local start=${EPOCHREALTIME/./}
    succeeds "$tenure" record --force -o run.trace "${@:2}" "${timely[@]}" "$1"
    millis=$(((${EPOCHREALTIME/./} - start) / 1000))
    cp "$stdout" recorded
    succeeds "$tenure" replay run.trace -XX:+PlainTranslation
    assert_same recorded "$stdout"
}

test_sleeping_takes_real_time_and_is_no_input() {
    local way
    for way in sleeps sleepsBesideBusyThread; do
        records $way
        ((millis >= 1000)) || fail "$way: a second passed in $millis ms"
        succeeds "$tenure" run "${timely[@]}" $way
        assert_same recorded "$stdout"
    done
}

test_a_real_clock_measures_real_time() {
    records sleeps --clock real
    (($(<recorded) >= 1000000000 && $(<recorded) <= millis * 1000000)) || fail "$(<recorded) ns within $millis ms"
    assert_matches recorded '000$'
}

test_a_virtual_clock_and_explore_skip_idle_time() {
    records sleepsForADay --clock virtual
    assert_stdout 1440
    succeeds "$tenure" explore --runs 2 "${timely[@]}" sleepsForADay
    assert_contains "$stderr" "no failure in 2 runs"
}

test_a_timeout_is_not_early_once_another_process_is_involved() {
    records timesOutBesideBusyThread
    assert_stdout true
    records timesOutBesideBusyThread --start-time 2001-02-03
    assert_stdout true
}

test_the_date_joins_the_worlds_without_stepping_back() {
    records outrunsTheWorld
    assert_stdout "true true"
}

test_file_times_are_the_real_ones() {
    records notesAFileTime
    assert_stdout "$(date -r fresh +%s%3N) true"
}

test_a_new_file_does_not_grow_old_in_skipped_time() {
    touch upload
    TEST_TIMEOUT=1 run "$tenure" run "${timely[@]}" tidiesUp
    assert_status 124
    run "$tenure" explore --runs 1 --max-ticks 5000000 "${timely[@]}" tidiesUp
    [[ -f upload ]] || fail "the file was deleted"
}

test_dice_differ_between_runs_and_nothing_else_does() {
    records rollsDice
    local objects
    objects=$(query run.trace "SELECT value FROM meta WHERE key = 'objects'")
    mv recorded first
    records rollsDice
    [[ $(head -n 1 first) != "$(head -n 1 recorded)" ]] || fail "new Random() repeats"
    assert_equal "$(tail -n 1 recorded)" "$(tail -n 1 first)"
    assert_query run.trace "SELECT value FROM meta WHERE key = 'objects'" "$objects"
}

test_a_seed_or_a_start_time_fixes_the_dice() {
    local option
    for option in --seed=0 --seed=1 --start-time=2001-02-03; do
        records rollsDice $option
        succeeds "$tenure" run $option "${timely[@]}" rollsDice
        assert_same recorded "$stdout"
        head -n 1 recorded >>"rolls${option%=*}"
    done
    assert_equal "$(sort -u rolls--seed | wc -l)" 2
}

test_the_work_of_natives_takes_time() {
    records worksInNatives
    assert_stdout ""
}

run_tests
