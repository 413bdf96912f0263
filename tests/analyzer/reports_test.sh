#!/usr/bin/env bash
# The reports' figures, filters and formats, on a program that allocates known amounts.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$(classes_of tests/analyzer/programs)
trace=$scratch/shop.trace
succeeds "$tenure" record -o "$trace" -Xmx32m -Xms32m -Xmn1m -cp "$classes" Shop
reports=(summary sites lifetimes escape promotions leaks gc locks)

# pick SELECT_LIST REPORT [ARGUMENT]...: a query over the report's CSV
pick() {
    "$analyze" "$2" "$trace" "${@:3}" --format csv >report.csv 2>/dev/null
    sqlite3 -separator ' ' :memory: '.import --csv report.csv report' "SELECT $1 FROM report"
}

line_of() { grep -nF "$1" "$root/tests/analyzer/programs/Shop.java" | cut -d : -f 1; }

test_sites_name_the_line_and_count_exactly() {
    assert_equal "$(pick 'site, objects, bytes, live_at_exit' sites --class Receipt)" \
        "Shop.print:$(line_of 'new Receipt') 50000 1200000 0"
}

test_an_allocation_in_the_jdk_is_charged_to_its_caller() {
    pick 'site, via' sites --class 'Object[]' --method Shop.main >rows
    assert_contains rows "Shop.main:$(line_of 'orders.add') java.util.Arrays.copyOf"
}

test_start_up_is_folded_and_totals_still_add_up() {
    local total
    total=$(query "$trace" 'SELECT sum(size) FROM objects')
    assert_equal "$(pick "sum(bytes), sum(site LIKE '(VM start-up%'), count(*) < 100" sites)" "$total 1 1"
    assert_equal "$(pick "sum(bytes), sum(site LIKE '(VM start-up%'), count(*) > 100" sites --all)" "$total 0 1"
    assert_equal "$(pick bytes summary)" "$total"
}

test_top_sums_up_the_rest_for_people_only() {
    succeeds "$analyze" sites "$trace" --top 1
    assert_matches "$stdout" '[0-9] [KM]iB .*\([0-9]+ more\)$'
    assert_equal "$(pick 'count(*)' sites --top 1)" 1
}

test_the_rest_has_its_true_share() {
    local rest
    rest=$(pick "printf('%.1f%%', 100 - percent)" sites --all --top 1)
    succeeds "$analyze" sites "$trace" --all --top 1
    assert_matches "$stdout" " $rest .* more\)$"
}

test_filters_by_thread_method_and_ticks() {
    assert_equal "$(pick objects sites --thread 'cl*' --class Label)" 300
    assert_equal "$(pick 'count(*)' sites --thread main --class 'Shop*Label')" 0
    assert_equal "$(pick objects sites --method print --class 'Shop*')" 50000
    local range
    range=$(query "$trace" "SELECT min(birth_tick) || '..' || max(birth_tick) FROM (SELECT birth_tick FROM objects
                            WHERE class GLOB 'Shop?Receipt' LIMIT 700 OFFSET 5)")
    assert_equal "$(pick objects sites --class Receipt --ticks "$range")" 700
}

test_events_give_the_same_figures_as_the_totals() {
    local report
    for report in sites lifetimes escape promotions locks; do
        "$analyze" "$report" "$trace" --format json | tail -n +2 >totals.json
        "$analyze" "$report" "$trace" --format json --ticks ..999999999999 | tail -n +2 >events.json
        assert_same totals.json events.json
    done
    assert_equal "$(pick 'sum(collected_bytes), sum(promoted_bytes)' gc --thread '*')" \
        "$(query "$trace" "SELECT sum(collected_bytes) || ' ' || sum(promoted_bytes) FROM gcs")"
    assert_equal "$(pick 'kept_bytes, trend' leaks --class Order --ticks ..999999999999)" \
        "$(pick 'kept_bytes, trend' leaks --class Order)"
}

test_lifetimes_escapes_promotions_and_locks() {
    assert_equal "$(pick 'dead, live_at_exit, median_under' lifetimes --class Receipt)" '50000 0 1'
    assert_equal "$(pick 'global, reason, escapes_at' escape --class Receipt)" \
        "50000 returned Shop.print:$(line_of 'new Receipt')"
    assert_equal "$(pick 'promoted, by_age + overflow + full_gc, died_soon' promotions --class Order)" '1000 32000 0'
    assert_equal "$(pick "group_concat(age || ':' || bytes, ' ')" promotions --section ages)" \
        "$(query "$trace" "SELECT group_concat(age || ':' || bytes, ' ')
                           FROM (SELECT age, sum(bytes) bytes FROM gc_ages GROUP BY 1)")"
    assert_query "$trace" 'SELECT (SELECT sum(age * bytes) FROM age_totals) - sum(age * bytes) FROM gc_ages' 0
    assert_equal "$(pick 'site, enters, blocks' locks --class Order)" "Shop.label:$(line_of synchronized) 300 0"
    assert_equal "$(pick "sum(cause = 'System.gc()'), min(young_before + 0 > young_after + 0)" gc)" '1 1'
}

