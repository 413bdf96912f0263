#!/usr/bin/env bash
# Whole sessions: on real failures, on unusual traces, and what becomes of the debugger's processes.
# shellcheck disable=SC2016 # the names of nested classes
# shellcheck source=tests/debugger/debugger.sh
source "$(dirname "$0")/debugger.sh"

screen() { tmux -S tmux.socket capture-pane -p -J -S -200 | tee screen.log; }
shows() { screen | grep -qF -- "$1"; }

# type_in TEXT KEY...
type_in() {
    await shows "$1"
    tmux -S tmux.socket send-keys "${@:2}"
}

open_terminal() {
    HOME=$PWD tmux -S tmux.socket -f /dev/null new-session -d -x 150 -y 50 "$*; echo ended with \$?; read -r"
    trap 'tmux -S tmux.socket kill-server' EXIT
}

test_from_what_explore_found_back_to_the_write_in_a_terminal() {
    run "$tenure" explore -o run.trace -cp "$classes" Handoff
    assert_status 1
    open_terminal "$tenure $(sed -n 's/^tenure: or: tenure //p' "$stderr") --source-path '$programs'"
    await shows 'throws java.lang.NullPointerException'
    type_in '(tenure)' last-w Tab ' cur' Tab Enter
    await shows 'Last write (thread "cleaner"'
    type_in '// the cause' Up Enter
    await shows 'Handoff.current: null -> Handoff$Job#'
    type_in 'static Job current' C-d
    await shows 'ended with 0'
    assert_contains .tenure_debug_history last-write
}

# The condition makes a process for each of 200,000 calls, so the run is still going whenever the key is pressed.
test_ctrl_c_interrupts_a_run() {
    record Hot 100000
    open_terminal "$tenure debug run.trace"
    type_in '(tenure)' 'break Hot.mix if kept.size() < 0' Enter continue Enter
    await has_taken_continue
    tmux -S tmux.socket send-keys C-c
    await shows 'Interrupted (thread'
    tmux -S tmux.socket send-keys 'print 6 * 7' Enter
    await shows '6 * 7 = 42'
}

# The cursor leaves the line once it has been read.
has_taken_continue() { shows '(tenure) continue' && [[ $(tmux -S tmux.socket display -p '#{cursor_x}') == 0 ]]; }

test_from_an_exception_in_a_real_jar_back_to_its_cause() {
    cp /usr/share/java/js.jar rhino.jar
    run "$tenure" record -o run.trace -jar rhino.jar -opt -1 -e 'var cart = {items: [1]}; cart.items = null; cart.items.length'
    rm rhino.jar
    debug <<END
catch EcmaError
continue
print cx.interpreterSecurityDomain
where
break Interpreter.interpretLoop
delete 1
reverse-continue
last-write frame.idata
END
    assert_in_order "$stdout" 'throws org.mozilla.javascript.EcmaError#' 'Interpreter.interpretLoop(' 'Breakpoint 2 (' \
        'Last write' '.idata: null -> org.mozilla.javascript.InterpreterData#' 'CallFrame.<init>('
}

# Each place is reached anew, with other code compiled, watched and snapshot than the last time.
test_steps_back_retrace_steps_forward_whatever_runs_the_code() {
    record -Xmn2m Hot 60000
    local ticks part mode
    ticks=$(query run.trace "SELECT value FROM meta WHERE key = 'ticks'")
    for part in 83 47 61; do
        printf '%s\n' "goto tick:$((ticks * part / 100))" step 'print 1' step step step step step step step 'print 2' where \
            locals rs rs rs rs rs rs rs 'print 3' next next finish rn where locals
    done >commands
    printf '%s\n' 'goto gc:2' locals 'goto object:70000' 'print #70000' 'last-write Hot.total' locals \
        'catch ArithmeticException' rc locals c c up locals >>commands
    debug <commands
    cp "$stdout" expected
    assert_lacks expected error:
    for mode in -Xint -Xcomp; do
        debug $mode <commands
        assert_same expected "$stdout"
    done
    awk '/^[123] = / { part = $1; if (part == 1) { count = 0; stops[0] = stop } next }
        /^Stopped/ { stop = $0; getline; stop = stop $0
            if (part == 1) stops[++count] = stop
            if (part == 2) { compared++; if (stops[--count] != stop) exit 1 } }
        END { if (compared != 21) exit 1 }' expected || fail "the steps differ:"$'\n'"$(<expected)"
}

