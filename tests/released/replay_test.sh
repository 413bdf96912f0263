#!/usr/bin/env bash
# The traces that releases wrote must open and replay for good. `record` made them: never make one again.
# Each holds the class files that its run loaded from OpenJDK, which are under the GPL with the Classpath exception.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
read -ra extra <<<"${EXTRA:-}"

# check_trace FILE STATUS CHECKSUM_OF_STDOUT
check_trace() {
    local line replay trace
    gzip -dc "$1" >run.trace
    for line in 'run.trace -Xcomp' 'run.trace -XX:+PlainTranslation -o new.trace' 'new.trace -XX:+RetranslateOften'; do
        read -ra replay <<<"$line"
        run "$tenure" replay "${replay[@]}" "${extra[@]}"
        assert_status "$2"
        assert_equal "$(cksum <"$stdout")" "$3"
        if (($2 == 70)); then assert_contains "$stderr" "has reached the cut"; fi
    done
    for trace in run.trace new.trace; do
        [[ $trace == new.trace || $1 != */light.trace.gz ]] || continue
        succeeds "$analyze" summary "$trace"
        assert_query "$trace" "SELECT count(*) = max(id) AND count(*) > 10000 FROM objects" 1
    done
}

for outcomes in "$root"/tests/released/*/outcomes; do
    folder=$(dirname "$outcomes")
    while read -r name expected_status checksum; do
        run_case "${folder##*/} $name" check_trace "$folder/$name.trace.gz" "$expected_status" "$checksum"
    done <"$outcomes"
done
((failures == 0))
