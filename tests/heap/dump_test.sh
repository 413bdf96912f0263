#!/usr/bin/env bash
# java: 17 25
# shellcheck source=tests/heap/lib.sh
source "$(dirname "$0")/lib.sh"
reader=$(classes_of tests/heap/dump_reader)$(jars_of "$root/tests/heap/dump_reader/ReadDump.java")
hoard=(-Xms16m -Xmx16m -XX:+HeapDumpOnOutOfMemoryError)
((release < 25)) || hoard+=(-XX:+UseCompactObjectHeaders)

read_dump() { succeeds "$jdk/bin/java" -XX:TieredStopAtLevel=1 -cp "$reader" ReadDump "$1"; }

test_visualvm_finds_what_it_finds_in_hotspots_dump() {
    succeeds "${hotspot[@]}" "${hoard[@]}" -XX:HeapDumpPath=hotspot.hprof -cp "$classes" Hoard
    sed -E 's/[0-9]+/N/g; s/hotspot/tenure/' "$stdout" >messages
    on_tenure "${hoard[@]}" -XX:HeapDumpPath=tenure.hprof Hoard
    assert_contains "$stdout" "[$(stat -c %s tenure.hprof) bytes"
    assert_same messages <(sed -E 's/[0-9]+/N/g' "$stdout")
    assert_equal "$(stat -c %a tenure.hprof)" 600

    read_dump hotspot.hprof
    cp "$stdout" expected
    read_dump tenure.hprof
    assert_contains "$stdout" 'a local of Hoard.fill(Hoard.java:'
    assert_same expected "$stdout"
}

test_a_dump_replaces_nothing() {
    echo earlier >heap.hprof
    on_tenure "${hoard[@]}" -XX:HeapDumpPath=heap.hprof Hoard
    assert_equal "$(<heap.hprof)" earlier
    assert_matches "$stdout" '^Unable to create .*heap.hprof'
    assert_contains "$stdout" caught
}

test_a_dump_goes_into_a_folder_and_a_replay_writes_none() {
    mkdir 'my dumps'
    succeeds "$tenure" record -o run.trace "${hoard[@]}" '-XX:HeapDumpPath=my dumps' -cp "$classes" Hoard
    cp "$stdout" recorded
    rm 'my dumps'/java_pid*.hprof
    succeeds "$tenure" replay run.trace
    assert_same recorded "$stdout"
    assert_equal "$(ls 'my dumps')" ""
}

test_exit_on_out_of_memory_leaves_a_complete_trace() {
    run "$tenure" record -o run.trace -Xmx16m -XX:+ExitOnOutOfMemoryError -cp "$classes" Hoard
    assert_status 3
    assert_stdout "Terminating due to java.lang.OutOfMemoryError: Java heap space"
    assert_query run.trace "SELECT value FROM meta WHERE key = 'complete'" 1
}

run_tests
