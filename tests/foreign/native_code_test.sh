#!/usr/bin/env bash
# What becomes of a run, and of its trace, when a library prints, leaks, crashes or misuses JNI.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$(classes_of tests/foreign/programs)

# records STATUS STEP...: the recording ends so, and with the library gone its replay prints the same
records() {
    cp "$classes/libunruly.so" .
    run "$tenure" record --force -o run.trace -Djava.library.path=. -cp "$classes" Unruly "${@:2}"
    assert_status "$1"
    assert_query run.trace "SELECT value FROM meta WHERE key = 'complete'" 1
    cp "$stdout" recorded
    grep -v '^tenure: \(recorded\|next\)' "$stderr" >said || true
    rm libunruly.so
    run "$tenure" replay run.trace
    assert_status "$1"
    assert_same recorded "$stdout"
    assert_same said "$stderr"
}

test_a_replay_opens_no_library_and_starts_no_thread() {
    records 0 answer
    assert_stdout $'answer\nthe library\'s own words'
    succeeds strace -f -o calls -e trace=openat,clone,clone3 "$tenure" replay run.trace
    assert_contains calls run.trace
    assert_lacks calls libunruly
    assert_lacks calls clone
    succeeds "$analyze" summary run.trace
    assert_matches "$stdout" 'libunruly.so; what they allocate themselves is not in the trace'
}

test_what_a_library_prints_is_replayed_in_order() {
    records 0 print answer
    assert_stdout $'print\nwritten\nanswer\nthe library\'s own words\nbuffered'
    records 0 flood answer
    assert_equal "$(uniq -c "$stdout" | head -n 3 | xargs)" '1 flood 30000 a line of the flood 1 answer'
}

test_a_crash_names_the_library_and_the_method() {
    records 134 answer crash
    assert_matches said '^tenure: .*/libunruly.so crashed with SIGSEGV under Unruly.crash$'
    assert_contains said 'at Unruly.main(Unruly.java:'
    records 134 abort
    assert_contains said 'libunruly.so crashed with SIGABRT under Unruly.abort'
    records 134 crashApart
    assert_contains said 'libunruly.so crashed with SIGSEGV on a thread of its own'
    records 134 fatal
    assert_contains said 'libunruly.so aborted under Unruly.fatal: gives\x1bup'
}

test_exit_keeps_its_status() {
    records 5 print exit
    assert_stdout $'print\nwritten\nexit\nbuffered'
    assert_contains said 'libunruly.so called exit(5) under Unruly.exit'
    records 6 exitApart
    assert_contains said 'libunruly.so called exit(6) on a thread of its own'
}

test_misuse_names_the_call() {
    local step text
    records 134 remember stale
    assert_contains said 'libunruly.so misused JNI under Unruly.stale: GetStringLength is given a reference that is stale'
    while read -r step text; do
        run "$tenure" run "-Djava.library.path=$classes" -cp "$classes" Unruly "$step" </dev/null
        assert_status 134
        assert_contains "$stderr" "$text"
    done <<'END'
wrongType GetArrayLength is given an instance of java.lang.Class, and needs an array
wrongField SetStaticLongField is given the field static java.lang.String Unruly.name
wrongValue SetStaticObjectField is given an instance of java.lang.Class, and needs java.lang.String
wrongResult its caller is given an instance of java.lang.Class, and needs java.lang.String
wrongId CallStaticVoidMethod is given a jmethodID that names no method
wrongPointer SetIntArrayRegion is given a null pointer
wrongRelease ReleaseStringUTFChars is given a pointer that has been released
wrongThread FindClass is given the JNIEnv of another thread
END
}

test_a_forged_call_is_damage_and_never_a_crash() {
    local forgeries refusals
    succeeds "$tenure" record --light -o run.trace -cp "$(classes_of tests/java/jni)" Members
    succeeds "$build/tests/foreign/forge_tool" run.trace 29
    read -r forgeries refusals <"$stdout"
    ((forgeries > 200 && refusals > 50)) || fail "$refusals of $forgeries forgeries were refused"
}

test_a_library_cannot_change_javas_arithmetic() {
    records 0 flushTinyNumbers divide
    assert_contains "$stdout" 5.562684646268003E-309
}

test_a_deadlock_is_still_found() {
    records 71 answer deadlock
}

test_global_references_are_a_holder() {
    records 0 leak
    succeeds "$analyze" summary --section findings --format csv run.trace
    assert_matches "$stdout" '^leak.*JNI global references made in Unruly.hoard'
    succeeds "$tenure" replay run.trace --snapshot heap.db
    assert_query heap.db "SELECT count(*) FROM heap_roots WHERE kind = 'jni_global' AND name = 'Unruly.hoard'" 20000
}

run_tests
