#!/usr/bin/env bash
# Runs with many threads or many call stacks, which reports merge or take in parts.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

# sums REPORT COLUMNS [OPTION]...: those sums of the report's CSV
sums() {
    "$analyze" "$1" run.trace --format csv "${@:3}" >report.csv 2>/dev/null
    sqlite3 -csv :memory: '.import --csv report.csv report' "SELECT $2 FROM report"
}

test_merged_threads_give_the_sums_of_their_own_totals() {
    succeeds "$tenure" record -o run.trace -Xmx16m -cp "$(classes_of "$root/tests/tracking/programs")" ShortThreads 1500
    local threads range filter
    for threads in '*' 'worker-0' 'worker-1*'; do
        for range in '' ..999999999999; do
            filter=(--thread "$threads" ${range:+--ticks "$range"})
            assert_equal "$(sums lifetimes 'sum(objects), sum(bytes), sum(dead), max(max_lifetime + 0)' "${filter[@]}")" \
                "$(query run.trace "SELECT sum(objects), sum(bytes), sum(dead), max(lifetime_max) FROM allocations
                                    WHERE thread GLOB '$threads'")"
            assert_equal "$(sums locks 'sum(enters)' "${filter[@]}")" \
                "$(query run.trace "SELECT sum(events) FROM locks WHERE event = 'enter' AND thread GLOB '$threads'")"
        done
    done
    assert_equal "$(sums object thread "$(query run.trace "SELECT max(id) FROM objects WHERE class GLOB '*Kept'")")" worker-1000
}

test_a_flame_graph_adds_up_stacks_from_all_of_the_run() {
    succeeds "$tenure" record -o run.trace -cp "$(classes_of "$root/tests/analyzer/programs")" Branches
    assert_query run.trace 'SELECT count(*) > 1500000 FROM frames' 1
    "$analyze" report run.trace -o report.html
    assert_equal "$(box_in report.html 2 Branches.left)" $((4 * 3 * 65536 * 32))
    assert_equal "$(box_in report.html 2 Branches.rare)" $((4 * 8016))
    assert_equal "$("$analyze" export run.trace --format folded -o - | awk '{ sum += $NF } END { print sum }')" \
        "$(query run.trace "SELECT value FROM meta WHERE key = 'bytes'")"
}

run_tests
