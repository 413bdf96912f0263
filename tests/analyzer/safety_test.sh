#!/usr/bin/env bash
# The program's text stays text, and what it read stays out of reports.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$(classes_of tests/analyzer/programs)
trace=$scratch/hostile.trace
SECRET=swordfish succeeds "$tenure" record -o "$trace" -Dpassword=swordfish -cp "$classes" Hostile swordfish

test_no_escape_code_reaches_the_terminal() {
    local report
    for report in summary sites lifetimes escape leaks locks; do
        succeeds "$analyze" $report "$trace"
        assert_contains "$stdout" '@x\x1bc\n<img'
        assert_lacks "$stdout" $'\033'
    done
}

test_a_formula_is_quoted_in_csv() {
    "$analyze" export "$trace" --format csv -o tables
    assert_matches tables/threads.csv "^[0-9]+,\"'="
}

test_gnuplot_runs_no_name() {
    "$analyze" plot "$trace" allocation -o plot.svg
    "$analyze" plot "$trace" locks -o plot.gp
    gnuplot plot.gp >locks.svg
    [[ ! -e owned ]] || fail 'gnuplot ran a class name'
    assert_contains plot.svg '&lt;img src=x'
    assert_lacks plot.svg '<img'
}

test_html_holds_no_markup_from_a_name() {
    "$analyze" report "$trace" -o report.html
    assert_contains report.html '&#60;img src=x'
    assert_lacks report.html '<img src=x'
}

test_nothing_written_holds_arguments_properties_or_environment() {
    "$analyze" report "$trace" -o report.html
    "$analyze" summary "$trace" --format json >summary.json
    "$analyze" export "$trace" --format csv -o tables
    "$analyze" export "$trace" --format sqlite -o plain.db
    "$analyze" export "$trace" --format folded -o stacks.txt
    assert_equal "$(grep -rl swordfish . || true)" ''
}

run_tests
