#!/usr/bin/env bash
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$(classes_of tests/runtime/programs)

test_appended_jar_is_searched_by_the_boot_loader() {
    "$jdk/bin/jar" cf boot.jar -C "$classes" Appended.class
    succeeds "$tenure" run -Xbootclasspath/a:boot.jar -cp "$classes" WhereIs Appended
    assert_stdout 'Appended: loader null, module null'
}

test_patch_adds_a_class_to_a_boot_module() {
    mkdir -p source/java/util/logging
    echo 'package java.util.logging; public class Added {}' >source/java/util/logging/Added.java
    "$jdk/bin/javac" --patch-module java.logging=source -d patch source/java/util/logging/Added.java
    succeeds "$tenure" run --patch-module java.logging=patch -cp "$classes" WhereIs \
        java.util.logging.Added java.util.logging.Level
    assert_stdout 'java.util.logging.Added: loader null, module java.logging
java.util.logging.Level: loader null, module java.logging'
}

test_a_jdk_class_without_a_member_that_tenure_needs_is_refused_by_name() {
    mkdir source
    echo 'package java.lang.management; public class MemoryUsage {}' >source/MemoryUsage.java
    "$jdk/bin/javac" --patch-module java.management=source -d patch source/MemoryUsage.java
    run "$tenure" run --patch-module java.management=patch -cp "$classes" WhereIs java.lang.management.MemoryUsage
    assert_status 1
    assert_contains "$stderr" 'LinkageError: Tenure needs the method java/lang/management/MemoryUsage.<init>:(JJJJ)V'
}

test_patch_of_java_base_is_refused() {
    run "$tenure" run --patch-module java.base=patch -cp "$classes" WhereIs
    assert_status 1
    assert_contains "$stderr" 'any module but java.base'
}

run_tests
