#!/usr/bin/env bash
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$scratch/classes trace=$scratch/sample.trace
"$jdk/bin/javac" -g -d "$classes" "$root/tests/inspect/programs/Sample.java"
"$tenure" record -o "$trace" -cp "$classes" Sample >/dev/null 2>&1

stop_at() { succeeds "$tenure" replay "$trace" --stop-at "$@"; }

test_a_method_stop_shows_threads_locks_spaces_and_the_frame() {
    stop_at method:Sample.calculate
    assert_stdout ''
    assert_matches "$stderr" '^"sleeper" .*: sleeping$'
    assert_contains "$stderr" 'at java.lang.Thread.sleep(Native Method)'
    assert_contains "$stderr" '- holds java.lang.Object'
    assert_matches "$stderr" '^  eden +[1-9][0-9]+ +[1-9][0-9]+$'
    assert_contains "$stderr" 'program counter: 0: iconst_1'
    assert_matches "$stderr" 'return address: [0-9]+ in Sample.main\(Sample.java:29\)'
}

test_steps_are_spelled_as_javap_spells_them() {
    stop_at method:Sample.calculate --step 12
    "$jdk/bin/javap" -c -cp "$classes" Sample | sed -n '/int calculate/,/ireturn/p' | grep -E '^ +[0-9]+:' | sed 's/^ *//' >expected
    sed -nE 's/^  (.*[^ ]) +locals .*/\1/p' "$stderr" >actual
    assert_same expected actual
    assert_matches "$stderr" 'imul +locals \[a=1, b=2, -\]  stack \[30\]$'
    assert_matches "$stderr" 'istore_2 +locals \[a=1, b=2, c=30\]  stack \[\]$'
    assert_matches "$stderr" 'ireturn .* stack \[java.io.PrintStream.*, 30\]$'
}

test_values_are_shown_by_their_types() {
    stop_at method:Sample.mix --step 6
    assert_matches "$stderr" '0  long +count = 1099511627776L$'
    assert_matches "$stderr" '2  float +share = 0.5f$'
    assert_matches "$stderr" '3  reference +label = java.lang.String.* "a\\x1bb"$'
    assert_contains "$stderr" 'none=null, result=549755813888d]'
}

test_values_show_under_escape_analysis_too() {
    succeeds "$tenure" record -o optimized.trace -XX:+DoEscapeAnalysis -cp "$classes" Sample
    succeeds "$tenure" replay optimized.trace --stop-at method:Sample.calculate --step 12
    assert_matches "$stderr" 'ireturn .* stack \[java.io.PrintStream.*, 30\]$'
}

test_a_constant_shows_as_not_resolved_before_its_first_use() {
    stop_at method:Sample.mark
    assert_matches "$stderr" 'constant pool entry: #[0-9]+ class Sample.Marker \(not resolved yet\)'
}

test_an_object_stop_is_just_after_its_allocation() {
    stop_at "object:$(query "$trace" "SELECT id FROM objects WHERE class = 'Sample\$Marker'")"
    assert_contains "$stderr" 'Current frame: Sample.mark(Sample.java:18)'
    assert_matches "$stderr" 'operand stack: \[Sample.Marker'
}

test_a_collection_stop_is_just_after_it() {
    stop_at gc:1
    assert_stdout 30
    assert_contains "$stderr" "at tick $(query "$trace" 'SELECT tick FROM gcs WHERE id = 1')"
    assert_matches "$stderr" '^  eden +0 '
}

test_a_tick_stop_is_exact_and_repeats() {
    stop_at method:Sample.mix
    tick=$(sed -nE '1s/.* at tick //p' "$stderr")
    tail -n +2 "$stderr" >by_method
    stop_at "tick:$tick"
    tail -n +2 "$stderr" >by_tick
    assert_same by_method by_tick
}

test_a_stop_in_start_up_works() {
    stop_at tick:0 --step 50
    assert_equal "$(grep -c ' locals \[' "$stderr")" 50
}

test_steps_end_with_the_run() {
    stop_at method:Sample.mark --step 100000000
    assert_contains "$stdout" 'done'
    assert_contains "$stderr" 'the thread executed nothing more'
}

test_a_heap_dump_is_private_and_overwrites_nothing() {
    stop_at gc:1 --heap-dump heap.hprof
    assert_equal "$(head -c 18 heap.hprof) $(stat -c %a heap.hprof)" 'JAVA PROFILE 1.0.2 600'
    cp heap.hprof first
    run "$tenure" replay "$trace" --stop-at tick:5 --heap-dump heap.hprof
    assert_status 1
    assert_same first heap.hprof
}

test_a_stop_that_is_never_reached_is_an_error() {
    run "$tenure" replay "$trace" --stop-at gc:9
    assert_status 1
    assert_contains "$stderr" 'without reaching gc:9; it got as far as 1'
    run "$tenure" replay "$trace" --stop-at method:Sample.absent
    assert_status 1
    assert_contains "$stderr" 'without reaching method:Sample.absent'
}

run_tests
