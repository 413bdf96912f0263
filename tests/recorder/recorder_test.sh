#!/usr/bin/env bash
# The recorder alone, on the made-up run of sample_run.h.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
sample=$build/tests/recorder/sample_tool

meta() { query "$1" "SELECT value FROM meta WHERE key = '$2'"; }

assert_consistent() {
    assert_query "$1" "SELECT count(*) = coalesce(max(id), 0), total(size) = (SELECT total(bytes) FROM site_stats),
        total(size) = (SELECT total(bytes) FROM stack_totals), total(fate = 'dead') = (SELECT total(dead) FROM allocation_totals),
        count(class) = count(*) FROM objects" 1,1,1,1,1
}

# await_commit TRACE OBJECTS [COMMAND...]: until the trace, which is being written, shows that many. COMMAND runs before
# each look.
await_commit() {
    local attempt
    for ((attempt = 0; attempt < 600; attempt++)); do
        "${@:3}"
        [[ $(query "$1" "SELECT count(*) >= $2 FROM objects" 2>/dev/null) == 1 ]] && return
        sleep 0.05
    done
    fail "$2 objects were never committed"
}

test_a_finished_trace_is_one_private_file_that_replays() {
    succeeds "$sample" record run.trace 100000
    assert_equal "$(stat -c '%n %a' ./*)" './run.trace 600'
    assert_equal "$(meta run.trace complete) $(meta run.trace exit_status)" '1 3'
    succeeds "$sample" replay run.trace 100000
    assert_equal "$(ls)" run.trace
}

test_a_repeated_input_is_stored_once() {
    succeeds "$sample" record run.trace 100000
    (($(meta run.trace input_bytes) < 2 * 4096)) || fail "100 equal blocks took $(meta run.trace input_bytes) bytes"
}

test_the_digest_follows_the_events_and_not_the_commits() {
    succeeds "$sample" record quick.trace 400000
    PRINTS=1 succeeds "$sample" record slow.trace 400000
    WRONG_OBJECT=7 succeeds "$sample" record other.trace 400000
    assert_equal "$(meta slow.trace digest)" "$(meta quick.trace digest)"
    assert_same_run slow.trace quick.trace
    [[ $(meta other.trace full_digest) != "$(meta quick.trace full_digest)" ]]
    [[ $(meta other.trace digest) != "$(meta quick.trace digest)" ]]
}

test_a_divergence_names_the_first_event_and_prints_nothing_after_it() {
    succeeds "$sample" record run.trace 10000
    PRINTS=1 WRONG_OBJECT=2345 run "$sample" replay run.trace 10000
    assert_status 70
    assert_contains "$stderr" 'run.trace: the replay diverged at tick 7035: allocation 2345 has size 800, and the recording has 16'
    assert_stdout $'1000\n2000'
}

test_a_replay_that_wants_more_input_has_diverged() {
    succeeds "$sample" record run.trace 10999
    MORE_INPUT=1 run "$sample" replay run.trace 10999
    assert_status 70
    assert_contains "$stderr" 'it asks for more input than the recording read'
}

test_a_replay_that_diverges_writes_no_trace() {
    succeeds "$sample" record run.trace 10000
    NEW_TRACE=new.trace WRONG_OBJECT=9999 run "$sample" replay run.trace 10000
    assert_status 70
    assert_equal "$(ls -A)" run.trace
    NEW_TRACE=new.trace succeeds "$sample" replay run.trace 10000
    assert_same_run run.trace new.trace
}

test_a_replay_that_ends_early_or_late_has_diverged() {
    succeeds "$sample" record run.trace 10002
    run "$sample" replay run.trace 10001
    assert_status 70
    assert_contains "$stderr" 'it ended without allocation 10002'
    run "$sample" replay run.trace 10003
    assert_status 70
    assert_contains "$stderr" 'allocation 10003 is not in the recording'
}

test_only_force_overwrites_and_a_discarded_run_gives_the_old_trace_back() {
    succeeds "$sample" record run.trace 1000
    cp run.trace before
    run "$sample" record run.trace 2000
    assert_contains "$stderr" 'already exists; use --force'
    FORCE=1 DISCARD=1 succeeds "$sample" record run.trace 2000
    assert_same before run.trace
    FORCE=1 succeeds "$sample" record run.trace 2000
    assert_equal "$(meta run.trace objects)" 2000
    mkfifo pipe
    FORCE=1 run "$sample" record pipe 10
    assert_contains "$stderr" 'not a regular file'
}

