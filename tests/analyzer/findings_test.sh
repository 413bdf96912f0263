#!/usr/bin/env bash
# Each finding, on a program that has the fault and on its repaired twin.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$(classes_of tests/analyzer/programs)

# finding TRACE KIND COLUMN
finding() {
    "$analyze" summary "$1" --section findings --format csv >findings.csv
    sqlite3 :memory: '.import --csv findings.csv findings' "SELECT \"$3\" FROM findings WHERE kind = '$2' LIMIT 1"
}

# finds KIND PROGRAM [OPTION]...: the finding names the line marked as the fault, and its SQL gives rows. With an
# argument the program is repaired, and has no finding of any kind but, at most, the churn of what it now lets go.
finds() {
    local kind=$1 program=$2 line
    shift 2
    succeeds "$tenure" record -o faulty.trace "$@" -cp "$classes" "$program"
    succeeds "$tenure" record -o repaired.trace "$@" -cp "$classes" "$program" repaired
    line=$(grep -n '// the fault' "$root/tests/analyzer/programs/$program.java" | cut -d : -f 1)
    [[ $(finding faulty.trace "$kind" where) == *"($program.java:$line)"* ]] ||
        fail "no $kind at line $line in: $(<findings.csv)"
    [[ $(query faulty.trace "$(finding faulty.trace "$kind" sql)") ]] || fail "the finding's SQL gives no rows"
    [[ $(finding faulty.trace "$kind" debug) =~ ^'tenure debug faulty.trace --stop-at '(tick|gc|object):[0-9]+$ ]] ||
        fail "no debug command in: $(<findings.csv)"
    succeeds "$analyze" summary repaired.trace --section findings --format csv
    [[ $kind == churn ]] || sed -i '/^churn,/d' "$stdout"
    assert_stdout kind,title,where,evidence,advice,sql,debug
}

test_leak_with_its_holder() {
    finds leak Leak
    finding faulty.trace leak evidence >why
    assert_contains why 'mostly byte[]. They are stored at Leak.main:15.'
    assert_equal "$(finding faulty.trace leak title)" 'Possible leak: static Leak.sessions keeps growing'
    succeeds "$analyze" leaks faulty.trace --top 1
    assert_matches "$stdout" 'yes .* byte\[\] +Leak.Session.<init>'
    assert_contains "$stdout" 'static Leak.sessions'
}

test_leak_spread_over_many_threads() {
    finds leak ThreadPerRequest
    succeeds "$analyze" leaks faulty.trace --thread request-7 --top 1
    assert_matches "$stdout" "7.8 KiB .* ThreadPerRequest.serve"
    assert_contains "$stdout" "static ThreadPerRequest.log"
}

test_out_of_memory() {
    run "$tenure" record -o full.trace -Xmx8m -cp "$classes" Leak
    assert_status 1
    [[ $(finding full.trace out_of_memory where) == *Session* ]] || fail "no out_of_memory in: $(<findings.csv)"
    [[ $(finding full.trace out_of_memory evidence) == *'was held by static Leak.sessions.' ]] || fail "no holder in: $(<findings.csv)"
    "$analyze" plot full.trace -o plot.svg
    assert_contains plot.svg OutOfMemoryError
}

test_premature_promotion() { finds premature_promotion Batches -Xmx64m -Xms64m -Xmn2m; }
test_survivor_overflow() { finds survivor_overflow Batches -Xmx64m -Xms64m -Xmn2m; }
test_churn() { finds churn Churn; }
test_objects_that_never_escape() { finds never_escapes Temporaries; }
test_contended_monitor() { finds contention Contention; }
test_contended_reentrant_lock() { finds contention QueuedLock; }
test_bias_revocation_storm() { finds bias_revocation HandOver -XX:+UseBiasedLocking -XX:BiasedLockingStartupDelay=0; }
test_loaders_that_are_kept_alive() { finds leak Plugins; }
test_metaspace_growth() { finds metaspace_growth Generated; }
test_direct_memory_growth() { finds direct_growth Buffers; }

run_tests
