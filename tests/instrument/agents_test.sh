#!/usr/bin/env bash
# java: 17 21 25
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$(classes_of tests/instrument/programs)

# make_jar FILE CLASS ATTRIBUTE...
make_jar() {
    printf '%s\r\n' "${@:3}" >manifest
    "$jdk/bin/jar" -J-XX:TieredStopAtLevel=1 cfm "$1" manifest -C "$classes" "$2.class"
}

# records_and_replays EXPECTED ARGUMENT...: the replay has none of the folder's files
records_and_replays() {
    succeeds "$tenure" record -o "$scratch/run.trace" --force "${@:2}"
    assert_stdout "$1"
    cp "$stderr" "$scratch/recorded"
    mkdir empty
    (cd empty && succeeds "$tenure" replay "$scratch/run.trace")
    assert_stdout "$1"
    rmdir empty
}

test_agents_start_in_order_with_their_boot_class_path() {
    mkdir -p 'agent ä/more classes'
    cp "$classes/InFolder.class" 'agent ä/more classes'
    make_jar 'agent ä/boot.jar' InJar
    make_jar 'agent ä/agent.jar' Greeter 'Premain-Class: Greeter ' 'Boot-Class-Path: absent.jar boot.jar more%20classes/' \
        'Launcher-Agent-Class: Greeter' 'Main-Class: Greeter'
    JAVA_TOOL_OPTIONS="'-javaagent:agent ä/agent.jar'" records_and_replays 'premain(null) on main
premain(a=b) on main
agentmain() on main
main
InJar of null, resource true
InFolder of null, resource true' '-javaagent:agent ä/agent.jar=a=b' -jar 'agent ä/agent.jar' InJar InFolder
}

test_an_agent_that_cannot_start_ends_the_run_with_the_reason() {
    make_jar agent.jar Greeter 'Premain-Class: Greeter'
    make_jar plain.jar Greeter
    echo text >text.jar
    local case
    for case in "absent.jar:cannot read the agent's jar absent.jar" "text.jar:cannot read the agent's jar text.jar" \
        'plain.jar:its manifest has no Premain-Class' 'agent.jar=fail:asked to fail'; do
        run "$tenure" run "-javaagent:${case%%:*}" -cp "$classes" Greeter
        assert_status 1
        assert_contains "$stderr" "${case#*:}"
        assert_stdout ''
    done
}

attached='agentmain(a=b) on Attach Listener
teal
Target
loaded
com.sun.tools.attach.AgentLoadException: Agent JAR not found or no Agent-Class attribute
com.sun.tools.attach.AgentInitializationException: Agent JAR loaded but agent failed to initialize'

test_hotspot_attaches_and_the_replay_needs_nobody() {
    make_jar agent.jar Greeter 'Agent-Class: Greeter'
    records_and_replays "$attached" -Dcolour=teal -cp "$classes" Target end "$jdk/bin/java" -XX:TieredStopAtLevel=1
    assert_contains "$scratch/recorded" 'asked to fail'
    ((release == 17)) || assert_contains "$scratch/recorded" 'loaded dynamically'
    [[ ! -e /tmp/.java_pid$(<pid) ]] || fail 'the socket is left behind'
}

test_the_stand_in_attaches_and_bad_requests_are_answered() {
    make_jar agent.jar Greeter 'Agent-Class: Greeter'
    records_and_replays "$attached
rw-------
[101 ]
[]
[-1 a native agent needs JVMTI, which Tenure does not have]
[-1 Tenure only loads Java agents and lists properties; ask a replay for the rest ]" \
        -Xrs -XX:+EnableDynamicAgentLoading -Dcolour=teal -cp "$classes" Target garble "$build/launcher/bin/java"
    assert_lacks "$scratch/recorded" 'loaded dynamically'
}

test_the_listener_hides_no_hang_and_may_refuse_agents() {
    make_jar agent.jar Greeter 'Agent-Class: Greeter'
    run "$tenure" run -XX:-EnableDynamicAgentLoading -Djdk.attach.allowAttachSelf -cp "$classes" Target hang
    assert_status 71
    assert_contains "$stdout" 'Dynamic agent loading is not enabled'
    assert_lacks "$stdout" agentmain
}

run_tests
