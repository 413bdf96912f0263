#!/usr/bin/env bash
# `diff` between versions of one program.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

# record_version NAME SED_SCRIPT: records Shop, edited by the script, as $scratch/NAME.trace
record_version() {
    sed "$2" "$root/tests/analyzer/programs/Shop.java" >"$scratch/Shop.java"
    "$jdk/bin/javac" -J-XX:TieredStopAtLevel=1 -d "$scratch/classes" "$scratch/Shop.java"
    succeeds "$tenure" record -o "$scratch/$1.trace" -cp "$scratch/classes" Shop
}
record_version old ''
record_version moved 's/^public class/\n\n\n&/'
record_version worse 's/^        for (int i = 0; i < 1000; i++) orders/        for (int i = 0; i < 9000; i++) new Order();\n&/'

test_moved_lines_are_no_change() {
    succeeds "$analyze" diff "$scratch/old.trace" "$scratch/moved.trace" --fail-over 0
    assert_contains "$stdout" 'No site changed.'
}

test_a_new_site_does_not_take_the_place_of_its_neighbour() {
    succeeds "$analyze" diff "$scratch/old.trace" "$scratch/worse.trace" --class 'Shop*' --format csv
    assert_equal "$(wc -l <"$stdout")" 2
    assert_matches "$stdout" '^288000,9000,0,0,.*,new,Shop.Order,Shop.main:'
}

test_the_gate_fails_only_on_growth_over_its_limit() {
    run "$analyze" diff "$scratch/old.trace" "$scratch/worse.trace" --fail-over 1
    assert_status 1
    assert_matches "$stdout" '^bytes .*over the limit'
    assert_contains "$stderr" 'bytes grew by more than 1%'
    succeeds "$analyze" diff "$scratch/old.trace" "$scratch/worse.trace" --fail-over 50
    succeeds "$analyze" diff "$scratch/worse.trace" "$scratch/old.trace" --fail-over 1
}

test_the_gate_sees_a_brief_peak_exactly() {
    local held classes
    classes=$(classes_of "$root/tests/analyzer/programs")
    for held in 0010 0700; do succeeds "$tenure" record -o $held.trace -cp "$classes" Spike $held; done
    run "$analyze" diff 0010.trace 0700.trace --fail-over 1 --section totals --format csv
    assert_status 1
    assert_contains "$stderr" 'peak_live_bytes grew'
    assert_matches "$stdout" "^peak_live_bytes,[0-9]+,[0-9]+,$((690 * 1024)),"
    succeeds "$analyze" diff 0010.trace 0700.trace --fail-over 1 --gate bytes,objects
}

test_what_the_collector_decides_gates_only_on_request() {
    local young measures
    for young in 1m 32m; do
        succeeds "$tenure" record -o $young.trace -Xmn$young -cp "$(classes_of "$root/tests/analyzer/programs")" Batches
    done
    succeeds "$analyze" diff 32m.trace 1m.trace --fail-over 1
    assert_matches "$stdout" '^promoted_bytes .* \+[0-9]'
    for measures in all promoted_bytes bytes,collections; do
        run "$analyze" diff 32m.trace 1m.trace --fail-over 1 --gate $measures
        assert_status 1
    done
}

run_tests
