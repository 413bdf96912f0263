#!/usr/bin/env bash
# Every later version must read the traces in formats/, and find in them what the version that made them found.
# Each is a stripped recording of formats/Specimen.java with -Xmn1m -XX:MaxTenuringThreshold=1. Never make one again.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../../support/lib.sh"
formats=$root/tests/analyzer/trace/formats

# Each line of format-N.answers is the checksum of a query's rows, then the query.
test_each_kept_trace_gives_the_same_answers() {
    local kept expected sql
    for kept in "$formats"/*.trace.gz; do
        gzip -dc "$kept" >run.trace
        while read -r expected sql; do
            assert_equal "$(query run.trace "$sql" | cksum | cut -d ' ' -f 1) $sql" "$expected $sql"
        done <"${kept%.trace.gz}.answers"
        assert_query run.trace "SELECT count(*), sum(fate = 'live') FROM objects WHERE class = 'Specimen'" 100000,1000
        succeeds "$analyze" summary run.trace
    done
}

test_format_1_takes_the_later_options_or_says_what_it_lacks() {
    gzip -dc "$formats/format-1.trace.gz" >run.trace
    succeeds "$analyze" sites run.trace --mine Specimen --under Specimen.main --from gc:1 --top 1
    assert_contains "$stdout" Specimen.main
    succeeds "$analyze" sizing run.trace --flags '-Xmn1m -XX:MaxTenuringThreshold=1' --format csv
    assert_contains "$stdout" ",$(query run.trace "SELECT count(*) FROM gcs WHERE kind = 'minor'"),"
    run "$analyze" sites run.trace --from method:Specimen.main
    assert_status 2
    assert_contains "$stderr" 'tenure replay OLD -o NEW'
}

run_tests
