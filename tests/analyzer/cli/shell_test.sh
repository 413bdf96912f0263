#!/usr/bin/env bash
# The SQL shell: comments, transactions and Ctrl-C.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../../support/lib.sh"
sample=$build/tests/recorder/sample_tool
trace=$scratch/sample.trace
"$sample" record "$trace" 60000

# open_shell TRACE: starts it on a terminal, which descriptor 3 types into and which is copied to the file `screen`
open_shell() {
    mkfifo keys
    HOME=$PWD timeout 120 script -qefc "exec $(printf '%q ' "$analyze" sql --format csv "$1")" /dev/null <keys >screen &
    shell=$!
    exec 3>keys
    await 'sql> '
}

# await TEXT [COUNT]: until that many lines of the screen hold the text
await() {
    for ((tries = 0; tries < 600; tries++)); do
        (($(grep -acF -- "$1" screen) >= ${2:-1})) && return
        sleep 0.1
    done
    fail "no '$1' in: $(<screen)"
}

close_shell() {
    echo .quit >&3
    wait "$shell"
}

test_ctrl_c_at_the_prompt_drops_the_statement() {
    open_shell "$trace"
    echo 'SELECT nonsense' >&3
    await '...> '
    sleep 0.2 # the prompt is printed just before the read begins
    printf '\003' >&3
    await 'sql> ' 2
    echo 'SELECT 6 * 7;' >&3
    await 42
    close_shell
    assert_lacks screen error
}

test_ctrl_c_during_a_write_keeps_the_other_tables() {
    open_shell "$trace"
    echo "CREATE TEMP TABLE mine AS SELECT 5 n; SELECT 'be' || 'gun'; CREATE TEMP TABLE endless AS \
WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) SELECT n FROM r WHERE n < 0;" >&3
    await begun
    printf '\003' >&3
    await interrupted
    echo 'SELECT n + sum(objects) FROM mine, allocations;' >&3
    await 60005
    close_shell
}

test_a_live_trace_is_seen_as_of_the_opening() {
    "$tenure" record -o live.trace -Xmn2m -cp "$(classes_of "$root/tests/tracking/programs")" Endless >/dev/null &
    local recording=$! gcs='SELECT count(*) FROM gcs' before
    # shellcheck disable=SC2064 # the id is known now
    trap "kill -9 $recording" EXIT
    until (($(query live.trace "$gcs" 2>/dev/null) + 0 > 0)); do
        kill -0 "$recording" || fail "the recording has ended"
        sleep 0.1
    done
    open_shell live.trace
    before=$(query live.trace "$gcs")
    until (($(query live.trace "$gcs") > before)); do sleep 0.1; done
    echo "SELECT 'same' || (sum(objects) = (SELECT count(*) FROM objects) AND ($gcs) <= $before) FROM site_stats;" >&3
    await same1
    close_shell
}

test_transactions_are_the_users_own() {
    succeeds "$analyze" sql "$trace" --format csv 'BEGIN; CREATE TEMP TABLE t (n); ROLLBACK;
        BEGIN; CREATE TEMP TABLE t (n); COMMIT; DROP TABLE t; SELECT sum(objects) n FROM allocations'
    assert_stdout $'n\n60000'
    run "$analyze" sql "$trace" ROLLBACK
    assert_contains "$stderr" 'no transaction is active'
    run "$analyze" sql "$trace" 'PRAGMA temp_store = MEMORY'
    assert_contains "$stderr" 'not authorized'
}

test_a_dot_command_may_follow_any_comment() {
    succeeds "$analyze" sql "$trace" $'/* one;\n.two\n*/\n.format csv\nSELECT 1 a; /* three\n*/\n/* four */ .format json
        SELECT /* five\n*/\n.5 b'
    assert_stdout $'a\n1\n[\n  {"b": 0.5}\n]'
}

run_tests
