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

run_tests
