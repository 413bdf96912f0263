#!/usr/bin/env bash
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$(classes_of tests/threads/programs)
program=(--start-time 2024-05-01 -cp "$classes" Interleave)

# The second recording has one core and another layout of memory, and is stopped for most of its time.
test_a_seed_gives_one_run_whatever_the_host_does() {
    local stops=0
    succeeds env --default-signal "$tenure" record -o calm.trace --seed 5 "${program[@]}"
    assert_query calm.trace "SELECT count(*) > 10 FROM switches" 1
    MALLOC_PERTURB_=165 MALLOC_MMAP_THRESHOLD_=4096 taskset -c "$(taskset -pc $$ | grep -oE '[0-9]+$')" \
        env --default-signal "$tenure" record -o rough.trace --seed 5 "${program[@]}" >rough &
    while kill -STOP $! 2>/dev/null; do
        sleep 0.02
        kill -CONT $! 2>/dev/null && stops=$((stops + 1))
        sleep 0.002
    done
    wait $!
    ((stops > 1)) || fail "it was stopped only $stops times"
    assert_same "$stdout" rough
    assert_same_run calm.trace rough.trace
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
