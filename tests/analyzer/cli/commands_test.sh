#!/usr/bin/env bash
# The command line, the SQL shell and bad input, on a made-up trace that needs no VM.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../../support/lib.sh"
sample=$build/tests/recorder/sample_tool
trace=$scratch/sample.trace
"$sample" record "$trace" 60000

# refuses TEXT ARGUMENT...: exits 2, with one line on stderr that holds the text
refuses() {
    run "$analyze" "${@:2}"
    assert_status 2
    assert_contains "$stderr" "$1"
    assert_equal "$(wc -l <"$stderr")" 1
    assert_stdout ''
}

test_bad_input_gets_one_line_and_status_2() {
    echo 'not a trace' >notes.txt
    refuses 'no command given'
    refuses "unknown command 'sights'" sights "$trace"
    refuses 'try: tenure-analyze summary run.trace' run.trace
    refuses 'unknown option --tip' sites "$trace" --tip 3
    refuses '--top needs a value' sites "$trace" --top
    refuses "not '-3'" sites "$trace" --top -3
    refuses 'ends before it begins' sites "$trace" --ticks 9..3
    refuses 'use table, csv or json' sites "$trace" --format xml
    refuses "cannot sort by 'age'" sites "$trace" --sort age
    refuses 'it has findings, run, holders, sites, classes' summary "$trace" --section nope
    refuses 'gc does not take --output' gc "$trace" -o x
    refuses 'an argument is missing' object "$trace"
    refuses 'this trace has 1 to 60000' object "$trace" 60001
    refuses "loaded no class 'Missing'" layout "$trace" Missing
    refuses '--output is missing' report "$trace"
    refuses "unknown plot 'pie'" plot "$trace" pie
    refuses '.svg, .png, .pdf or .gp' plot "$trace" -o plot.bmp
    refuses 'cannot write missing/plot.svg' plot "$trace" -o missing/plot.svg
    refuses 'missing.trace' summary missing.trace
    refuses 'notes.txt' diff "$trace" notes.txt
    refuses "cannot gate on 'peak'" diff "$trace" "$trace" --fail-over 1 --gate bytes,peak
    refuses 'add --fail-over' diff "$trace" "$trace" --gate bytes
    refuses 'check the SQL at: FORM' sql "$trace" 'SELECT * FORM objects'
    refuses "'.tables' lists tables" sql "$trace" 'SELECT * FROM object'
    refuses 'read-only' sql "$trace" 'DELETE FROM threads'
    assert_equal "$(ls)" notes.txt
}

test_a_missing_gnuplot_is_named_and_leaves_no_file() {
    run env PATH=/nowhere "$analyze" plot "$trace" -o plot.svg
    assert_status 2
    assert_contains "$stderr" 'plots need gnuplot'
    assert_equal "$(ls)" ''
    succeeds env PATH=/nowhere "$analyze" plot "$trace" -o plot.gp
}

test_no_command_overwrites_a_trace_unasked() {
    cp "$trace" other.trace
    refuses --force report "$trace" -o other.trace
    refuses --force export "$trace" --format sqlite -o other.trace
    refuses --force strip "$trace" -o other.trace
    refuses 'the trace being read' export other.trace --format folded -o ./other.trace --force
    assert_same "$trace" other.trace
    succeeds "$analyze" export "$trace" --format folded -o other.trace --force
    assert_contains other.trace 'Sample.main:11;Even'
}

test_an_interrupted_command_leaves_no_file() {
    mkdir bin out
    # shellcheck disable=SC2016 # it expands in the stand-in
    printf '#!/bin/sh\nkill -TERM $PPID\n' >bin/gnuplot
    chmod +x bin/gnuplot
    run env PATH="$PWD/bin" "$analyze" plot "$trace" -o out/plot.svg
    assert_status 143
    assert_equal "$(ls out)" ''
}

test_a_full_disk_is_an_error_and_a_closed_pipe_is_not() {
    "$analyze" sql "$trace" 'SELECT * FROM objects' >/dev/full 2>"$stderr" || status=$?
    assert_status 2
    assert_contains "$stderr" 'No space left'
    "$analyze" sql "$trace" 'SELECT * FROM objects' 2>"$stderr" | head -n 1 >first
    assert_equal "$(<"$stderr")" ''
}

