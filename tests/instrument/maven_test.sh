#!/usr/bin/env bash
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

# probes_of FILE: JaCoCo's data, past the 25 bytes that hold the session's name and times
probes_of() { tail -c +26 "$1" | od -An -tx1; }

test_inline_mocks_and_coverage_record_through_the_stand_in() {
    cp -r "$root/tests/instrument/maven" project
    cp -rs /usr/share/maven-repo repository # Maven writes to its repository, even offline
    (cd project && "$jdk/bin/jar" xf /usr/share/java/org.jacoco.agent.jar jacocoagent.jar)
    TENURE_OPTIONS="-o $PWD/tests.trace" MAVEN_OPTS=-XX:TieredStopAtLevel=1 \
        succeeds mvn -B -o -f project "-Dmaven.repo.local=$PWD/repository" test "-Djvm=$build/launcher/bin/java"
    assert_contains "$stdout" 'Tests run: 2, Failures: 0, Errors: 0'

    local jars
    jars=$(printf ':/usr/share/java/%s.jar' junit4 mockito-core byte-buddy byte-buddy-agent objenesis)
    succeeds "$jdk/bin/java" -XX:TieredStopAtLevel=1 -Dnet.bytebuddy.experimental=true \
        '-javaagent:project/jacocoagent.jar=destfile=hotspot.exec,sessionid=s,includes=shop.*' \
        -cp "project/target/classes:project/target/test-classes$jars" org.junit.runner.JUnitCore shop.TillTest
    assert_contains project/target/jacoco.exec shop/Prices
    assert_equal "$(probes_of project/target/jacoco.exec)" "$(probes_of hotspot.exec)"

    rm -r project repository
    assert_query tests.trace "SELECT line, count(*) FROM objects o JOIN sites s ON s.id = site_id
        WHERE o.class = 'shop.Till\$Receipt'" 11,2
    succeeds "$tenure" replay tests.trace
    assert_contains "$stdout" addsMockedPrices
}

run_tests
