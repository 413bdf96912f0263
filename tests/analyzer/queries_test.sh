#!/usr/bin/env bash
# The analyzer's own queries run as they are in `tenure-analyze sql`.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
trace=$scratch/shop.trace
succeeds "$tenure" record -o "$trace" -Xmx32m -Xmn1m -cp "$(classes_of tests/analyzer/programs)" Shop
mapfile -t files < <(find "$root/analyzer" -name '*.sql')

# rows FILE: its result as CSV, under a header
rows() { "$analyze" sql "$trace" --format csv <"$root/analyzer/$1"; }

# Some have nothing to show for this program, or without a filter, a parameter or another trace.
test_every_file_runs_and_gives_rows() {
    local file source
    succeeds "$tenure" replay "$trace" --snapshot shop.snapshot
    ((${#files[@]} > 90)) || fail "only ${#files[@]} files"
    for file in "${files[@]}"; do
        if grep -qE 'heap_(objects|roots)' "$file"; then source=shop.snapshot; else source=$trace; fi
        run "$analyze" sql "$source" --format csv <"$file"
        ((status == 0)) || fail "$file failed"
        [[ $file =~ /findings/|/(own_holders|heap_dominated|heap_sparse|my_threads|place_removals|removable_sites|churners|context_splits|thread_ids|diff_by_site|eliminated_sites|unproven_sites|object_lock_events|holder_curve|wait_bars|my_waits|my_holds|lock_waits|lock_holders|my_resources|resource_sites|resources_by_site|my_gauges|gauges|gauge_curve).sql ]] ||
            (($(wc -l <"$stdout") > 1)) || fail "no rows from $file"
    done
}

test_a_file_gives_the_rows_of_its_report() {
    rows reports/queries/allocation_by_site.sql >from_file.csv
    succeeds "$analyze" sites "$trace" --format csv
    assert_same from_file.csv "$stdout"
}

test_a_table_from_the_events_is_the_one_from_the_totals() {
    rows analysis/tables/my_locks.sql | sort >totals.csv
    rows analysis/tables/my_locks_from_events.sql | sort >events.csv
    assert_same totals.csv events.csv
}

test_a_working_table_comes_back_after_a_rollback_and_yields_to_the_users() {
    succeeds "$analyze" sql "$trace" --format csv 'BEGIN; SELECT sum(folded) n FROM places; ROLLBACK;
        SELECT sum(folded) n FROM places; CREATE TEMP TABLE growth AS SELECT 7 n; SELECT n FROM growth'
    assert_stdout $'n\n1\nn\n1\nn\n7'
}

run_tests
