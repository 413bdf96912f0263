#!/usr/bin/env bash
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$(classes_of tests/threads/junit)
jars=/usr/share/java

assert_race_is_reported() {
    assert_status 1
    assert_contains "$stderr" 'FAILED: racy'
    assert_contains "$stderr" 'failed: the test failed'
    assert_contains "$stderr" '  shop.Counter.count'
}

test_a_junit_4_class_fails_and_replays() {
    run "$tenure" explore -cp "$classes:$jars/junit4.jar" --test shop.Counter4Test
    assert_race_is_reported
    run "$tenure" replay Counter4Test-1.trace
    assert_status 1
    assert_contains "$stderr" 'expected:<2> but was:<1>'
}

test_only_the_named_method_runs() {
    succeeds "$tenure" explore --runs 20 -cp "$classes:$jars/junit4.jar" --test 'shop.Counter4Test#safe'
    assert_contains "$stderr" 'no failure in 20 runs'
}

test_junit_5_gets_the_engine_and_launcher_beside_its_api() {
    run "$tenure" explore -cp "$classes:$jars/junit-jupiter-api.jar:$jars/junit-platform-commons.jar" --test 'shop.Counter5Test#racy'
    assert_race_is_reported
}

test_a_test_that_is_not_there_is_no_failed_run() {
    run "$tenure" explore -cp "$classes:$jars/junit4.jar" --test 'shop.Counter4Test#missing'
    assert_status 1
    assert_contains "$stderr" 'no test to run in shop.Counter4Test#missing'
    run "$tenure" explore -cp "$classes" --test shop.Counter4Test Main
    assert_status 1
    assert_contains "$stderr" 'leave out Main'
    assert_equal "$(ls -A)" ''
}

# Its class path has no launcher.
test_a_maven_project_gives_its_class_path() {
    mkdir -p 'my project'/{.mvn,src/main/java,src/test/java}
    cp -rs /usr/share/maven-repo repository # Maven writes to its repository, even offline
    rm -r repository/org/junit/platform/junit-platform-launcher
    printf '%s\n' -o "-Dmaven.repo.local=$PWD/repository" >'my project/.mvn/maven.config'
    cd 'my project'
    sed 's|>junit</groupId>|>org.junit.jupiter</groupId>|; s|>junit<|>junit-jupiter-engine<|; s|4\.x|debian|' \
        "$root/tests/cli/maven/pom.xml" >pom.xml
    cp "$root/tests/threads/junit/Counter.java" src/main/java
    cp "$root/tests/threads/junit/Counter5Test.java" src/test/java
    MAVEN_OPTS=-XX:TieredStopAtLevel=1 run "$tenure" explore --test shop.Counter5Test
    assert_race_is_reported
}

run_tests
