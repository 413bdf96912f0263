#!/usr/bin/env bash
# java: 17 21 25
# The JDK's own clients against `tenure debug --jdwp`.
# shellcheck disable=SC2016 # the names of nested classes
# shellcheck source=tests/debugger/debugger.sh
source "$(dirname "$0")/debugger.sh"
clients=$(classes_of tests/debugger/clients)
quick=(-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xshare:auto)

# attach CLIENT [ARGUMENT]...: the debugger must end with it
attach() {
    succeeds "$jdk/bin/java" "${quick[@]}" -cp "$clients" "$1" "$port" "${@:2}"
    wait "$server"
}

# Session.txt is what the client prints against HotSpot's agent.
test_a_client_sees_what_it_sees_on_hotspot() {
    record Subject
    listen
    attach Session
    assert_same "$root/tests/debugger/clients/Session.txt" "$stdout"
    assert_contains server.log 'Old & Young: Ada has 145'
}

test_dropping_a_frame_goes_back_and_nothing_changes_the_past() {
    record --light Subject
    listen
    attach Travel Subject
    assert_contains server.log 'the call has to wait for another thread'
}

# tell TEXT COMMAND: once jdb has answered the last command with that text and a thread's prompt
tell() {
    await has_answered "$1"
    heard=$(stat -c %s jdb.log)
    echo "$2" >&5
}
heard=0
has_answered() { [[ $(tail -c "+$((heard + 1))" jdb.log) == *"$1"*'] ' ]]; }

if ((release == 17)); then
    test_jdb_goes_from_what_explore_found_to_the_write() {
        run "$tenure" explore -o run.trace -cp "$classes" Handoff
        listen
        mkfifo input
        timeout 150 "$jdk/bin/jdb" "${quick[@]/#/-J}" -sourcepath "$programs" -attach "127.0.0.1:$port" <input >jdb.log 2>&1 &
        exec 5>input
        tell 'VM Started' 'watch Handoff.current'
        tell Deferring cont
        tell 'will be instance of Handoff$Job' cont
        tell 'will be null: "thread=cleaner"' where
        tell 'Handoff.clean (Handoff.java:' cont
        tell 'java.lang.NullPointerException (uncaught)' 'print Handoff.current'
        tell 'Handoff.current = null' exit
        wait $!
        assert_in_order jdb.log '// the cause' '// fails'
        wait "$server"
    }

    test_jdb_drops_frames_in_a_real_jar() {
        run "$tenure" record -o run.trace -jar /usr/share/java/js.jar -opt -1 -e 'null.length'
        listen
        mkfifo input
        timeout 150 "$jdk/bin/jdb" "${quick[@]/#/-J}" -attach "127.0.0.1:$port" <input >jdb.log 2>&1 &
        exec 5>input
        tell 'VM Started' 'catch org.mozilla.javascript.EcmaError'
        tell Deferring cont
        tell 'Exception occurred: org.mozilla.javascript.EcmaError' 'print cx.getOptimizationLevel()'
        tell 'cx.getOptimizationLevel() = -1' pop
        tell '' cont
        tell 'Exception occurred: org.mozilla.javascript.EcmaError' exit
        wait $!
        wait "$server"
    }

    test_a_malformed_packet_gets_an_error() {
        record Subject
        listen --stop-at method:Teller.serve
        attach Garbled 30000
        assert_stdout 'unknown 99, short 504, long 504, under its header 504, string 504, event 102, no object 20
answered some: true, version 0, huge 504'
    }
else
    test_virtual_threads_stop_step_and_show_their_frames() {
        record Parked
        listen
        attach Travel Parked
    }
fi

run_tests
