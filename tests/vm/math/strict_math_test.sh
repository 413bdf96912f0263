#!/usr/bin/env bash
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../../support/lib.sh"
classes=$(classes_of tests/vm/math/programs)

test_every_function_gives_hotspots_bits() {
    succeeds "$build/tests/vm/math/compare_tool" < <("$jdk/bin/java" -cp "$classes" MathSamples "${SAMPLES:-200000}")
    assert_equal "$(grep -c ' 0$' "$stdout")" 18
}

run_tests
