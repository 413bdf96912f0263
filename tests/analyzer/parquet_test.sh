#!/usr/bin/env bash
# The Parquet export, as DuckDB reads it.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$(classes_of tests/analyzer/programs)
trace=$scratch/hostile.trace
succeeds "$tenure" record -o "$trace" -Xmn1m -cp "$classes" Hostile

test_a_missing_duckdb_is_named_with_where_to_get_it() {
    run env PATH=/nowhere "$analyze" export "$trace" --format parquet -o tables
    assert_status 2
    assert_contains "$stderr" duckdb-cli
    assert_equal "$(find tables -type f)" ''
}

test_the_reason_of_a_failing_duckdb_is_shown() {
    mkdir bin
    printf '#!/bin/sh\necho "IO Error: the disk is full" >&2\nexit 1\n' >bin/duckdb
    chmod +x bin/duckdb
    run env "PATH=$PWD/bin" "$analyze" export "$trace" --format parquet -o tables
    assert_status 2
    assert_contains "$stderr" 'duckdb failed: IO Error: the disk is full'
    assert_equal "$(find tables -type f)" ''
}

duck() { duckdb -init /dev/null -csv -noheader -c "$1" | tr -d '\r"'; }

# CI installs DuckDB; elsewhere that takes micromamba.
if [[ -n $(command -v duckdb micromamba) || -x ${XDG_CACHE_HOME:-$HOME/.cache}/tenure/duckdb/bin/duckdb ]]; then
    PATH=$("$root/scripts/install-duckdb"):$PATH

    test_every_table_is_there_whole_and_typed() {
        local table sums='count(*), sum(size), sum(lifetime_bytes), count(length), count(DISTINCT class)'
        mkdir -p "it's"/tables/objects
        cd "it's"
        touch tables/objects/part-0000{0,1,2}.parquet
        succeeds "$analyze" export "$trace" --format parquet -o "$PWD/tables"
        assert_equal "$(ls tables/objects)" part-00000.parquet
        assert_equal "$(duck "SELECT $sums FROM 'tables/objects/*.parquet'")" "$(query "$trace" "SELECT $sums FROM objects")"
        for table in sites gcs moves frames allocations stuck_threads; do
            assert_equal "$(duck "SELECT count(*) FROM 'tables/$table/*.parquet'")" "$(query "$trace" "SELECT count(*) FROM $table")"
        done
        assert_equal "$(duck "SELECT typeof(time_ms), typeof(tick), typeof(kind) FROM 'tables/gcs/*.parquet' LIMIT 1")" DOUBLE,BIGINT,VARCHAR
        assert_equal "$(duck "SELECT typeof(program), typeof(method) FROM 'tables/sites/*.parquet' LIMIT 1")" BIGINT,VARCHAR
        assert_equal "$(duck "SELECT name[:17] || name[-3:] FROM 'tables/threads/*.parquet' WHERE id = 1")" "=\`touch owned\`'@%s\\"
        succeeds duckdb -init /dev/null -c "$(awk '/^```/ { is_query = /duckdb/; next } is_query' "$root/docs/cookbook.md")"
        assert_contains "$stdout" java.
    }
else
    echo "# Parquet files are not checked: install micromamba or duckdb"
fi

run_tests
