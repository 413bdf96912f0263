#!/usr/bin/env bash
# java: 21 25
# What the commands do on the releases after 17.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$(classes_of tests/cli/programs)
oldest=$("$root/scripts/find-jdk" 17)
preview=()
((release == 21)) && preview=(--enable-preview --source 21)

test_java_home_comes_before_path() {
    PATH=$oldest/bin:$PATH succeeds "$tenure" run -cp "$classes" Show java.specification.version?
    assert_stdout "$release"
    PATH=$jdk/bin:$PATH succeeds env -u JAVA_HOME "$tenure" run -version
    assert_contains "$stderr" "version \"$release"
}

test_jdk_without_a_release_file_is_known_by_its_classes() {
    mkdir bare
    cp -rs "$(realpath "$jdk")"/{lib,conf} bare
    succeeds "$tenure" run --jdk bare -cp "$classes" Show java.vm.specification.version?
    assert_stdout "$release"
}

test_class_that_is_too_new_names_a_jdk_that_would_do() {
    run "$tenure" record --jdk "$oldest" -cp "$classes" Show
    assert_status 1
    assert_contains "$stderr" UnsupportedClassVersionError
    assert_matches "$stderr" "compiled for Java $release, and .* is Java 17; run it with --jdk $(realpath "$jdk")$"
    assert_equal "$(ls)" ''
}

test_class_that_is_too_new_for_tenure_names_the_releases() {
    cp "$classes/Show.class" .
    printf '\x63' | dd of=Show.class bs=1 seek=7 conv=notrunc status=none
    run "$tenure" run Show
    assert_status 1
    assert_matches "$stderr" "compiled for Java 55, .* Tenure runs on Java 17, 21 or 25"
}

test_compact_source_file_is_recorded_stepped_and_dumped() {
    echo 'int base = 40; void main() { System.gc(); System.out.println(base + 2); }' >Compact.java
    TMPDIR=$PWD succeeds "$tenure" record -o run.trace "${preview[@]}" Compact.java
    assert_stdout 42
    rm -r "tenure-$UID" Compact.java
    succeeds strace -f -o calls -e trace=open,openat "$tenure" replay run.trace
    assert_stdout 42
    assert_lacks calls lib/modules
    succeeds "$tenure" replay run.trace --stop-at method:Compact.main --step 2 --heap-dump heap.hprof
    cat "$stdout" "$stderr" >shown
    assert_contains shown Compact.main
    assert_contains heap.hprof 'JAVA PROFILE'
}

test_source_file_uses_its_tree_where_java_does() {
    mkdir -p src/app src/lib
    echo 'package lib; public class Names { public static String first = "one"; }' >src/lib/Names.java
    echo two >src/lib/second.txt
    echo 'package app; class Before {} class Main { void main() throws Exception {
        System.out.print(lib.Names.first + new String(getClass().getResourceAsStream("/lib/second.txt").readAllBytes()));
    } }' >src/app/Main.java
    TMPDIR=$PWD run "$tenure" run "${preview[@]}" src/app/Main.java
    if ((release == 21)); then assert_contains "$stderr" 'package lib does not exist'; else assert_stdout onetwo; fi
}

test_finalization_can_be_disabled() {
    echo 'class Last { protected void finalize() { System.out.println("finalized"); }
        public static void main(String[] a) throws Exception { new Last(); System.gc(); Thread.sleep(200); } }' >Last.java
    "$jdk/bin/javac" -nowarn Last.java 2>/dev/null
    succeeds "$tenure" run --finalization=enabled Last
    assert_stdout finalized
    succeeds "$tenure" run --finalization=disabled Last
    assert_stdout ''
    run "$tenure" run --jdk "$oldest" --finalization=disabled Last
    assert_contains "$stderr" 'Java 17 has no such option'
}

test_options_of_25_reach_the_class_library() {
    run "$tenure" run --illegal-native-access=deny --sun-misc-unsafe-memory-access=deny -cp "$classes" Show \
        sun.misc.unsafe.memory.access?
    if ((release == 21)); then assert_contains "$stderr" 'Java 21 has no such option'; else assert_stdout deny; fi
}

test_stand_in_records_on_the_jdk_that_java_would_be() {
    TENURE_OPTIONS='-o run.trace' succeeds "$build/launcher/bin/java" -cp "$classes" Show java.specification.version?
    JAVA_HOME=$oldest succeeds "$tenure" replay run.trace
    assert_stdout "$release"
}

run_tests
