#!/usr/bin/env bash
# What a user can ask of the compiler, and what its memory does.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$(classes_of tests/compiler/programs)
loop="Hot\$Squares.applyAsInt"

hot() { succeeds "$tenure" run -cp "$classes" "$@"; }

test_a_hot_loop_is_compiled_unless_told_not_to() {
    hot -XX:+PrintCompilation Hot
    assert_stdout 216474736
    assert_matches "$stderr" '^\[compiled [0-9]+\] Hot.Squares.applyAsInt@6: [0-9]+ bytes, 1 inlined'
    assert_lacks "$stderr" Hot.main
    hot -XX:+PrintCompilation -Xint Hot
    assert_stdout 216474736
    assert_lacks "$stderr" compiled
    hot -XX:+PrintCompilation -Xcomp Hot
    assert_contains "$stderr" Hot.main
}

test_a_replay_takes_its_own_options_and_compiles_in_its_sandbox() {
    succeeds "$tenure" record -o run.trace -Xint -XX:+PrintCompilation -cp "$classes" Hot
    succeeds "$tenure" replay run.trace
    assert_lacks "$stderr" compiled
    succeeds "$tenure" replay run.trace -XX:+PrintCompilation
    assert_contains "$stderr" "$loop"
}

test_each_stage_of_a_method_can_be_shown() {
    hot "-XX:PrintCompilerStages=$loop" Hot
    assert_equal "$(grep '^==' "$stderr" | xargs)" '== built == simplified == allocated == machine code'
    assert_contains "$stderr" 'int Hot.square(int)'
    assert_contains "$stderr" mul.i32
    assert_contains "$stderr" imul
}

# map_of ARGUMENT...: runs Hot, and leaves its map for perf in the file `map`
map_of() {
    local pid
    "$tenure" run -XX:+DumpPerfMapAtExit -cp "$classes" "$@" >"$stdout" &
    pid=$!
    wait "$pid"
    mv "/tmp/perf-$pid.map" map
}

addresses_of_copies() { grep 'Squares/0x' map | cut -d ' ' -f 1 | sort -u | wc -l; }

test_the_map_for_perf_names_the_code() {
    map_of Hot
    assert_matches map '^[0-9a-f]+ [0-9a-f]+ Hot.Squares.applyAsInt@6$'
}

test_code_goes_with_its_class() {
    map_of Hot copies
    assert_equal "$(grep -c 'Squares/0x' map)" 400
    (($(addresses_of_copies) < 200)) || fail "400 classes in turn took $(addresses_of_copies) places"
}

test_code_stays_within_its_limit() {
    local first last
    map_of -Xnoclassgc -XX:ReservedCodeCacheSize=16k Hot copies
    assert_equal "$(grep -c 'Squares/0x' map)" 400
    read -r first _ < <(sort map)
    read -r last _ < <(sort -r map)
    ((16#$last - 16#$first <= 16384)) || fail "code lies from $first to $last"
    run "$tenure" run -XX:ReservedCodeCacheSize=lots -cp "$classes" Hot
    assert_status 1
    assert_contains "$stderr" 'give a size'
}

test_no_memory_is_writable_and_executable() {
    hot Hot maps
    assert_stdout $'216474736\n0'
}

run_tests
