#!/usr/bin/env bash
# Installation and packages, made from the programs that are already built.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$(classes_of tests/cli/programs)

# make_here ARGUMENT...: the project's make, with this folder's `build` as a build that is up to date
make_here() {
    [[ -d build ]] || { mkdir build && cp -r "$build"/{bin,lib,launcher} build; }
    MAKEFLAGS='' succeeds make -C "$root" "BUILD=$PWD/build" PRODUCTS= "$@"
}

# works PREFIX [COMMAND...]: what is installed there records, replays, queries and plots, when started by COMMAND
works() {
    local bin=$1/bin user=("${@:2}")
    cp "$classes/Show.class" .
    succeeds "${user[@]}" "$bin/tenure" record -o run.trace Show installed
    succeeds "${user[@]}" "$bin/tenure" replay run.trace
    assert_stdout installed
    succeeds "${user[@]}" env -u JAVA_HOME "$bin/tenure-analyze" plot run.trace occupancy -o plot.svg
    assert_contains plot.svg '<svg'
    succeeds "${user[@]}" sqlite3 -cmd ".load '$1/lib/tenure/tenure.so'" run.trace 'SELECT count(*) > 1000 FROM objects'
    assert_stdout 1
}

test_installed_programs_work_for_an_ordinary_user_and_uninstall_leaves_no_file() {
    local user=()
    ((EUID == 0)) && user=(setpriv --reuid=65534 --regid=65534 --clear-groups)
    chmod a+x "$scratch"
    chmod a+rwx .
    make_here install "DESTDIR=$PWD/my stage" PREFIX=/opt/t
    works "$PWD/my stage/opt/t" "${user[@]}"
    make_here uninstall "DESTDIR=$PWD/my stage" PREFIX=/opt/t
    assert_equal "$(find 'my stage' ! -type d)" ''
}

test_debian_package_names_its_dependencies_and_works() {
    make_here deb
    dpkg-deb --field build/tenure_*.deb Depends >depends
    for package in libsqlite3 libzstd libseccomp openjdk-17 gnuplot; do assert_contains depends "$package"; done
    dpkg-deb --extract build/tenure_*.deb unpacked
    works "$PWD/unpacked/usr"
}

test_tarball_holds_all_that_the_build_reads() {
    make_here dist
    tar -xzf build/tenure-*.tar.gz
    MAKEFLAGS='' succeeds make -C tenure-*/ --dry-run install test-programs
    diff -r "$root/vm" tenure-*/vm
}

# completions WORD...: what bash offers for the last word
completions() {
    COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_LINE=$* PATH=$build/bin:$PATH
    _tenure_complete "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[*]}"
}

test_completion_offers_commands_options_and_their_values() {
    # shellcheck source=packaging/completion.bash
    source "$root/packaging/completion.bash"
    assert_equal "$(completions tenure re)" 'record replay'
    assert_equal "$(completions tenure replay --sto)" --stop-at
    assert_equal "$(completions tenure run --old-gen f)" free-list
    assert_equal "$(completions tenure-analyze su)" summary
    assert_equal "$(completions tenure-analyze diff --fa)" --fail-over
}

test_manuals_name_every_flag_and_option() {
    for name in $(grep -oP '^ +(BOOL|NUMBER|TEXT)\(\K\w+' "$root/vm/options/flag_list.h") \
        $(for command in record explore replay; do "$tenure" "$command" --help; done | grep -oP -- ' --\K[a-z-]+'); do
        assert_contains "$root/docs/commands.md" "$name"
        assert_contains "$root/docs/man/tenure.1" "${name//-/\\-}"
    done
}

run_tests
