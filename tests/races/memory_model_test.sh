#!/usr/bin/env bash
# What `tenure races` takes for a race, and what for order.
# java: 17 21 25
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
programs=$root/tests/races/programs
classes=$(classes_of "$programs")

# search ARGUMENT...: records that run, and leaves the variables that race in the file `found`
search() {
    succeeds "$tenure" record --force --light -o run.trace --clock virtual -cp "$classes" "$@"
    run "$tenure" races --format csv run.trace
    tail -n +2 "$stdout" | cut -d, -f1 | sort -u >found
    assert_status "$([[ -s found ]] && echo 1 || echo 0)"
}

# assert_finds CLASS OPTION...: the races are exactly those that its source names
assert_finds() {
    search "${@:2}" "$1"
    header race "$programs/$1.java" | sort >wanted
    assert_same wanted found
}

test_what_the_model_orders_is_no_race() { assert_finds Ordered -Xmn1m; }

test_that_holds_where_the_schedule_switches_at_accesses() { assert_finds Ordered --schedule random --seed 1; }

test_nothing_else_hides_a_race() { assert_finds Racy -Xmn2m; }

test_replaced_and_optimised_code_is_watched() {
    ((release != 17)) || assert_finds Racy -XX:+RetranslateOften -XX:+DoEscapeAnalysis -XX:-UseCompressedOops
}

test_c_can_race_and_its_locks_order() { assert_finds ThroughC -Djava.library.path="$classes"; }

test_virtual_threads_are_threads() { ((release == 17)) || assert_finds Virtuals; }

test_shared_objects_of_the_library_race() {
    search Racy library
    for variable in $(header library "$programs/Racy.java"); do assert_contains found "$variable"; done
}

run_tests
