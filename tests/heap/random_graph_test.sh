#!/usr/bin/env bash
# Runs RandomGraph under heap flags drawn from each seed. `SEEDS=500` makes a long run.
# java: 17 25
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$(classes_of tests/java/memory)

# draw CHOICE...: adds the words of one of them to `flags`
draw() {
    local choices=("$@") words
    read -ra words <<<"${choices[RANDOM % $#]}"
    flags+=("${words[@]}")
}

check_seed() {
    local flags=(-XX:+VerifyHeap)
    RANDOM=$1
    draw '-Xms2m -Xmx16m' '-Xmx9m -Xmn512k' '-Xmx9m -Xmn6m' '-Xmx12m -Xmn9m' '-Xms4m -Xmx32m -XX:NewRatio=7' \
        '-Xmx12m -Xmn2m -XX:PretenureSizeThreshold=500'
    draw '' -XX:SurvivorRatio=1 -XX:SurvivorRatio=30
    draw '' -XX:MaxTenuringThreshold={0,1,16} -XX:TargetSurvivorRatio=5
    draw '' '--old-gen free-list'
    draw '' -XX:-UseCompressedOops
    draw '' '' -XX:-UseCompressedClassPointers
    draw '' '' -XX:-UseTLAB -XX:TLABSize=4k
    if ((release == 17)); then
        draw '' '' -XX:+UseBiasedLocking -XX:+ScavengeBeforeFullGC
    else
        draw '' -XX:+UseCompactObjectHeaders{,}
    fi
    echo "${flags[*]}"
    succeeds "$tenure" run "${flags[@]}" -cp "$classes" RandomGraph "$1" 12000
    assert_matches "$stdout" 'nodes survive$'
}

for ((seed = 1; seed <= ${SEEDS:-20}; seed++)); do run_case "seed $seed" check_seed "$seed"; done
((failures == 0))
