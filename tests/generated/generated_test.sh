#!/usr/bin/env bash
# Random programs against three oracles: HotSpot's output, the interpreter, and lifetimes by brute force.
# FIRST_SEED and BATCHES choose the programs. KEEP names a folder for the sources of each batch.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
generator=$(classes_of tests/generated/generator)
runtime=$(classes_of tests/generated/runtime)
read -ra extra <<<"${EXTRA:-}"
batch_size=12

# The batches take turns with these. None names a --schedule, since those run only the plain translation.
settings=(
    '-XX:CollectEvery=997 -XX:MaxTenuringThreshold=2'
    '-Xmn1m'
    '-XX:CollectEvery=1499 -XX:+DoEscapeAnalysis -XX:-UseCompressedOops'
    '-XX:CollectEvery=499 -XX:CollectFullEvery=3 --old-gen free-list -XX:+UseBiasedLocking -XX:+SwitchEveryTick'
)
# Each of these replays must write the trace that the recording did.
variants=(-Xint -XX:+PlainTranslation '-Xcomp -XX:+RetranslateOften' '-Xcomp -XX:+ExitOften' '-Xcomp -XX:+BruteForceLifetimes')

# check_batch FIRST_SEED OPTION...
check_batch() {
    local source_folder=${KEEP:-.}/seeds-$1 program=(-cp "classes:$runtime" Main) variant words
    local run=(--seed "$1" --start-time 2020-01-01 "${@:2}" "${extra[@]}" "${program[@]}")
    succeeds "${hotspot[@]}" -cp "$generator" Generate "$source_folder" "$1" "$batch_size"
    succeeds "$jdk/bin/javac" -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -nowarn -cp "$runtime" -d classes "$source_folder"/*.java
    succeeds "${hotspot[@]}" "${program[@]}"
    assert_equal "$(grep -c '^seed ' "$stdout")$(<"$stderr")" "$batch_size"
    cp "$stdout" expected

    succeeds "$tenure" record -o run.trace "${run[@]}"
    assert_same expected "$stdout"
    assert_query run.trace "SELECT sum(objects) > 1000 FROM allocations WHERE method LIKE 'Seed%'" 1
    for variant in "${variants[@]}"; do
        read -ra words <<<"$variant"
        succeeds "$tenure" replay run.trace "${words[@]}" -o "./$variant.trace"
        assert_same_run run.trace "./$variant.trace"
    done
    # Without a tracker the code is another, and the checkpoints hold it to the interpreter.
    succeeds "$tenure" record --light -Xcomp -o light.trace "${run[@]}"
    assert_same expected "$stdout"
    succeeds "$tenure" replay light.trace -Xint
}

for ((batch = 0; batch < ${BATCHES:-${#settings[@]}}; batch++)); do
    first=$((${FIRST_SEED:-0} + batch * batch_size))
    read -ra options <<<"${settings[first / batch_size % ${#settings[@]}]}"
    run_case "seeds $first to $((first + batch_size - 1)) ${options[*]}" check_batch "$first" "${options[@]}"
done
((failures == 0))
