#!/usr/bin/env bash
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"

# The commands after a prompt and in the table. One whose line says that it ends in an error or exits 1 must do so;
# every other must succeed.
test_the_readmes_commands_run() {
    local line command count=0
    ln -s "$root/examples" .
    while IFS= read -r line; do
        command=${line%%[\`#]*}
        echo "$command"
        PATH=$build/bin:$PATH TMPDIR=$PWD run bash -c "$command" </dev/null
        case $line in
        *'# ends in '*) assert_contains "$stderr" "${line##*# ends in }" ;;
        *'exits 1'*) assert_status 1 ;;
        *) assert_status 0 ;;
        esac
        count=$((count + 1))
    done < <(grep -oP '(^\$ |\? \| \x60)\Ktenure[ -].*' "$root/README.md")
    ((count >= 10))
}

test_the_demo_plots_the_leak() {
    ln -s "$build/bin" "$root/examples" .
    TMPDIR=$PWD succeeds "$root/scripts/demo" .
    assert_contains "$stderr" 'OutOfMemoryError: Java heap space'
    assert_contains demo/occupancy.svg '<svg'
    assert_query demo/leak.trace 'SELECT max(eden_capacity) >> 20, max(old) >> 20 >= 399 FROM occupancy' 160,1
}

test_the_readme_links_every_page_and_no_missing_one() {
    local page
    for page in "$root"/docs/*.md; do
        grep -qF "(docs/${page##*/})" "$root/README.md" || fail "the README's table lacks docs/${page##*/}"
    done
    while read -r page; do [[ -e $root/$page ]] || fail "no $page"; done < <(grep -oP '\]\(\K[^)#]+' "$root/README.md")
}

run_tests