# The limit on a file's size stands in for a full disk. Each is tried just short of the size that the file needs.
test_a_file_that_does_not_fit_leaves_the_old_one() {
    local command file size
    for command in plot:a.{png,pdf,svg,gp} report:a.html strip:a.trace 'export --format '{sqlite:a.db,csv:a.csv,folded:a.txt}; do
        file=${command#*:}
        read -ra command <<<"${command%:*}"
        succeeds "$analyze" "${command[@]}" "$trace" -o "$file"
        size=$(stat -c %s "$file")
        echo old >"$file"
        run prlimit --fsize=$((size - 1)) "$analyze" "${command[@]}" "$trace" -o "$file" --force
        assert_status 2
        assert_equal "$(ls) $(<"$file")" "$file old"
        rm "$file"
    done
    ln -s /dev/full full.png
    refuses 'No space left' plot "$trace" -o full.png
}

test_a_log_without_its_index_opens_in_a_read_only_folder() {
    mkdir kept
    HANG=1 "$sample" record live.trace 1234 &
    trap 'kill -9 $!; chmod u+w kept' EXIT
    until [[ $(query live.trace 'SELECT count(*) FROM objects' 2>/dev/null) == 1234 ]]; do sleep 0.1; done
    kill -STOP $!
    cp live.trace live.trace-wal kept
    chmod a-w kept
    local confined=()
    ((EUID != 0)) || confined=(setpriv --bounding-set -dac_override)
    succeeds "${confined[@]}" "$analyze" sql kept/live.trace --format csv 'SELECT count(*) n FROM objects'
    assert_stdout $'n\n1234'
    assert_equal "$(cd kept && echo *)" 'live.trace live.trace-wal'
}

test_sql_writes_exact_values_in_each_format() {
    local sql="SELECT 9007199254740993 n, 0.1 x, 2.0 y, NULL z, 'a,\"b\"' t"
    succeeds "$analyze" sql --format csv "$trace" "$sql"
    assert_stdout $'n,x,y,z,t\n9007199254740993,0.1,2.0,,"a,""b"""'
    succeeds "$analyze" sql "$trace" "$sql" --format=json
    assert_stdout $'[\n  {"n": 9007199254740993, "x": 0.1, "y": 2.0, "z": null, "t": "a,\\"b\\""}\n]'
    succeeds "$analyze" sql "$trace" "$sql"
    assert_stdout $'               n    x    y  z  t\n9007199254740993  0.1  2.0     a,"b"'
    succeeds "$analyze" sql --format csv "$trace" $'-- nothing\nSELECT id FROM objects WHERE id = 0'
    assert_stdout id
}

test_sql_reads_a_script_from_stdin() {
    printf '\xef\xbb\xbf-- saved on Windows\r\n.format csv\r\nCREATE TEMP TABLE t AS\r\n SELECT 7 n;\r\nSELECT n FROM t' >script.sql
    succeeds "$analyze" sql "$trace" <script.sql
    assert_stdout $'n\n7'
    succeeds "$analyze" sql "$trace" '.columns threads' --format csv
    assert_stdout $'name,type\nid,INTEGER\nname,TEXT'
    succeeds "$analyze" sql "$trace" .tables
    assert_matches "$stdout" '^objects +events +id, class, size'
    assert_lacks "$stdout" chunk_data
}

test_the_shell_survives_an_error_and_keeps_its_history() {
    printf 'SELECT nope;\nSELECT 6 * 7\n AS answer;\n.quit\n' >typed
    HOME=$PWD succeeds script -qec "$(printf '%q ' "$analyze" sql "$trace")" /dev/null <typed
    assert_contains "$stdout" 'no such column: nope'
    assert_contains "$stdout" 42
    assert_contains .tenure_history answer
}

test_colour_needs_a_terminal_and_no_no_color() {
    local command
    command=$(printf '%q ' "$analyze" sites "$trace")
    TERM=xterm NO_COLOR='' succeeds script -qec "$command" /dev/null
    assert_contains "$stdout" $'\033[1m'
    TERM=xterm NO_COLOR=1 succeeds script -qec "$command" /dev/null
    assert_lacks "$stdout" $'\033'
}

test_reports_on_a_running_recording_say_so() {
    local report
    HANG=1 "$sample" record live.trace 50000 &
    trap 'kill -9 $!' EXIT
    for ((tries = 0; tries < 300; tries++)); do
        [[ $(query live.trace 'SELECT count(*) FROM objects' 2>/dev/null) == 50000 ]] && break
        sleep 0.1
    done
    for report in summary sites lifetimes escape promotions leaks gc locks; do
        succeeds "$analyze" $report live.trace
        assert_contains "$stdout" 'live.trace is incomplete'
    done
    succeeds "$analyze" report live.trace -o report.html
    assert_contains report.html 'live.trace is incomplete'
    refuses 'still being recorded' export "$trace" --format folded -o live.trace --force
    refuses 'cannot judge it' diff "$trace" live.trace --fail-over 1
}

run_tests
