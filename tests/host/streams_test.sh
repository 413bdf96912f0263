#!/usr/bin/env bash
# Stdout and stderr: readers that are slow or have stopped, children that share them, and logs that lead to them.
# shellcheck source=tests/host/lib.sh
source "$(dirname "$0")/lib.sh"
classes=$(classes_of tests/host/programs)
limited=(timeout --foreground -k 60 120)

test_a_filter_goes_on_reading_while_stdout_is_full() {
    seq 200000 >input
    { cat input && touch sent; } | "${limited[@]}" "$tenure" record -o run.trace -cp "$classes" Filter 2>"$stderr" |
        { await test -e sent && cat; } >output
    assert_same input output
    succeeds "$tenure" replay run.trace
    assert_same input "$stdout"
}

# ends_by_sigterm WAY OPTION...: Flood, with both streams on a pipe that nobody reads
ends_by_sigterm() {
    mkfifo unread
    exec 3<>unread
    "${limited[@]}" "$tenure" record -o run.trace "${@:2}" -cp "$classes" Flood "$1" >unread 2>&1 3>&- &
    await read -rt 0 -u 3
    sleep 0.2
    kill $!
    wait $! || status=$?
    assert_status 143
    [[ -e hook ]]
    run "$tenure" replay run.trace
    assert_status 143
}

test_sigterm_ends_a_blocked_write() { ends_by_sigterm stream; }
test_sigterm_ends_a_blocked_channel() { ends_by_sigterm channel; }
test_sigterm_ends_a_run_whose_child_is_blocked() { ends_by_sigterm child; }
test_sigterm_ends_a_run_whose_log_is_blocked() { ends_by_sigterm log -Xlog:gc+heap; }

test_a_reader_that_has_stopped_for_a_while_gets_everything() {
    local way
    for way in channel child; do
        rm -f started
        "${limited[@]}" "$tenure" run -cp "$classes" Flood $way | { await test -e started && sleep 2.5 && wc -c; } >count
        assert_equal "$(<count)" 1048576
    done
}

test_a_slow_reader_does_not_change_the_schedule() {
    local record=("${limited[@]}" "$tenure" record --force -o run.trace --start-time 2024-01-01T00:00:00Z -cp "$classes" Flood threads)
    local digest="SELECT value FROM meta WHERE key = 'digest'"
    "${record[@]}" 2>"$stderr" | cat >quick
    local expected
    expected=$(query run.trace "$digest")
    rm started hook
    "${record[@]}" 2>"$stderr" | { await test -e started && sleep 0.5 && cat; } >slow
    assert_same quick slow
    assert_query run.trace "$digest" "$expected"
}

test_a_childs_two_streams_keep_their_order() {
    # shellcheck disable=SC2016 # for the child's shell
    local script='for i in $(seq 50); do echo out $i; echo err $i >&2; done'
    { echo before && sh -c "$script" 2>&1 && echo after; } >expected
    "${limited[@]}" "$tenure" run -cp "$classes" Shell "$script" >in_file 2>&1
    assert_same expected in_file
    "${limited[@]}" "$tenure" record -o run.trace -cp "$classes" Shell "$script" 2>&1 | grep -v '^tenure:' >in_pipe
    assert_same expected in_pipe
    "${limited[@]}" "$tenure" replay run.trace 2>&1 | grep -v '^tenure:' >replayed
    assert_same expected replayed
}

test_a_child_still_prints_once_java_has_closed_stdout() {
    succeeds "$tenure" run -cp "$classes" Shell 'until test -e closed; do sleep 0.05; done; echo child' closed
    assert_stdout $'before\nchild'
}

test_a_log_that_leads_to_stdout_is_printed_in_order() {
    ln -s /dev/stdout link
    local path
    for path in /dev/stdout /dev/fd/1 /proc/self/fd/1 link; do
        succeeds "$tenure" record --force -o run.trace "-Xloggc:$path" -cp "$classes" Shell true
        assert_equal "$(sed 's/.*\] //' "$stdout" | xargs)" "Using Serial before after"
        assert_lacks "$stderr" "logging to"
        cp "$stdout" recorded
        succeeds "$tenure" replay run.trace
        assert_same recorded "$stdout"
    done
}

test_a_log_can_go_to_an_inherited_descriptor_but_not_to_the_trace() {
    succeeds "$tenure" run -Xloggc:/dev/fd/7 -cp "$classes" Shell true 7>gc.log
    assert_contains gc.log "Using Serial"
    run "$tenure" record -o run.trace -Xloggc:/dev/fd/3 -cp "$classes" Shell true 3>&-
    assert_contains "$stderr" "cannot create /dev/fd/3"
}

run_tests
