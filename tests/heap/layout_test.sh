#!/usr/bin/env bash
# java: 17 21 25
# shellcheck source=tests/heap/lib.sh
source "$(dirname "$0")/lib.sh"

test_random_classes_are_laid_out_as_by_hotspot() {
    local seed=${SEED:-1} oops class_pointers
    echo "seed $seed"
    "$jdk/bin/java" -cp "$classes" RandomClasses "$seed" >Classes.java
    "$jdk/bin/javac" -J-XX:TieredStopAtLevel=1 Classes.java
    classes+=:.
    for oops in + -; do
        for class_pointers in + -; do
            like_hotspot "-XX:${oops}UseCompressedOops" "-XX:${class_pointers}UseCompressedClassPointers" Offsets C{0..299}
        done
        ((release < 25)) || like_hotspot "-XX:${oops}UseCompressedOops" -XX:+UseCompactObjectHeaders Offsets C{0..299}
    done
}

test_contended_and_injected_fields_are_laid_out_as_by_hotspot() {
    local names=(java.lang.{String,Thread,Class,ref.SoftReference}
        java.util.concurrent.{ConcurrentHashMap\$CounterCell,ForkJoinPool,ForkJoinPool\$WorkQueue,Exchanger\$Node})
    ((release == 17)) || names+=(java.lang.{StackFrameInfo,invoke.ConstantCallSite})
    like_hotspot Offsets "${names[@]}"
    ((release < 25)) || like_hotspot -XX:+UseCompactObjectHeaders Offsets "${names[@]}"
}

test_headers_and_array_bases_are_hotspots() {
    like_hotspot Headers
    like_hotspot -XX:-UseCompressedClassPointers Headers
    ((release == 25)) || return 0
    like_hotspot -XX:+UseCompactObjectHeaders Headers
    like_hotspot -XX:+UseCompactObjectHeaders -XX:-UseCompressedOops Headers
}

test_a_flag_of_another_release_is_refused() {
    local flag=-XX:+UseBiasedLocking other=17
    ((release > 17)) || flag=-XX:+UseCompactObjectHeaders other=25
    run "$tenure" run "$flag" -cp "$classes" Offsets
    assert_status 1
    assert_contains "$stderr" "$flag: Java $release has no such flag; remove it, or use a JDK $other"
    on_tenure -XX:+IgnoreUnrecognizedVMOptions "$flag" -XX:AOTMode=off -XX:LockingMode=2 Offsets Parent
    assert_stdout 'Parent a@16 b@12'
}

test_without_compact_fields_nothing_goes_into_a_superclass() {
    on_tenure Offsets Parent Child
    assert_stdout $'Parent a@16 b@12\nChild c@24 d@14 e@28 f@13'
    on_tenure -XX:-CompactFields Offsets Child
    assert_stdout 'Child c@24 d@28 e@32 f@30'
}

run_tests
