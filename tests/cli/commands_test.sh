#!/usr/bin/env bash
# Trace files, help, and what each kind of bad input is told.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$(classes_of tests/cli/programs)

# refused STATUS TEXT ARGUMENT...: one line on stderr that contains TEXT, and nothing on stdout
refused() {
    run "$tenure" "${@:3}"
    assert_status "$1"
    assert_contains "$stderr" "$2"
    assert_equal "$(wc -l <"$stderr")" 1
    assert_stdout ''
}

test_bad_usage_gets_one_line_and_no_trace() {
    refused 1 'tenure record' recrod Show
    refused 1 'SurvivorRatio' record -XX:SurviorRatio=8 Show
    refused 1 'none.jar: No such file' record -jar none.jar
    refused 1 'argument file none' record @none
    refused 1 'NUL bytes' record @/dev/zero
    refused 1 'none/x.trace' record -o none/x.trace -cp "$classes" Show
    refused 1 'tenure debug' record -agentlib:jdwp=server=y Show
    refused 1 'name the trace' replay
    assert_equal "$(ls)" ''
}

test_missing_main_class_leaves_no_trace() {
    run "$tenure" record Absent
    assert_status 1
    assert_contains "$stderr" 'Could not find or load main class Absent'
    assert_contains "$stderr" 'give its folder or jar with -cp'
    assert_equal "$(ls)" ''
}

test_replay_of_what_is_no_trace_exits_70() {
    echo text >text
    refused 70 text replay text
    refused 70 absent replay absent
}

test_jdk_of_another_version_is_named_or_passed_over() {
    mkdir -p newer/lib
    touch newer/lib/modules
    echo 'JAVA_VERSION="22.0.2"' >newer/release
    refused 1 'is Java 22.0.2, and Tenure runs on Java 17, 21 or 25' run --jdk newer Show
    refused 1 'is no JDK' run --jdk . Show
    JAVA_HOME=$PWD/newer PATH=$build/launcher/bin:$jdk/bin:$PATH succeeds "$tenure" run -cp "$classes" Show java.home?
    assert_stdout "$(realpath "$jdk")"
    assert_contains "$stderr" 'newer is Java 22.0.2'
}

test_traces_are_numbered_and_private() {
    succeeds "$tenure" record -cp "$classes" Show
    succeeds "$tenure" record --seed 9 -cp "$classes" Show 'a b'
    assert_equal "$(stat -c '%n %a' -- *)" $'Show-1.trace 600\nShow-2.trace 600'
    assert_contains "$stderr" 'tenure-analyze summary Show-2.trace'
    assert_query Show-2.trace "SELECT value FROM meta WHERE key = 'seed'" 9
    assert_query Show-2.trace "SELECT value LIKE '% Show ''a b''' FROM meta WHERE key = 'command'" 1
}

test_existing_trace_is_replaced_only_by_a_forced_run_that_starts() {
    echo old >run.trace
    refused 1 --force record -o run.trace -cp "$classes" Show
    run "$tenure" record --force -o run.trace Absent
    assert_equal "$(<run.trace)" old
    succeeds "$tenure" record --force -o run.trace -cp "$classes" Show new
    succeeds "$tenure" replay run.trace
    assert_stdout new
}

test_stand_in_records_with_options_from_the_environment() {
    TENURE_OPTIONS="--seed 4 -o 'my run-%p.trace'" run "$build/launcher/bin/java" -cp "$classes" Show hello exit=5
    assert_status 5
    assert_stdout hello
    assert_query 'my run-'[0-9]*.trace "SELECT value FROM meta WHERE key = 'seed'" 4
}

test_every_command_has_help_with_an_example() {
    for command in run record explore replay; do
        succeeds "$tenure" "$command" --help
        assert_contains "$stdout" "Example: tenure $command"
    done
    succeeds "$tenure" --version
    assert_matches "$stdout" '^tenure [0-9]+\.[0-9]+\.[0-9]+ '
}

test_crash_reports_the_java_stack_and_the_seed() {
    mkfifo input output
    "$tenure" record --seed 12 -o run.trace -cp "$classes" Sleeper <>input >output 2>"$stderr" &
    read -r <output
    kill -SEGV $!
    wait $! || status=$?
    assert_status 70
    assert_matches "$stderr" 'at (Sleeper.main|java.lang.Thread.run) ' # whichever thread ran last
    assert_contains "$stderr" '--seed 12'
    assert_query run.trace "SELECT value FROM meta WHERE key = 'complete'" 0
}

run_tests
