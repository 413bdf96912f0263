#!/usr/bin/env bash
# `replay OLD -o NEW`.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$(classes_of tests/tracking/programs)

record() { succeeds "$tenure" record -o old.trace -XX:CollectEvery=5000 -cp "$classes" RandomGraphs 2 400; }
assert_files() { assert_equal "$(find . -mindepth 1 -printf '%P\n' | sort | xargs)" "$1"; }

test_the_new_trace_holds_what_the_recording_did_and_replays() {
    local table
    record
    cp "$stdout" recorded
    succeeds "$tenure" replay old.trace -o 'new é.trace'
    assert_same recorded "$stdout"
    assert_matches "$stderr" "recorded [0-9]+ objects .* in 'new é.trace' \([1-9]"
    assert_equal "$(stat -c %a 'new é.trace')" 600
    for table in meta objects moves lock_events switches frames sites site_stats classes gcs occupancy threads \
        retention allocation_totals timeline; do
        query old.trace "SELECT * FROM $table ORDER BY 1, 2" >"$scratch/old"
        query 'new é.trace' "SELECT * FROM $table ORDER BY 1, 2" >"$scratch/new"
        [[ -s $scratch/old ]] || fail "$table is empty"
        assert_same "$scratch/old" "$scratch/new"
    done
    rm old.trace
    succeeds "$tenure" replay 'new é.trace'
    assert_same recorded "$stdout"
    assert_files 'new é.trace recorded'
}

test_once_sealed_it_names_no_file() {
    record
    succeeds strace -o "$scratch/calls" -z -e trace=%file,%network,%process,seccomp "$tenure" replay old.trace -o new.trace
    assert_equal "$(sed '1,/seccomp(SECCOMP_SET_MODE_FILTER.* = 0/d' "$scratch/calls" | grep -vE 'exit|SIGCHLD')" ""
    assert_contains "$scratch/calls" SECCOMP_SET_MODE_FILTER
    assert_files 'new.trace old.trace'
}

# refused MESSAGE OPTION...
refused() {
    run "$tenure" replay old.trace "${@:2}"
    assert_status 1
    assert_stdout ""
    assert_contains "$stderr" "$1"
}

test_only_force_replaces_a_file_and_never_the_old_trace() {
    record
    echo precious >new.trace
    ln -s old.trace link
    refused 'new.trace: it already exists' -o new.trace
    refused 'it is the trace being replayed' -o ./old.trace --force
    refused 'it is the trace being replayed' -o link --force
    refused 'not a regular file' -o . --force
    refused 'no/new.trace: cannot create it' -o no/new.trace
    refused 'leave out --stop-at' -o other.trace --stop-at gc:1
    refused 'add -o' --force
    assert_equal "$(<new.trace)" precious
    touch new.trace-wal
    succeeds "$tenure" replay old.trace -o new.trace --force
    assert_query new.trace "SELECT value FROM meta WHERE key = 'complete'" 1
    assert_files 'link new.trace old.trace'
}

test_a_full_disk_leaves_the_earlier_file() {
    record
    echo precious >new.trace
    run prlimit --fsize=200000 "$tenure" replay old.trace -o new.trace --force
    assert_status 70
    assert_contains "$stderr" 'new.trace: cannot write'
    assert_equal "$(<new.trace)" precious
    assert_files 'new.trace old.trace'
}

# await_drafts COUNT
await_drafts() {
    for ((attempt = 0; attempt < 1200; attempt++)); do
        (($(find . -name ".tenure-*.partial" | wc -l) == $1)) && return
        sleep 0.05
    done
    fail "there are never $1 drafts"
}

test_a_replay_that_is_killed_leaves_nothing() {
    record
    "$tenure" replay old.trace -o new.trace -XX:+BruteForceLifetimes >/dev/null &
    trap 'kill -9 $! 2>/dev/null || true' EXIT
    await_drafts 1
    kill -9 $!
    wait $! 2>/dev/null || true
    await_drafts 0
    assert_files old.trace
}

run_tests
