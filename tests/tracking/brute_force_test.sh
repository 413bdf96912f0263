#!/usr/bin/env bash
# The stamps against the definition: marking the whole heap at every allocation must give each object the same lifetime.
# java: 17 25
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$(classes_of "$root/tests/tracking/programs")
headers=()
((release < 25)) || headers=(-XX:+UseCompactObjectHeaders)

# assert_exact JAVA_ARGUMENT...
assert_exact() {
    succeeds "$tenure" record -o stamped.trace --start-time 2020-01-01T00:00:00Z "${headers[@]}" -cp "$classes" "$@"
    assert_lacks "$stderr" Exception
    succeeds "$tenure" replay stamped.trace -XX:+BruteForceLifetimes -o marked.trace
    assert_same_run stamped.trace marked.trace
    assert_query marked.trace "SELECT count(DISTINCT lifetime_bytes) > 1000, sum(fate = 'live') > 1000 FROM objects" 1,1
}

test_random_programs_with_cycles_exceptions_threads_and_collections() {
    assert_exact -Xmn1m -XX:MaxTenuringThreshold=2 -XX:CollectEvery=997 RandomGraphs "${SEEDS:-12}" 400
}

run_tests
