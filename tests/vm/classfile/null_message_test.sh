#!/usr/bin/env bash
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../../support/lib.sh"

test_locals_without_names_are_numbered_as_by_hotspot() {
    "$jdk/bin/javac" -g:none -d . "$root/tests/java/classfile/NullMessages.java"
    "${hotspot[@]}" -cp . NullMessages >expected
    assert_contains expected '<local'
    succeeds "$tenure" run -cp . NullMessages
    assert_same expected "$stdout"
}

run_tests
