#!/usr/bin/env bash
# What `layout` says that compact headers would save, against a recording with them.
# java: 25
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$(classes_of tests/heap/programs)
cd "$scratch" || exit
"$jdk/bin/java" -cp "$classes" RandomClasses 1 >Classes.java
"$jdk/bin/javac" -J-XX:TieredStopAtLevel=1 Classes.java
for sign in - +; do
    succeeds "$tenure" record -o "run$sign.trace" --seed 1 "-XX:${sign}UseCompactObjectHeaders" -cp "$classes:." Instances \
        C{0..299} java.util.concurrent.{ForkJoinPool,ConcurrentHashMap\$CounterCell,ForkJoinPool\$WorkQueue}
done
plain=$scratch/run-.trace compact=$scratch/run+.trace

# savings COLUMNS TRACE [OPTION...]
savings() {
    "$analyze" layout "${@:2}" --format csv >report.csv 2>notices
    sqlite3 :memory: '.import --csv report.csv report' "SELECT $1 FROM report ORDER BY 1, 2"
}

test_each_class_saves_what_it_does_in_a_real_run() {
    savings 'class, bytes - compact_saving, compact_size' "$plain" >predicted
    savings 'class, bytes + 0, instance_size' "$compact" >real
    assert_contains predicted 'java.lang.Object|'
    assert_same real predicted
}

test_a_run_with_compact_headers_saves_no_more() {
    assert_equal "$(savings 'min(compact_saving), max(compact_saving)' "$compact")" '0|0'
    assert_contains notices 'compact headers already'
}

test_one_class() {
    assert_equal "$(savings 'instance_size, compact_size, compact_saving / objects' "$plain" java.lang.Object --section class)" '16|8|8'
    assert_equal "$(savings 'offset + 0, size' "$compact" 'int[]' | xargs)" '0|8 8|4 12|4'
}

test_filters_apply_to_arrays() {
    assert_equal "$(savings 'objects, compact_saving' "$plain" --class 'char[]' --method Instances.main --under Instances.main)" '20|80'
}

test_sizing_refuses_other_headers() {
    run "$analyze" sizing "$plain" --flags '-Xmx64m -XX:+UseCompactObjectHeaders'
    assert_contains "$stderr" 'objects keep the headers that they were recorded with'
    succeeds "$analyze" sizing "$compact" --flags '-Xmx64m -XX:+UseCompactObjectHeaders'
}

run_tests
