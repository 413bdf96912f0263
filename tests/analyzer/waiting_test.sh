#!/usr/bin/env bash
# Waits in time, and the findings on contention, deadlocks and hangs.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$(classes_of tests/analyzer/programs)

# summarize ARGUMENT...: records, and leaves the findings on waiting in findings.csv
summarize() {
    run "$tenure" record --force -o run.trace -cp "$classes" "$@"
    "$analyze" summary run.trace --section findings --format csv >all.csv
    grep -E '^(contention|deadlock|hang),' all.csv >findings.csv || true
}

# line_of PROGRAM MARK
line_of() { echo "$1.java:$(grep -n "// $2\$" "$root/tests/analyzer/programs/$1.java" | cut -d : -f 1)"; }

# section NAME QUERY [OPTION]...: the query on that section of `locks`, as the table t
section() {
    "$analyze" locks run.trace --section "$1" --format csv "${@:3}" >section.csv
    sqlite3 :memory: '.import --csv section.csv t' "$2"
}

test_a_holder_that_sleeps_is_timed_and_named() {
    local way
    for way in monitor class lock reader; do
        summarize SlowHolder "$way"
        assert_matches findings.csv "^contention.* held up 3 threads .* slept at SlowHolder.pause.$(line_of SlowHolder 'the pause')., called from SlowHolder.in"
        assert_equal "$(section waits 'SELECT round(sum(held_time) / 1e7) FROM t')" 60.0
        assert_equal "$(section holders 'SELECT activity, round(share) FROM t LIMIT 1')" 'sleeping|100.0'
        assert_query run.trace 'SELECT (SELECT sum(held_nanos) FROM waits) - (SELECT sum(nanos) FROM lock_holds)' 0
        assert_query run.trace 'SELECT count(*) FROM waits WHERE held_nanos > nanos OR max_nanos > nanos' 0
    done
    assert_contains findings.csv 'its holder (""reader"")'
    assert_contains findings.csv "$(line_of SlowHolder 'the lock')"
}

test_a_class_is_named_as_the_lock_of_its_static_methods() {
    summarize SlowHolder class
    assert_contains findings.csv 'a lock on SlowHolder.class'
}

test_filters_select_waits() {
    summarize SlowHolder monitor
    assert_equal "$(section waits 'SELECT sum(waits) FROM t' --method inMonitor)" 3
    assert_equal "$(section waits 'SELECT count(*) FROM t' --under inLock)" 0
    assert_equal "$(section waits 'SELECT count(*) FROM t' --class ReentrantLock)" 0
    assert_equal "$(section waits 'SELECT count(*) FROM t' --thread main)" 0
    assert_equal "$(section waits 'SELECT sum(waits) FROM t' --from time:150ms)" 2
}

test_a_lock_that_is_held_briefly_is_no_contention() {
    local way
    for way in brief-monitor brief-lock; do
        summarize SlowHolder "$way"
        assert_equal "$(section waits 'SELECT sum(waits) > 0 FROM t')" 1
        assert_equal "$(<findings.csv)" ''
    done
}

test_an_idle_pool_is_no_contention() {
    summarize SlowHolder idle
    assert_equal "$(<findings.csv)" ''
    assert_equal "$(section idle 'SELECT round(sum(wait_time) / 1e9) FROM t' --all --thread 'pool-*')" 16.0
}

test_a_circle_names_threads_locks_and_lines() {
    summarize Stalls circle
    assert_status 71
    assert_matches findings.csv "^deadlock.*secret-a.. waited to lock Stalls.Right .*held by ..secret-b.*$(line_of Stalls crossed)"
    assert_matches findings.csv 'main.. waited for ..secret-b.. to end'
    succeeds "$analyze" strip run.trace -o stripped.trace
    succeeds "$analyze" summary stripped.trace --section findings --format csv
    assert_matches "$stdout" '^deadlock.*held by ..thread-[0-9]'
    ! grep -q secret "$stdout" stripped.trace || fail "a thread's name is left"
}

test_a_circle_that_the_run_outlasts_is_a_deadlock_and_no_contention() {
    summarize Stalls outlasted
    assert_status 0
    assert_matches findings.csv "^deadlock.*while the run went on.*$(line_of Stalls crossed)"
    assert_equal "$(wc -l <findings.csv)" 1
}

test_deadlocks_of_other_shapes() {
    local way
    for way in starved:FutureTask forgotten:'nothing to do' abandoned:'a thread that had ended' upgrade:'held for reading by'; do
        summarize Stalls "${way%:*}"
        assert_status 71
        assert_matches findings.csv "^deadlock.*$(line_of Stalls "${way%:*}").*${way#*:}"
    done
}

test_a_hang_names_the_loop() {
    summarize --max-ticks 3000000 Stalls spin
    assert_status 72
    assert_matches findings.csv "^hang.*main.. ran, at Stalls.main.$(line_of Stalls spin)"
}

# interrupt WAY: ends the run with a signal, once it has lasted over a second
interrupt() {
    rm -f output
    mkfifo output
    "$tenure" record --force --clock real -o run.trace -cp "$classes" Stalls "$1" >output 2>/dev/null &
    read -r <output
    kill -TERM $!
    wait $! || true
    "$analyze" summary run.trace --section findings --format csv >findings.csv
}

test_a_run_that_was_stopped_had_hung_only_if_it_got_nowhere() {
    local way
    for way in unanswered spinning; do
        interrupt "$way"
        assert_matches findings.csv "^hang,[^,]*signal[^,]*,.?Stalls.main.$(line_of Stalls "$way")"
    done
    interrupt answered
    ! grep -q ^hang findings.csv || fail "no hang in: $(<findings.csv)"
}

run_tests
