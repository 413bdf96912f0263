#!/usr/bin/env bash
# The flags whose effects no other test shows.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$(classes_of tests/cli/programs)

# decides THING FLAG [FLAG...]: the first flag changes what FlagEffects prints, to what it prints on HotSpot
decides() {
    local thing=$1 flag=$2
    shift 2
    succeeds "$tenure" run "$@" -cp "$classes" FlagEffects "$thing"
    local without
    without=$(<"$stdout")
    succeeds "$tenure" run "$@" "$flag" -cp "$classes" FlagEffects "$thing"
    [[ $(<"$stdout") != "$without" ]] || fail "$flag changes nothing"
    assert_stdout "$("${hotspot[@]}" "$@" "$flag" -cp "$classes" FlagEffects "$thing")"
}

test_processors() { decides processors -XX:ActiveProcessorCount=3; }
test_initial_heap_size() { decides heap -XX:InitialHeapSize=24m -Xmx64m; }
test_initial_share_of_memory() { decides heap -XX:InitialRAMPercentage=10 -XX:MaxRAM=1g; }
test_greatest_share_of_memory() { decides heap -XX:MaxRAMPercentage=50 -XX:MaxRAM=1g; }
test_least_free_ratio() { decides roomy -XX:MinHeapFreeRatio=90 -XX:MaxHeapFreeRatio=95 -Xms8m -Xmx512m -Xmn2m; }
test_greatest_free_ratio() { decides shrunk -XX:MaxHeapFreeRatio=100 -Xms8m -Xmx512m; }
test_stack_trace_depth() { decides frames -XX:MaxJavaStackTraceDepth=1; }
test_null_messages() { decides null -XX:-ShowCodeDetailsInExceptionMessages; }
test_stack_size() { decides deep -XX:ThreadStackSize=8192; }
test_class_unloading() { decides class -XX:-ClassUnloading; }
test_soft_reference_policy() { decides soft -XX:SoftRefLRUPolicyMSPerMB=0; }
test_class_space() { decides classSpace -XX:CompressedClassSpaceSize=64m; }
test_direct_memory() { decides direct -XX:MaxDirectMemorySize=1m; }

run_tests
