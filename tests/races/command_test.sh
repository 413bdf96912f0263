#!/usr/bin/env bash
# The report of `tenure races`, its options, and the traces that it takes.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$(classes_of tests/races/programs)
trace=$scratch/till.trace
run "$tenure" record -o "$trace" -cp "$classes" -Xlog:gc Till

test_a_failed_run_is_reported_at_the_programs_lines() {
    run "$tenure" races "$trace"
    assert_status 1
    assert_contains "$stdout" '1. Till.total: 2 times'
    assert_matches "$stdout" '^  in Till#[0-9]+, allocated at Till.main\(Till.java:18\)'
    assert_matches "$stdout" '^  write by "=two\\x1b" at Till.sell\(Till.java:10\), holding Till#[0-9]+$'
    assert_contains "$stdout" 'read by "main" at Till.refund(Till.java:14), holding no lock'
    assert_matches "$stdout" '^      at Till.lambda.*\(Till.java:20\)'
    assert_contains "$stdout" '      at Till.main(Till.java:24)'
    assert_matches "$stdout" '^  Fix: Hold Till#[0-9]+ for both'
    assert_contains "$stdout" 'by "main" at Till.main(Till.java:25)'
    assert_contains "$stdout" 'Fix: java.util.ArrayList is not safe to share.'
    assert_lacks "$stdout" sold
    assert_lacks "$stdout" '[gc'
    assert_equal "$(<"$stderr")" ''
}

test_the_debug_command_goes_to_the_access() {
    run "$tenure" races "$trace"
    local place
    place=$(sed -n 's/^    tenure debug .* --stop-at //p' "$stdout" | head -n 1)
    succeeds "$tenure" debug "$trace" --stop-at "$place" <<<where
    assert_contains "$stdout" 'Till.sell(Till.java:10)'
}

test_csv_and_json_keep_text_as_text() {
    run "$tenure" races "$trace" --format csv
    assert_matches "$stdout" "^Till.total,2,Till#[0-9]+,,Till.main\(Till.java:18\),write,\"'=two"
    run "$tenure" races "$trace" --format json
    assert_equal "$(sqlite3 :memory: "SELECT value ->> 'variable', value ->> '\$.second_stack[1]', value -> 'second_locks'
        FROM json_each(CAST(readfile('$stdout') AS TEXT)) LIMIT 1")" 'Till.total|Till.main(Till.java:24)|[]'
}

test_races_can_be_suppressed_by_variable_or_method() {
    run "$tenure" races "$trace" --suppress 'Till.tot*'
    assert_status 1
    assert_lacks "$stdout" Till.total
    printf '# known\r\n\r\n  java.util.* # the list\r\njava.lang.Object[]\r\n' >'known races'
    succeeds "$tenure" races "$trace" --suppress Till.refund --suppressions 'known races'
    assert_stdout 'No data races in this run.'
    assert_matches "$stderr" '^tenure: [0-9]+ suppressed'
}

test_a_trace_that_was_cut_short_is_searched_up_to_the_cut() {
    "$tenure" record -o cut.trace -Xmn2m -cp "$classes" Till endless >recorded &
    trap 'kill -9 $! 2>/dev/null || true' EXIT
    for ((attempt = 0; attempt < 600; attempt++)); do
        [[ -s recorded && $(query cut.trace 'SELECT count(*) > 3 FROM gcs' 2>/dev/null) == 1 ]] && break
        sleep 0.1
    done
    kill -9 $!
    wait $! 2>/dev/null || true
    run "$tenure" races cut.trace
    assert_status 1
    assert_contains "$stdout" '1. Till.total'
    assert_contains "$stderr" 'has reached the cut'
}

test_a_mistake_is_not_taken_for_a_race() {
    for options in '--format xml' '--seed 1' '--suppressions missing' '--format' other.trace; do
        # shellcheck disable=SC2086
        run "$tenure" races "$trace" $options
        assert_status 2
    done
    run "$tenure" races missing.trace
    assert_status 70
    assert_contains "$stderr" missing.trace
}

run_tests
