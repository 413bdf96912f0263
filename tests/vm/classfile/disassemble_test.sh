#!/usr/bin/env bash
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../../support/lib.sh"

# Puts the cases of a switch on its own line, and keeps the instructions.
instructions_of_javap() {
    "$jdk/bin/javap" -J-Dfile.encoding=UTF-8 -p -c "$@" | sed 's/^ *//' | awk '
        cases { if ($0 == "}") { print line " }"; cases = 0 } else line = line (cases++ > 1 ? ", " : " ") $0; next }
        /^[0-9]+: (table|lookup)switch/ { sub(/ \/\/.*/, ""); line = $0; cases = 1; next }
        /^[0-9]+: /'
}

test_instructions_are_spelled_as_by_javap() {
    "$jdk/bin/jimage" extract --include 'regex:/java.base/java/(lang/(Math|Double|Long|String)|math/.*|util/stream/Collectors).class' \
        "$jdk/lib/modules"
    mapfile -t classes < <(find . -name '*.class')
    instructions_of_javap "${classes[@]}" >expected
    succeeds "$build/tests/vm/classfile/disassemble_tool" "${classes[@]}"
    (($(wc -l <expected) > 20000))
    assert_same expected "$stdout"
}

run_tests
