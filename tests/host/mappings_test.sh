#!/usr/bin/env bash
# A mapped file is the real memory, which other processes share.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
mapper=(-cp "$(classes_of tests/host/programs)" Mapper)

test_two_processes_lose_none_of_each_others_updates() {
    timeout 180 "$tenure" run "${mapper[@]}" count 24 >/dev/null &
    succeeds "$tenure" record -o run.trace "${mapper[@]}" count 32
    wait $!
    assert_equal "$(od -An -v -td8 -N40 shared | xargs)" "200000 200000 2 100000 100000"
    cp "$stdout" recorded
    rm shared
    succeeds "$tenure" replay run.trace
    assert_same recorded "$stdout"
}

test_every_kind_of_write_is_in_the_file_at_once_and_survives_a_kill() {
    local written=abulk-bytesreadrezlib tries
    echo -n read >source
    head -c 8192 /dev/zero | tr '\0' . >shared
    "$tenure" record -o run.trace "${mapper[@]}" write 2>"$stderr" &
    for ((tries = 0; tries < 600; tries++)); do
        grep -q zlib shared && break
        sleep 0.1
    done
    kill -KILL $!
    wait $! || true
    assert_equal "$(head -c 24 shared)" "$written..."
}

test_an_access_past_the_end_of_a_shortened_file_throws() {
    succeeds "$tenure" record -o run.trace "${mapper[@]}" shorten
    assert_stdout $'fault\nfault\ndone'
    for translation in -XX:-PlainTranslation -XX:+PlainTranslation; do
        succeeds "$tenure" replay run.trace $translation
        assert_stdout $'fault\nfault\ndone'
    done
}

run_tests