test_with_the_jdk_gone_a_call_takes_its_classes_from_later_in_the_trace() {
    mkdir jdk
    ln -s "$jdk"/* jdk
    record --jdk jdk Subject
    rm -r jdk
    debug <<END
break Account.deposit
continue
print toString()
print history.stream().count()
END
    assert_in_order "$stdout" 'toString() = "Ada has 0"' 'which the run never loads; name its JDK with --jdk'
    debug --jdk "$jdk" --stop-at method:Account.deposit <<<'print history.stream().count()'
    assert_contains "$stdout" 'count() = 0'
}

test_a_trace_that_was_cut_short_ends_at_the_cut() {
    "$tenure" record --light -o run.trace -cp "$classes" Hot 2000000000 &
    trap 'kill -9 $! 2>/dev/null || true' EXIT
    await has_begun
    kill -9 $!
    wait $! 2>/dev/null || true
    debug <<END
goto end
print Hot.total != 0
continue
break $(place Hot '// adds')
reverse-continue
print round > 0
END
    assert_in_order "$stdout" 'The recording ends here' 'total != 0 = true' 'The recording ends here' 'Breakpoint 1 (' \
        'round > 0 = true'
}

has_begun() { [[ $(sqlite3 -readonly run.trace "SELECT value > 1000000 FROM meta WHERE key = 'ticks'" 2>/dev/null) == 1 ]]; }

test_a_trace_of_the_first_release_can_be_debugged() {
    gzip -dc "$root/tests/released/format-1/optimized.trace.gz" >run.trace
    debug <<<$'catch ArithmeticException\ncontinue\nwhere\nreverse-step\nlocals'
    assert_in_order "$stdout" 'throws java.lang.ArithmeticException' 'InlinedCalls.main(' 'Stopped ('
}

children_of() { cat "/proc/$1/task/$1/children"; }
is_gone() { [[ ! -e /proc/$1 || $(cut -d ' ' -f 3 "/proc/$1/stat" 2>/dev/null) == Z ]]; }

test_its_processes_are_sealed_and_none_outlives_a_kill() {
    record Hot 2000
    mkfifo input
    "$tenure" debug run.trace <input >debugger.log &
    local broker=$! children child sealed=0
    exec 5>input
    printf 'goto end\ngoto method:Hot.work\nprint 1 + 1\n' >&5
    await grep -q '1 + 1 = 2' debugger.log
    read -ra children < <(children_of $broker) || true
    for child in "${children[@]}"; do
        grep -q '^Seccomp:.2' "/proc/$child/status" && sealed=$((sealed + 1))
        [[ $(readlink "/proc/$child/fd/"*) != *input* ]] || fail "process $child has the user's input"
    done
    assert_equal $sealed $((${#children[@]} - 1))
    # A stopped process cannot notice that its socket has closed.
    kill -STOP "${children[-1]}"
    kill -9 $broker
    for child in "${children[@]}"; do await is_gone "$child"; done
}

test_with_no_memory_for_snapshots_it_goes_back_from_the_start() {
    record Hot 20000
    coproc session { exec "$tenure" debug run.trace --snapshot-memory 0; }
    local line
    printf 'goto end\nreverse-step\nprint total\n' >&"${session[1]}"
    while read -r line <&"${session[0]}" && [[ $line != 'total = '* ]]; do continue; done
    assert_equal "$line" "total = $(<"$stdout")"
    # shellcheck disable=SC2154 # coproc sets it
    await has_three_processes "$session_PID"
}

# The one that kills the rest, the first snapshot, and the present.
has_three_processes() {
    local children child alive=0
    read -ra children < <(children_of "$1") || true
    for child in "${children[@]}"; do is_gone "$child" || alive=$((alive + 1)); done
    ((alive == 3))
}

# refused STATUS MESSAGE ARGUMENT...
refused() {
    run "$tenure" debug "${@:3}"
    assert_status "$1"
    assert_contains "$stderr" "$2"
    assert_stdout ""
}

test_bad_input_is_named_and_the_session_goes_on() {
    record Shelf
    refused 70 'missing.trace: cannot open it' missing.trace --jdwp 0
    refused 1 'name the trace to debug'
    refused 1 'on loopback alone' run.trace --jdwp '*:5005'
    refused 1 'give a size' run.trace --snapshot-memory lots
    refused 1 'give start, end, uncaught' run.trace --stop-at soon
    refused 1 'debug does not take --step' run.trace --step 3
    refused 1 'the trace was recorded on Java' run.trace --jdk .
    printf '%s\r\n' $'\xEF\xBB\xBFcontnue' 'break' 'break Shelf' 'break Shelf.main if (' 'watch x' 'delete 9' 'frame 4' \
        'thread 99' 'goto gc:7' 'goto output:absent' 'goto uncaught' 'origin 1' "print $(printf '(%.0s' {1..99})1" \
        'print 1 / 0' 'print #99999999' 'break Shelf.main if nothing' continue 'print args.length' >commands
    debug <commands
    assert_in_order "$stdout" 'did you mean `continue`' 'give break WHERE' 'give File.java:LINE' 'expected a value' \
        'give Class.field' 'no breakpoint 9' 'no such frame' 'no thread 99' 'only 0 collections' 'never prints that' \
        'no exception uncaught' 'no object' 'nested more than' 'division by zero' 'does not exist yet' \
        'in the condition nothing' 'args.length = 0'
}

run_tests