test_events_are_committed_while_the_program_is_blocked() {
    HANG=1 "$sample" record run.trace 1234 &
    trap 'kill -9 $!' EXIT
    await_commit run.trace 1234
    assert_equal "$(meta run.trace complete)" 0
}

test_a_killed_run_can_be_queried_and_replays_up_to_the_cut() {
    RANDOM=6
    for name in 1 2 3 4; do
        PRINTS=1 "$sample" record $name.trace 100000000 >$name.out &
        await_commit $name.trace 1
        sleep "0.$((RANDOM % 6))$((RANDOM % 10))"
        kill -9 $!
        wait $! 2>/dev/null || true
        assert_equal "$(meta $name.trace complete)" 0
        assert_consistent $name.trace
        PRINTS=1 run "$sample" replay $name.trace 100000000
        assert_status 70
        assert_contains "$stderr" 'the recording was cut short'
        assert_equal "$(head -n "$(wc -l <"$stdout")" $name.out)" "$(<"$stdout")"
        (($(tail -n 1 "$stdout") + 2000 >= $(meta $name.trace objects))) || fail "the replay stopped before the cut"
    done
}

test_a_killed_trace_opens_without_its_log_and_in_a_read_only_folder() {
    HANG=1 "$sample" record run.trace 1234 &
    await_commit run.trace 1234
    # A reader can hold back the copying of a commit from the log into the file, until the next commit.
    await_commit copy.trace 1234 cp run.trace copy.trace
    kill -9 $!
    wait $! 2>/dev/null || true
    mkdir moved
    cp run.trace moved
    chmod a-w moved
    assert_query moved/run.trace 'SELECT count(*) FROM objects' 1234
    assert_equal "$(ls moved)" run.trace
    chmod u+w moved
}

test_whichever_write_fails_the_run_exits_70_and_what_is_left_opens() {
    for ((write = 1; ; write++)); do
        rm -f run.trace*
        FAIL_WRITE=$write run "$sample" record run.trace 3000
        ((status == 0)) && break
        assert_status 70
        assert_matches "$stderr" 'run.trace: .*(disk is full|No space left)'
        if [[ -e run.trace ]]; then assert_consistent run.trace; fi
    done
    ((write > 20)) || fail "only $write writes were seen"
    assert_equal "$(meta run.trace complete)" 1
}

test_a_disk_that_fills_up_keeps_the_earlier_commits() {
    PRINTS=1 FAIL_WRITE=400 run "$sample" record run.trace 100000000
    assert_status 70
    assert_contains "$stderr" 'what was recorded until then is kept'
    assert_query run.trace 'SELECT count(*) > 0 FROM objects' 1
    assert_consistent run.trace
}

test_other_versions_are_told_apart_from_damage() {
    succeeds "$sample" record run.trace 1000
    cp run.trace later.trace
    sqlite3 run.trace "UPDATE meta SET value = 99 WHERE key = 'execution_version'"
    run "$sample" replay run.trace 1000
    assert_matches "$stderr" 'execution version 99, and this Tenure runs version [0-9]+'
    sqlite3 later.trace "UPDATE meta SET value = 98 WHERE key = 'format_version'; DROP TABLE gcs"
    run "$analyze" sql later.trace 'SELECT 1'
    assert_matches "$stderr" 'format version 98, and this Tenure reads version [0-9]+'
}

test_a_stripped_trace_keeps_the_events_and_no_secret() {
    succeeds "$sample" record run.trace 50000
    assert_contains run.trace swordfish
    succeeds "$analyze" strip run.trace -o public.trace
    assert_lacks public.trace swordfish
    assert_equal "$(sqlite3 public.trace 'SELECT count(*) FROM chunks WHERE stream < 2; PRAGMA freelist_count' | xargs)" '0 0'
    assert_equal "$(query public.trace 'SELECT * FROM objects' | cksum)" "$(query run.trace 'SELECT * FROM objects' | cksum)"
    run "$sample" replay public.trace 50000
    assert_contains "$stderr" 'stripped of its inputs'
}

test_the_stock_shell_reads_the_plain_tables_and_with_the_extension_the_rest() {
    succeeds "$sample" record run.trace 60000
    assert_equal "$(sqlite3 run.trace 'SELECT class, objects FROM site_stats JOIN sites ON id = site_id WHERE line = 13')" 'Rare|10'
    succeeds sqlite3 -readonly run.trace ".load $build/lib/tenure.so" "SELECT min(id) FROM objects WHERE class = 'Rare'"
    assert_stdout 50001
}

run_tests
