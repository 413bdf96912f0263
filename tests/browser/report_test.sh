#!/usr/bin/env bash
# Writes a report and a diff, and has report.js use them in Chromium.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$(classes_of tests/browser/programs)

test_the_pages_can_be_explored() {
    succeeds "$tenure" record -o 'a run.trace' -Xmx64m -Xmn1m -cp "$classes" Archive 2
    succeeds "$tenure" record -o less.trace -Xmx64m -Xmn1m -cp "$classes" Archive 1
    succeeds "$analyze" report 'a run.trace' -o report.html
    succeeds "$analyze" diff less.trace 'a run.trace' -o diff.html
    NODE_PATH=$("$root/scripts/install-node-tools") PATH=$build/bin:$PATH CHROMIUM=$(command -v chromium) \
        node "$root/tests/browser/report.js" || fail 'a test in the browser failed'
}

test_a_diff_that_writes_a_page_still_gates() {
    succeeds "$tenure" record -o old.trace -cp "$classes" Archive 0
    succeeds "$tenure" record -o new.trace -cp "$classes" Archive 3
    run "$analyze" diff old.trace new.trace --fail-over 1 -o diff.html
    assert_status 1
    assert_contains diff.html 'Changes by site'
    run "$analyze" diff old.trace new.trace --format csv -o other.html
    assert_status 2
    assert_contains "$stderr" 'has no --format'
}

run_tests
