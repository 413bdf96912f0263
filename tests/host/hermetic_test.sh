#!/usr/bin/env bash
# A replay needs nothing but its trace, and changes nothing.
# shellcheck source=tests/host/lib.sh
source "$(dirname "$0")/lib.sh"
classes=$(classes_of tests/host/programs)

# assert_replays STATUS: run.trace prints the file "recorded" again, and opens, starts and connects nothing.
assert_replays() {
    run strace -f -o "$scratch/calls" -e trace=%file,%network,%process,seccomp "$tenure" replay run.trace
    assert_status "$1"
    assert_same recorded "$stdout"
    assert_matches "$scratch/calls" 'seccomp\(SECCOMP_SET_MODE_FILTER.* = 0'
    assert_lacks "$scratch/calls" lib/modules
    sed '1,/seccomp(SECCOMP_SET_MODE_FILTER.* = 0/d' "$scratch/calls" >"$scratch/sealed"
    assert_equal "$(grep -vE 'exit|fstatat\(([0-9]+, ""|.*run.trace)' "$scratch/sealed")" ""
}

test_replay_outlives_the_jdk_the_classes_and_every_input() {
    mkdir world world/jdk
    cp -r "$classes" world/classes
    ln -s "$jdk"/* world/jdk
    echo contents >world/input.txt
    (cd world && SECRET=kept TZ=Asia/Tokyo succeeds "$tenure" record -o ../run.trace --jdk jdk -cp classes Inputs <<<typed)
    cp "$stdout" recorded
    local fact
    for fact in Asia/Tokyo "variable kept" "stdin typed" "file contents" "mapped c" "socket s" "child "; do
        assert_contains recorded "$fact"
    done
    assert_equal "$(<world/output.txt)" written
    rm -r world
    JAVA_HOME=/no/jdk assert_replays 0
    assert_contains "$stderr" "by another name"
    assert_equal "$(echo *)" "recorded run.trace"
}

test_http_server_and_client_replay_with_no_network() {
    succeeds "$tenure" record -o run.trace -cp "$(classes_of tests/java/io)" HttpOnLoopback
    cp "$stdout" recorded
    assert_contains recorded "POST /new 300000"
    assert_replays 0
}

# Records Waiting in the background, as $recorder, with descriptor 3 leading to its stdin.
start_waiting() {
    mkfifo keys
    # A background job starts with SIGINT ignored, and would keep it so.
    timeout 120 env --default-signal=INT "$tenure" record -o run.trace -cp "$classes" Waiting <keys >recorded 2>"$stderr" &
    recorder=$!
    exec 3>keys
    await_text recorded ready
}

test_other_threads_run_while_one_waits_for_stdin() {
    start_waiting
    echo k >&3
    wait "$recorder"
    assert_equal "$(xargs <recorded)" "ready read k hook"
    assert_replays 0
}

# ends_by_signal NAME STATUS
ends_by_signal() {
    start_waiting
    kill "-$1" "$recorder"
    wait "$recorder" || status=$?
    assert_status "$2"
    assert_equal "$(xargs <recorded)" "ready hook"
    assert_query run.trace "SELECT value FROM meta WHERE key = 'complete'" 1
    assert_replays "$2"
}

test_ctrl_c_runs_the_hooks_and_replays() { ends_by_signal INT 130; }

test_sigterm_runs_the_hooks_and_replays() { ends_by_signal TERM 143; }

test_console_hides_a_password() {
    # shellcheck disable=SC2094 # the password is typed once the prompt shows
    { await_text screen "password: " && echo hunter2 && await_text screen length; } |
        timeout 120 script -qfec "'$tenure' record -o run.trace -cp '$classes' Password" /dev/null >screen
    assert_contains screen "length 7"
    assert_lacks screen hunter2
    succeeds "$tenure" replay run.trace
    assert_contains "$stdout" "length 7"
}

test_child_that_outlives_the_run_can_still_print() {
    succeeds "$tenure" run -cp "$classes" Orphan
    touch ended
    await_text "$stdout" orphan
}

run_tests
