# shellcheck shell=bash
# The library of the shell tests. A test file sources it, defines test_* functions, and ends with run_tests.
# shellcheck source=tests/support/paths.sh
source "$(dirname "${BASH_SOURCE[0]}")/paths.sh"

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
stdout=$scratch/stdout stderr=$scratch/stderr status=0

# fail MESSAGE: ends the current test
fail() {
    echo "$*" >&2
    [[ -s $stdout ]] && tail -n 10 "$stdout" | sed 's/^/stdout: /' >&2
    [[ -s $stderr ]] && head -n 20 "$stderr" | sed 's/^/stderr: /' >&2
    exit 1
}

# run COMMAND...: runs it under a time limit, into the files $stdout and $stderr and the variable $status
run() {
    status=0
    timeout -k 5 "${TEST_TIMEOUT:-180}" "$@" >"$stdout" 2>"$stderr" || status=$?
}

# succeeds COMMAND...: as run, and the status must be 0
succeeds() {
    run "$@"
    ((status == 0)) || fail "exit status $status from: $*"
}

assert_status() { ((status == $1)) || fail "exit status $status, expected $1"; }

# assert_equal ACTUAL EXPECTED
assert_equal() { [[ $1 == "$2" ]] || fail "got '$1', expected '$2'"; }

# assert_same EXPECTED_FILE ACTUAL_FILE
assert_same() { cmp -s "$1" "$2" || fail "expected (<) and actual (>) differ:"$'\n'"$(diff -a "$1" "$2" | head -n 20)"; }

assert_stdout() { assert_equal "$(<"$stdout")" "$1"; }

# assert_contains FILE TEXT
assert_contains() { grep -aqF -- "$2" "$1" || fail "no '$2' in ${1##*/}:"$'\n'"$(head -n 20 "$1")"; }

# assert_lacks FILE TEXT
assert_lacks() { ! grep -aqF -- "$2" "$1" || fail "unexpected '$2' in ${1##*/}"; }

# assert_matches FILE EXTENDED_REGEX
assert_matches() { grep -aqE -- "$2" "$1" || fail "nothing matches '$2' in ${1##*/}:"$'\n'"$(head -n 20 "$1")"; }

# query TRACE SQL: the result's rows as CSV, without the header and quotes
query() {
    "$analyze" sql --format csv "$1" "$2" </dev/null | tail -n +2 | tr -d '"\r'
    return "${PIPESTATUS[0]}"
}

# assert_query TRACE SQL EXPECTED
# box_in PAGE DEPTH METHOD: the bytes allocated under that box of an HTML report's flame graph
box_in() {
    sed -n '/^<script type=application.json/,/^<.script>/{//!p}' "$1" >"$scratch/page.json"
    sqlite3 :memory: "WITH flame(f) AS (SELECT CAST(readfile('$scratch/page.json') AS TEXT) -> '\$.runs[0].flame')
        SELECT b.value ->> 2 FROM flame, json_each(f, '\$.names') n CROSS JOIN json_each(f, '\$.boxes') b
        WHERE substr(n.value, 2) = '$3' AND b.value ->> 1 = n.key AND b.value ->> 0 = $2"
}

assert_query() {
    local rows
    rows=$(query "$1" "$2") || fail "query failed: $2"
    [[ $rows == "$3" ]] || fail "got '$rows', expected '$3' from: $2"
}

# assert_same_run TRACE TRACE: they have the same full digest. If not, it shows the first objects and
# collections that differ.
assert_same_run() {
    local digest="SELECT value FROM meta WHERE key = 'full_digest'" first
    local objects="SELECT o.id, o.class, s.method, s.bci, thread_id, fate, lifetime_bytes, collected_gc, escape_reason,
        e.method, e.bci, shared FROM objects o JOIN sites s ON s.id = site_id LEFT JOIN sites e ON e.id = escape_site_id"
    first=$(sqlite3 -readonly "$1" "$digest")
    [[ $first && $first == "$(sqlite3 -readonly "$2" "$digest")" ]] ||
        fail "$1 (<) and $2 (>) differ:"$'\n'"$(diff <(query "$1" "$objects") <(query "$2" "$objects") | head -n 20)
$(diff <(query "$1" 'SELECT * FROM gcs') <(query "$2" 'SELECT * FROM gcs') | head -n 6)"
}

# run_case NAME COMMAND...: runs the command in a subshell and an empty folder, and reports it as one test.
# Any command that fails in it fails the test.
run_case() {
    local name=$1 log=$scratch/log
    shift
    rm -f "$stdout" "$stderr"
    (
        set -eE
        trap 'echo "line $LINENO failed: $BASH_COMMAND" >&2' ERR
        cd "$(mktemp -d "$scratch/case.XXXX")"
        "$@"
    ) >"$log" 2>&1 </dev/null
    # shellcheck disable=SC2181 # a subshell that is tested directly ignores `set -e`
    if (($? == 0)); then
        echo "ok $name"
    else
        echo "not ok $name"
        sed 's/^/#   /' "$log" | cut -c 1-300
        failures=$((failures + 1))
    fi
}
failures=0

# run_tests: runs every test_* function, or those whose names contain $ONLY
run_tests() {
    local name
    for name in $(compgen -A function test_); do
        [[ $name == *"${ONLY:-}"* ]] && run_case "${name#test_}" "$name"
    done
    ((failures == 0))
}
