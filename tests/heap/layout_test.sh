#!/usr/bin/env bash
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
    done
}

test_contended_and_injected_fields_are_laid_out_as_by_hotspot() {
    like_hotspot Offsets java.lang.{String,Thread,Class,ref.SoftReference} \
        java.util.concurrent.{ConcurrentHashMap\$CounterCell,ForkJoinPool,ForkJoinPool\$WorkQueue,Exchanger\$Node}
}

test_without_compact_fields_nothing_goes_into_a_superclass() {
    on_tenure Offsets Parent Child
    assert_stdout $'Parent a@16 b@12\nChild c@24 d@14 e@28 f@13'
    on_tenure -XX:-CompactFields Offsets Child
    assert_stdout 'Child c@24 d@28 e@32 f@30'
}

run_tests
