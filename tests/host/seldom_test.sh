#!/usr/bin/env bash
# Host calls whose answers depend on the machine, so HotSpot gives the expected output on the spot.
# shellcheck source=tests/host/lib.sh
source "$(dirname "$0")/lib.sh"
seldom=(--add-exports java.base/jdk.internal.misc=ALL-UNNAMED -cp "$(classes_of tests/host/programs)" Seldom)

expect() {
    succeeds "${hotspot[@]}" "${seldom[@]}" "$1"
    [[ -s $stdout ]] || fail "HotSpot prints nothing"
    cp "$stdout" expected
}

# like_hotspot WHAT [OPTION...]
like_hotspot() {
    expect "$1"
    succeeds "$tenure" record -o run.trace "${@:2}" "${seldom[@]}" "$1"
    assert_same expected "$stdout"
    rm file
    succeeds "$tenure" replay run.trace
    assert_same expected "$stdout"
}

test_extended_attributes() { like_hotspot attributes; }
test_stores_of_each_width_into_a_mapping() { like_hotspot widths; }
test_a_file_time_that_the_program_set_is_not_shifted() { like_hotspot time --start-time 2001-01-01; }
test_user_and_group() { like_hotspot identity; }
test_a_time_zone_that_has_only_an_offset() { TZ=XYZ+03:30 like_hotspot zone; }

test_a_mapping_keeps_its_contents_when_its_copy_is_dropped() {
    expect large
    succeeds "$tenure" run "${seldom[@]}" large
    assert_same expected "$stdout"
}

run_tests
