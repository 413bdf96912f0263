#!/usr/bin/env bash
# java: 17 21 25
# shellcheck source=tests/heap/lib.sh
source "$(dirname "$0")/lib.sh"
churn=(-Xmx20m -Xmn10m Churn)

# The lines of a log, with each number and the padding around it reduced to N.
shape_of() { grep -av -e gc,init -e 'gc,metaspace *] [^G]' "$1" | sed -E 's/ +]/]/g; s/ *(0x[0-9a-f]+|[0-9]+)/N/g'; }

# logs_like_hotspot ARGUMENT...
logs_like_hotspot() {
    succeeds "${hotspot[@]}" '-Xlog:gc*,gc+age=trace:file=hotspot.log' -cp "$classes" "$@"
    on_tenure '-Xlog:gc*,gc+age=trace' "$@"
    assert_same <(shape_of hotspot.log) <(shape_of "$stdout")
}

test_lines_have_hotspots_shape_and_order() { logs_like_hotspot "${churn[@]}"; }

test_a_failed_promotion_is_logged() {
    logs_like_hotspot -Xmx20m -Xmn10m Unforeseen
    assert_contains "$stdout" 'GC(0) Promotion failed'
}

# Only what each collection leaves: how full eden was before depends on how much the JDK allocates as it starts.
sizes_left() { sed -E 's/[0-9]+M->//; s/ [0-9.]+ms$//' "$stdout"; }

test_sizes_are_hotspots() {
    local expected
    succeeds "${hotspot[@]}" -Xlog:gc::none -cp "$classes" "${churn[@]}"
    expected=$(sizes_left)
    on_tenure -Xlog:gc::none "${churn[@]}"
    assert_equal "$(sizes_left)" "$expected"
}

test_older_flags_give_the_same_logs() {
    on_tenure -verbose:gc "${churn[@]}"
    assert_matches "$stdout" '^\[0\.[0-9]{3}s\]\[info\]\[gc\] GC\(0\) Pause Young \(Allocation Failure\) [78]M->0M\(19M\) [0-9.]+ms$'
    on_tenure -XX:+PrintGCDetails "${churn[@]}"
    assert_contains "$stdout" 'GC(0) DefNew: '
    on_tenure -XX:+PrintTenuringDistribution "${churn[@]}"
    assert_contains "$stdout" 'GC(0) - age   1:'
}

test_loaded_classes_are_logged_with_their_source() {
    on_tenure -verbose:class Churn
    assert_contains "$stdout" "[info][class,load] java.lang.Object source: jrt:/java.base"
    assert_contains "$stdout" "[info][class,load] Churn source: file:$classes/"
}

test_the_other_decorations() {
    on_tenure --start-time 2001-09-09T01:46:40Z -Xlog:gc::timemillis,uptimemillis,timenanos,uptimenanos,hostname "${churn[@]}"
    assert_matches "$stdout" '^\[1000000000[0-9]{3}ms\]\[[0-9]+ms\]\[[0-9]+ns\]\[[0-9]+ns\]\[localhost\] GC\(0\)'
}

test_a_program_turns_logs_on_and_off() {
    on_tenure Watched verbose
    assert_matches "$stdout" '\[info\]\[class,unload\] unloading class Watched.Spare/0x'
    assert_equal "$(grep -c 'Pause Full' "$stdout")" 1
}

test_a_log_repeats_in_a_replay() {
    succeeds "$tenure" record -o run.trace '-Xlog:gc*::time,uptime,pid,tid,tags' -cp "$classes" "${churn[@]}"
    cp "$stdout" recorded
    succeeds "$tenure" replay run.trace
    assert_same recorded "$stdout"
}

test_a_log_file_replaces_nothing() {
    echo earlier >gc.log
    on_tenure -Xlog:gc:file=gc.log "${churn[@]}"
    assert_stdout ""
    assert_equal "$(<gc.log)" earlier
    assert_contains gc.log.0 'Pause Full (System.gc())'
    assert_contains "$stderr" gc.log.0
}

test_a_log_file_that_cannot_be_made_is_refused() {
    run "$tenure" run -Xlog:gc:file=missing/gc.log -cp "$classes" Churn
    assert_status 1
    assert_contains "$stderr" missing/gc.log
}

run_tests
