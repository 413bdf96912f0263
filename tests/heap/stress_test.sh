#!/usr/bin/env bash
# Runs some of the Java test programs under the stress flags, to find C code that keeps a pointer across a collection.
# Any program can be tried so: QUICK=1 EXTRA=-XX:CollectEvery=1 tests/run tests/java/io
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

# under OPTIONS PROGRAM...
under() {
    local program
    for program in "${@:2}"; do QUICK=1 EXTRA=$1 "$root/tests/support/run-java" "$root/tests/java/$program.java"; done
}

test_collecting_at_every_allocation() {
    under -XX:CollectEvery=1 natives/{ClassQueries,ReflectiveCalls} runtime/{DynamicLinks,Initialization} \
        threads/{Endings,Waiting} io/ZlibStreams
}

# Nothing is ever promoted, so each collection moves every object.
test_moving_everything() {
    under '-XX:CollectEvery=101 -XX:CollectFullEvery=0 -XX:MaxTenuringThreshold=16 -XX:TargetSurvivorRatio=100' \
        natives/ClassQueries runtime/{DynamicLinks,Initialization} threads/ThreadBean
}

test_verifying_the_heap() {
    under '-XX:CollectEvery=499 -XX:CollectFullEvery=3 -XX:+VerifyHeap' runtime/HandleKinds threads/StopAndSuspend
}

run_tests