test_object_tells_one_life() {
    local id
    id=$(query "$trace" "SELECT min(id) FROM objects WHERE class GLOB 'Shop?Order'")
    assert_equal "$(pick 'size, fate, thread, shared' object "$id")" '32 live main 1'
    assert_equal "$(pick method object "$id" --section stack)" Shop.main
    assert_equal "$(pick 'count(*), min(thread)' object "$id" --section lock_events)" '600 clerk'
    assert_equal "$(pick to_space object "$id" --section moves | tail -n 1)" old
}

test_layout_shows_inherited_fields_and_padding() {
    assert_equal "$(pick "group_concat(offset || ':' || kind || ':' || size, ' ')" layout Order)" \
        '0:header:8 8:header:4 12:field:1 13:padding:3 16:field:8 24:field:4 28:padding:4'
    assert_equal "$(pick "group_concat(offset || ':' || kind, ' ')" layout 'byte[]')" \
        '0:header 8:header 12:header 16:element'
}

test_every_report_writes_json_and_fits_the_terminal() {
    local report
    for report in "${reports[@]}"; do
        "$analyze" "$report" "$trace" --format json >report.json
        assert_equal "$(sqlite3 :memory: "SELECT json_valid(CAST(readfile('report.json') AS TEXT))")" 1
        COLUMNS=80 succeeds "$analyze" "$report" "$trace" --all
        (($(grep -v SQL: "$stdout" | wc -L) <= 80)) || fail "$report is wider than 80 columns"
        assert_lacks "$stdout" $'\033'
    done
}

test_reports_work_when_nothing_matches_and_when_stripped() {
    local report
    "$analyze" strip "$trace" -o stripped.trace
    for report in "${reports[@]}"; do
        succeeds "$analyze" "$report" "$trace" --class Missing --ticks 5..6
        assert_contains "$stdout" 'Only what matches --class Missing --ticks 5..6'
        "$analyze" "$report" "$trace" >whole.txt
        succeeds "$analyze" "$report" stripped.trace
        assert_same whole.txt "$stdout"
    done
}

test_every_plot_in_every_format() {
    local plot
    for plot in occupancy lifetimes ages allocation locks; do
        "$analyze" plot "$trace" $plot -o plot.svg
        "$analyze" plot "$trace" $plot -o plot.gp
        gnuplot plot.gp 2>warnings >script.svg
        assert_same plot.svg script.svg
        assert_equal "$(<warnings)" ''
        succeeds "$analyze" plot "$trace" $plot
        assert_matches "$stdout" '[*#]{3}'
        succeeds "$analyze" plot "$trace" $plot --class Missing
        succeeds "$analyze" plot "$trace" $plot --ticks 5..6
    done
    "$analyze" plot "$trace" -o plot.png
    "$analyze" plot "$trace" -o plot.pdf
    assert_equal "$(head -c 4 plot.png | tail -c 3) $(head -c 4 plot.pdf)" 'PNG %PDF'
}

test_html_report_is_one_file() {
    "$analyze" report "$trace" -o report.html
    assert_equal "$(ls)" report.html
    assert_equal "$(box_in report.html 2 Shop.print)" 1200000
    ! grep -E '(src|href)="?(http|//)' report.html || fail 'the page needs the network'
}

test_exports_hold_every_object() {
    local sums='SELECT count(*), sum(size), sum(lifetime_bytes) FROM objects' expected
    expected=$(query "$trace" "$sums")
    "$analyze" export "$trace" --format sqlite -o plain.db
    assert_equal "$(sqlite3 -csv plain.db "$sums")" "$expected"
    "$analyze" export "$trace" --format csv -o tables
    assert_equal "$(sqlite3 -csv :memory: '.import --csv tables/objects.csv objects' \
        "${sums/sum(lifetime_bytes)/sum(lifetime_bytes + 0)}")" "$expected"
    "$analyze" export "$trace" --format folded -o stacks.txt
    assert_matches stacks.txt '^Shop.main:[0-9]+;Shop.print:[0-9]+;Shop.Receipt 1200000$'
    assert_equal "$(awk '{ sum += $NF } END { print sum }' stacks.txt)" "$(cut -d , -f 2 <<<"$expected")"
}

test_every_query_of_the_cookbook_gives_rows() {
    local file source
    awk '/^```sql/ { file = sprintf("%02d.sql", ++count); next } /^```/ { file = "" } file { print >file }' \
        "$root/docs/cookbook.md"
    [[ -f 15.sql ]] || fail 'the cookbook has fewer than 15 queries'
    succeeds "$tenure" replay "$trace" --snapshot run.snapshot
    for file in *.sql; do
        if grep -q heap_ "$file"; then source=run.snapshot; else source=$trace; fi
        [[ $(query "$source" "$(<"$file")") ]] || fail "no rows from: $(<"$file")"
    done
}

test_every_example_in_the_help_runs() {
    local example
    cp "$trace" run.trace
    cp "$trace" old.trace
    succeeds "$tenure" replay "$trace" --snapshot run.snapshot
    "$analyze" --help | sed -n 's/^  tenure-analyze //p' >examples
    assert_equal "$(wc -l <examples)" 19
    while read -r example; do
        eval "succeeds \"\$analyze\" $example" </dev/null
        succeeds "$analyze" "${example%% *}" --help
        assert_contains "$stdout" "$example"
    done <examples
}

run_tests
