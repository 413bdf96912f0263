#!/usr/bin/env bash
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../../support/lib.sh"
classes=$(classes_of tests/vm/escape/programs)

allocations_saved='SELECT sum(eliminated) > 3000 FROM sites WHERE class IS NOT NULL'
locks_saved='SELECT sum(eliminated) > 3000 FROM sites WHERE class IS NULL'

# saves OPTION ALLOCATIONS LOCKS: whether each kind is saved, as 0 or 1
saves() {
    succeeds "$tenure" record --force -o run.trace -XX:+DoEscapeAnalysis "$1" -cp "$classes" Ticks
    assert_query run.trace "$allocations_saved" "$2"
    assert_query run.trace "$locks_saved" "$3"
}

test_each_optimisation_has_its_switch() {
    saves -XX:+EliminateLocks 1 1
    saves -XX:-EliminateAllocations 0 1
    saves -XX:-EliminateLocks 0 0 # an object that is locked must exist
    saves -XX:-DoEscapeAnalysis 0 0
}

test_optimised_code_spends_the_same_ticks() {
    succeeds "$tenure" run -cp "$classes" Ticks
    cp "$stdout" expected
    succeeds "$tenure" run -XX:+DoEscapeAnalysis -cp "$classes" Ticks
    assert_same expected "$stdout"
}

test_verdicts_and_savings_are_printed_with_their_lines() {
    succeeds "$tenure" run -XX:+DoEscapeAnalysis -XX:+PrintEscapeAnalysis -XX:+PrintEliminateAllocations -cp "$classes" Ticks
    assert_contains "$stdout" "[escape] Ticks.step(Ticks.java:12) new Ticks\$Counter: arg (ArgEscape), passed to add (line 13)"
    assert_contains "$stdout" "[eliminated] Ticks.step(Ticks.java:12) new Ticks\$Counter: its fields are kept in the frame"
    assert_contains "$stdout" "[eliminated] Ticks\$Counter.add(Ticks.java:7) lock"
}

test_an_unloaded_class_keeps_its_verdicts() {
    succeeds "$tenure" record -o run.trace -cp "$classes" Unloaded
    assert_stdout null
    assert_query run.trace "SELECT static_escape FROM sites WHERE method LIKE '%Plugin.run' AND kind = 'array'" none
}

# SEEDS='1 2 3' tries more programs.
test_random_programs_run_as_on_hotspot_and_break_no_verdict() {
    local seed unsound="SELECT count(*) FROM site_stats JOIN sites ON id = site_id
        WHERE escape_global > 0 AND static_escape != 'global' OR escape_arg > 0 AND static_escape = 'none'"
    for seed in ${SEEDS:-1}; do
        echo "seed $seed"
        "${hotspot[@]}" -cp "$classes" Generator "$seed" 60 >Generated.java
        "$jdk/bin/javac" -J-XX:TieredStopAtLevel=1 Generated.java
        "${hotspot[@]}" -cp . Generated >expected
        succeeds "$tenure" record --force -o plain.trace -cp . Generated
        assert_query plain.trace "$unsound" 0
        succeeds "$tenure" record --force -o optimised.trace -XX:+DoEscapeAnalysis -Xmx16m -XX:CollectEvery=1009 -cp . Generated
        assert_same expected "$stdout"
        assert_query optimised.trace "SELECT count(*) > 50 FROM sites WHERE eliminated > 0" 1
    done
}

run_tests
