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
    assert_contains "$stderr" 'grew by more than 1%'
    succeeds "$analyze" diff "$scratch/old.trace" "$scratch/worse.trace" --fail-over 50
    succeeds "$analyze" diff "$scratch/worse.trace" "$scratch/old.trace" --fail-over 1
}

run_tests
