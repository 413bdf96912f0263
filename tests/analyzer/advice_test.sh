#!/usr/bin/env bash
# Advice must pay in production: what a compiler removes is no churn, and what is dead is not held too long.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$(classes_of tests/analyzer/programs)

findings() { "$analyze" summary run.trace --section findings --format csv "$@" >findings.csv; }

test_what_the_compiler_removes_is_listed_apart() {
    succeeds "$tenure" record -o run.trace -cp "$classes" Removals
    "$analyze" summary run.trace --section removable --format csv >removable.csv
    sqlite3 :memory: '.import --csv removable.csv r' \
        "SELECT substr(method, 9), round(sum(objects) / 50000.0) FROM r GROUP BY 1 ORDER BY 1" >sites
    assert_equal "$(xargs <sites)" "\$Pair.swapped|1.0 .find|1.0 .goneBox|1.0 .goneButForAnError|1.0 .goneIterator|1.0 \
.goneThroughInterface|1.0 .goneVarargs|1.0 .pair|1.0"
    findings --under 'gone*'
    assert_equal "$(wc -l <findings.csv)" 1
}

test_churn_is_relative_to_the_young_generation() {
    succeeds "$tenure" record -o run.trace --force -Xmx64m -Xmn2m -cp "$classes" Batches repaired
    findings
    assert_matches findings.csv '^churn,.*byte\[\].*Batches.java:10.*before another 1.0 MiB'
    succeeds "$tenure" record -o run.trace --force -Xmx64m -Xmn2m -cp "$classes" Batches
    findings
    assert_contains findings.csv premature_promotion
}

test_objects_that_were_dead_when_promoted_are_not_held_too_long() {
    succeeds "$tenure" record -o run.trace --force -Xmx64m -Xmn2m -cp "$classes" Nepotism
    findings
    assert_matches findings.csv '^dead_promotion,.*Nepotism.java:4'
    assert_lacks findings.csv premature_promotion
    assert_lacks findings.csv survivor_overflow
    assert_query run.trace 'SELECT sum(bytes) FROM dead_promotion_totals' "$(query run.trace 'SELECT sum(size)
        FROM objects JOIN gcs ON gcs.id = promoted_gc WHERE birth_bytes + lifetime_bytes < allocated_bytes')"
    succeeds "$tenure" record -o run.trace --force -Xmx64m -Xmn2m -cp "$classes" Nepotism repaired
    findings
    assert_lacks findings.csv promotion
}

run_tests
