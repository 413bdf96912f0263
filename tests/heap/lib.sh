# shellcheck shell=bash
# What the heap's shell tests share.
# shellcheck source=tests/support/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/lib.sh"
classes=$(classes_of tests/heap/programs)
# With the memory that Tenure shows on any host, and without the objects that HotSpot maps from its class archive.
hotspot+=(-XX:MaxRAM=16g -Xshare:off)

# on_tenure ARGUMENT...: runs one of the programs, which must succeed
on_tenure() { succeeds "$tenure" run -cp "$classes" "$@"; }

# like_hotspot ARGUMENT...: as on_tenure, and it must print what HotSpot does
like_hotspot() {
    echo "$*"
    succeeds "${hotspot[@]}" -Xlog:disable -cp "$classes" "$@"
    cp "$stdout" expected
    on_tenure "$@"
    assert_same expected "$stdout"
}
