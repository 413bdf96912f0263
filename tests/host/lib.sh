# shellcheck shell=bash
# What the tests of this folder have in common.
# shellcheck source=tests/support/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/lib.sh"

# await COMMAND...: until it succeeds
await() {
    local try
    for ((try = 0; try < 1200; try++)); do
        "$@" && return
        sleep 0.05
    done
    fail "this never held: $*"
}

# await_text FILE TEXT
await_text() { await grep -qsF "$2" "$1"; }
