#!/usr/bin/env bash
# The same seed, start time and inputs give the same run, whatever the host is doing.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$(classes_of tests/host/programs)
program=(--start-time 2020-02-03T04:05:06Z -Xmx16m --add-exports java.base/sun.nio.ch=ALL-UNNAMED -cp "$classes" Racing)

# outcome NAME COMMAND...: records with the command, which ends in `record`, and writes output and digest to NAME
outcome() {
    timeout 180 "${@:2}" -o "$scratch/$1.trace" --force "${program[@]}" >"$1" 2>"$stderr"
    query "$scratch/$1.trace" "SELECT value FROM meta WHERE key = 'digest'" >>"$1"
}

test_digest_does_not_depend_on_cores_load_or_addresses() {
    local core each
    core=$(taskset -cp $$ | grep -oE '[0-9]+$')
    outcome plain "$tenure" record
    outcome unrandomized setarch -R "$tenure" record
    for each in 1 2 3; do outcome "crowded$each" taskset -c "$core" "$tenure" record & done
    wait
    for each in unrandomized crowded{1,2,3}; do assert_same plain "$each"; done
}

test_run_executes_as_record_does() {
    outcome recorded "$tenure" record
    succeeds "$tenure" run "${program[@]}"
    assert_stdout "$(head -n -1 recorded)"
}

test_other_seeds_give_other_schedules() {
    local seed
    for seed in 1 2 3; do outcome "seed$seed" "$tenure" record --seed "$seed"; done
    assert_equal "$(head -qn 1 seed? | sort -u | wc -l)" 3
}

# `make sanitize` builds with clang, inside the folder of the ordinary build, which has passed the other cases.
if [[ $build == */sanitize ]]; then
    ONLY=compiler
    test_digest_does_not_depend_on_the_compiler() {
        ASAN_OPTIONS=detect_leaks=0 outcome clang "$tenure" record
        outcome ordinary "$build/../bin/tenure" record
        assert_same ordinary clang
    }
fi

run_tests
