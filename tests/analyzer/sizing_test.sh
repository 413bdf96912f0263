#!/usr/bin/env bash
# What `sizing` predicts from one recording, against recordings under those flags.
# java: 17 25
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$(classes_of tests/analyzer/programs)
trace=$scratch/cache.trace
succeeds "$tenure" record -o "$trace" -cp "$classes" Sessions

# within PERCENT PREDICTED REAL
within() { ((100 * ($2 - $3) <= $1 * $3 && 100 * ($3 - $2) <= $1 * $3)) || fail "predicted $2, but it was $3"; }

test_collections_and_promotions_are_those_of_a_real_run() {
    local flags words shown minor full promoted ran_out real
    for flags in -Xmx40m '-Xms8m -Xmx128m' '-Xmx64m -Xmn4m -XX:MaxTenuringThreshold=1' \
        '-Xmx96m -Xmn48m -XX:SurvivorRatio=1 -XX:-UseTLAB' '-Xmx64m -XX:PretenureSizeThreshold=64k -XX:+DisableExplicitGC'; do
        read -ra words <<<"$flags"
        succeeds "$tenure" record -o real.trace --force "${words[@]}" -cp "$classes" Sessions
        IFS=, read -ra real < <(query real.trace "SELECT sum(kind = 'minor'), sum(kind = 'full'), sum(promoted_bytes) FROM gcs")
        succeeds "$analyze" sizing "$trace" --flags "$flags" --format csv
        IFS=, read -r shown minor full promoted ran_out _ < <(tail -n 1 "$stdout")
        assert_equal "$shown $ran_out" "$flags 0"
        # Of fewer than twenty, one is more than 5%.
        ((minor + 1 == real[0] || minor - 1 == real[0])) || within 5 "$minor" "${real[0]}"
        within 20 "$full" "${real[1]}"
        within 15 "$promoted" "${real[2]}"
    done
}

test_the_smallest_heap_fits_and_the_next_smaller_does_not() {
    local size
    succeeds "$analyze" sizing "$trace" --format csv
    assert_matches "$stdout" '^flags,minor,full,promoted_bytes,out_of_memory'
    size=$(sed -nE '2s/^-Xmx([0-9]+)m,.*/\1/p' "$stdout")
    succeeds "$tenure" run "-Xmx${size}m" -cp "$classes" Sessions
    run "$tenure" run "-Xmx$((size - 2))m" -cp "$classes" Sessions
    assert_contains "$stderr" OutOfMemoryError
    succeeds "$analyze" sizing "$trace" --format csv --flags "-Xmx$((size - 2))m" --flags "-Xmx${size}m"
    assert_equal "$(cut -d , -f 5 "$stdout" | xargs)" 'out_of_memory 1 0'
}

test_bad_flags_are_refused_by_name() {
    local flags
    for flags in -Xmx12q '-Xms2g -Xmx1g' -XX:SurviverRatio=2 'Xmx1g' '"-Xmx1g' -cp; do
        run "$analyze" sizing "$trace" --flags "$flags"
        assert_status 2
        assert_contains "$stderr" "--flags '$flags': "
    done
}

test_what_the_model_cannot_follow_is_said() {
    succeeds "$analyze" sizing "$trace" --flags -Xmx40g
    assert_contains "$stdout" 'References would have another size'
    run "$tenure" record -o full.trace -Xmx8m -cp "$classes" Sessions
    succeeds "$analyze" sizing full.trace
    assert_contains "$stdout" 'ran out of memory'
}

run_tests
