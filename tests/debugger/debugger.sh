# shellcheck shell=bash
# What the debugger's tests share.
# shellcheck source=tests/support/lib.sh
source "$(dirname "${BASH_SOURCE[0]}")/../support/lib.sh"
programs=$root/tests/debugger/programs
classes=$(classes_of "$programs")

# record [OPTION]... PROGRAM [ARGUMENT]...: into run.trace
record() { succeeds "$tenure" record -o run.trace -cp "$classes" "$@"; }

# place PROGRAM TEXT: File.java:LINE of the line that has the text
place() { echo "$1.java:$(grep -nF -- "$2" "$programs/$1.java" | cut -d : -f 1)"; }

# debug [OPTION]...: runs the commands on stdin
debug() { succeeds "$tenure" debug run.trace --source-path "$programs" "$@"; }

# assert_in_order FILE TEXT...: each text is on a later line than the one before
assert_in_order() {
    local file=$1 text at=0 found
    for text in "${@:2}"; do
        found=$(tail -n "+$((at + 1))" "$file" | grep -anF -m 1 -- "$text" | cut -d : -f 1)
        [[ $found ]] || fail "no '$text' after line $at of:"$'\n'"$(<"$file")"
        at=$((at + found))
    done
}

# await COMMAND...: until it succeeds
await() {
    local attempt
    for ((attempt = 0; attempt < 2400; attempt++)); do
        "$@" && return
        sleep 0.05
    done
    fail "it never comes true that: $*"$'\n'"$(tail -n 20 ./*.log)"
}

# listen [OPTION]...: starts a debugger of run.trace, and sets $server and $port
listen() {
    "$tenure" debug run.trace --jdwp 0 "$@" >server.log 2>&1 &
    server=$!
    trap 'kill "$server" 2>/dev/null || true' EXIT
    await grep -q '^Listening for transport dt_socket at address: ' server.log
    # shellcheck disable=SC2034 # for the caller
    port=$(sed -n 's/^Listening.*: //p' server.log)
}
