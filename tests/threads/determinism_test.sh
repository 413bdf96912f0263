#!/usr/bin/env bash
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$(classes_of tests/threads/programs)
program=(--start-time 2024-05-01 -cp "$classes" Interleave)

# outcome SEED [WRAPPER...]: the output and digest of a recording
outcome() {
    local seed=$1
    shift
    succeeds "$@" "$tenure" record --force -o run.trace --seed "$seed" "${program[@]}"
    cat "$stdout"
    query run.trace "SELECT value FROM meta WHERE key = 'digest'"
}

test_a_seed_gives_one_run_on_any_number_of_cores() {
    outcome 5 >first
    outcome 5 taskset -c "$(taskset -pc $$ | grep -oE '[0-9]+$')" >second
    assert_same first second
}

test_run_and_record_schedule_alike() {
    succeeds "$tenure" record -o run.trace --seed 5 "${program[@]}"
    cp "$stdout" recorded
    succeeds "$tenure" run --seed 5 "${program[@]}"
    assert_same recorded "$stdout"
}

test_other_seeds_give_other_schedules() {
    for seed in 0 1 2 3; do "$tenure" run --seed $seed "${program[@]}"; done >orders
    assert_equal "$(sort -u orders | wc -l)" 4
}

test_max_ticks_ends_an_endless_run_with_a_complete_trace() {
    run "$tenure" record -o run.trace --max-ticks 2000000 -cp "$classes" Stuck spin
    assert_status 72
    run "$tenure" replay run.trace
    assert_status 72
}

run_tests
