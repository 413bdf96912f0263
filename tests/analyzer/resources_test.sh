#!/usr/bin/env bash
# What is not heap: its findings, its report and its panels.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$(classes_of tests/analyzer/programs)
declare -A kinds=([unsafe]=native_growth [direct]=direct_growth [mapping]=native_growth [deflater]=native_growth
    [stream]=unclosed [channel]=unclosed [socket]=unclosed [listing]=unclosed [zip]=unclosed [selector]=unclosed
    [thread]=thread_growth)

# summarize RESOURCE FATE: records, and leaves the findings on resources in findings.csv
summarize() {
    succeeds "$tenure" record --force -o run.trace -cp "$classes" OffHeap "$@"
    "$analyze" summary run.trace --section findings --format csv >all.csv
    grep -E '^(native_growth|direct_growth|unclosed|thread_growth),' all.csv >findings.csv || true
}

# finds RESOURCE FATE EVIDENCE
finds() {
    local line
    line=$(grep -n "// $1\$" "$root/tests/analyzer/programs/OffHeap.java" | cut -d : -f 1)
    summarize "$1" "$2"
    assert_matches findings.csv "^${kinds[$1]},.*OffHeap.java:$line.*$3"
    assert_equal "$(wc -l <findings.csv)" 1
}

test_what_is_kept_has_its_holder() {
    local resource
    for resource in unsafe direct mapping deflater stream channel socket listing zip selector; do
        finds "$resource" kept 'still reachable. Held by: static OffHeap.open'
        ! grep -q dropped findings.csv || fail "$resource is not dropped: $(<findings.csv)"
    done
}

test_what_is_dropped_waits_for_a_collection() {
    local resource
    for resource in direct mapping deflater stream channel socket zip; do
        finds "$resource" dropped '100 were dropped.*behind dead objects'
    done
}

test_what_has_no_cleaner_is_lost() {
    finds unsafe dropped 'No collection will release 25.0 MiB'
    finds listing dropped 'No collection will release 200'
}

test_a_descriptor_that_the_collector_closes_is_unclosed() { finds stream collected '9[0-9] were dropped'; }

test_threads_that_pile_up() { finds thread kept 'started 100 threads.*Timer-99'; }

test_what_is_closed_or_bounded_is_no_fault() {
    local resource fate
    for resource in unsafe direct deflater stream thread; do
        for fate in closed bounded; do
            summarize "$resource" "$fate"
            assert_equal "$(<findings.csv)" ''
        done
    done
}

test_the_report_and_the_plot_show_a_bounded_pool() {
    summarize unsafe bounded
    succeeds "$analyze" resources run.trace --method acquire --format csv
    assert_matches "$stdout" "^$((31 << 18)),$((30 << 18)),100,0,no,unsafe,OffHeap.acquire:[0-9]+,static OffHeap.open,"
    succeeds "$analyze" plot run.trace -o plot.svg
    assert_contains plot.svg 'Native memory of Unsafe and zlib: at most 7.8 MiB'
    ! grep -q 'Open descriptors' plot.svg || fail "a panel that does not matter"
}

test_panels_for_counts() {
    summarize stream kept
    succeeds "$analyze" plot run.trace -o descriptors.svg
    assert_contains descriptors.svg 'Open descriptors: at most 100'
    succeeds "$tenure" record -o loaders.trace -cp "$classes" Plugins
    succeeds "$analyze" plot loaders.trace -o loaders.svg
    assert_contains loaders.svg 'Reachable class loaders'
    assert_contains loaders.svg 'Classes of custom loaders'
}

run_tests
