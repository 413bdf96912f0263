#!/usr/bin/env bash
# What a run inherits or finds around it: signal masks, limits, the PATH, and the JDK's image.
# shellcheck source=tests/host/lib.sh
source "$(dirname "$0")/lib.sh"
classes=$(classes_of tests/host/programs)

test_signals_that_the_parent_blocked_arrive() {
    # shellcheck disable=SC2016 # for the child's shell
    run env --block-signal "$tenure" run -cp "$classes" Shell 'kill $PPID; cat' < <(await test -e ended)
    touch ended
    assert_status 143
    succeeds env --block-signal "$tenure" run -cp "$classes" Shell 'sleep 0.2'
    assert_stdout $'before\nafter'
}

test_a_script_without_an_interpreter_line_is_found_on_the_parents_path() {
    mkdir denied found
    touch denied/plain-script
    # shellcheck disable=SC2016 # for the script
    echo 'echo "${0#"$PWD/"}" "$@" "$PATH"' >found/plain-script
    chmod +x found/plain-script
    PATH=$PWD/missing:$PWD/denied:$PWD/found:$PATH succeeds "$tenure" run -cp "$classes" OtherPath plain-script one two
    assert_stdout "found/plain-script one two /nowhere"
    PATH=$PWD/denied:$PATH run "$tenure" run -cp "$classes" OtherPath plain-script
    assert_contains "$stderr" "error=13, Permission denied"
}

test_more_threads_wait_than_descriptors_may_be_open() {
    succeeds prlimit --nofile=64 "$tenure" run -cp "$classes" ManyWaits < <(await test -e waiting)
    assert_stdout "all ended"
}

# runs_on_image LEVEL: of jlink --compress
runs_on_image() {
    succeeds "$jdk/bin/jlink" -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC --add-modules java.sql --compress "$1" --output image
    succeeds "$tenure" record -o run.trace --jdk image -cp "$classes" ImageReader
    assert_stdout $'java.sql 2024-02-29\ncafebabe'
    rm -r image
    succeeds "$tenure" replay run.trace
    assert_stdout $'java.sql 2024-02-29\ncafebabe'
}

test_an_image_with_shared_strings_runs() { runs_on_image 1; }
test_a_zipped_image_runs() { runs_on_image 2; }

run_tests
