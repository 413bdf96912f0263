#!/usr/bin/env bash
# java: 17 25
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

test_surefire_runs_on_the_stand_in_and_leaves_a_trace_that_replays() {
    cp -r "$root/tests/cli/maven" project
    cp -rs /usr/share/maven-repo repository # Maven writes to its repository, even offline
    TENURE_OPTIONS="-o $PWD/tests.trace" MAVEN_OPTS=-XX:TieredStopAtLevel=1 \
        succeeds mvn -B -o -f project "-Dmaven.repo.local=$PWD/repository" test "-Djvm=$build/launcher/bin/java"
    assert_contains "$stdout" 'Tests run: 1, Failures: 0, Errors: 0'
    rm -r project repository
    assert_query tests.trace "SELECT count(*) FROM objects WHERE class = 'SampleTest\$Square'" 10
    succeeds "$tenure" replay tests.trace
    assert_contains "$stdout" squaresAddUp
}

run_tests
