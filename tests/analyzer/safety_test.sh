#!/usr/bin/env bash
# The program's text stays text, and what it read stays out of reports.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$(classes_of tests/analyzer/programs)
trace=$scratch/hostile.trace
SECRET=swordfish succeeds "$tenure" record -o "$trace" -Dpassword=swordfish -cp "$classes" Hostile swordfish

test_no_escape_code_reaches_the_terminal() {
    local report
    for report in summary sites lifetimes escape leaks locks; do
        succeeds "$analyze" $report "$trace"
        assert_contains "$stdout" '@x\x1bc\n<img'
        assert_lacks "$stdout" $'\033'
    done
}

test_a_formula_is_quoted_in_csv() {
    "$analyze" export "$trace" --format csv -o tables
    assert_matches tables/threads.csv "^[0-9]+,\"'="
}

test_gnuplot_runs_no_name() {
    "$analyze" plot "$trace" allocation -o plot.svg
    "$analyze" plot "$trace" locks -o plot.gp
    gnuplot plot.gp >locks.svg
    [[ ! -e owned ]] || fail 'gnuplot ran a class name'
    assert_contains plot.svg '&lt;img src=x'
    assert_lacks plot.svg '<img'
}

test_a_name_breaks_neither_the_script_nor_the_svg() {
    succeeds "$tenure" record -o run.trace -Dname="'it''s&#x]]>" -cp "$classes" Hostile
    "$analyze" plot run.trace allocation -o plot.svg
    assert_contains plot.svg "'it''s&#x26;#x&#x5d;]>"
    "$analyze" plot run.trace locks -o plot.png
    "$analyze" report run.trace -o report.html
}

test_html_holds_no_markup_from_a_name() {
    "$analyze" report "$trace" -o report.html
    assert_contains report.html '\u003cimg src=x'
    assert_lacks report.html '<img src=x'
}

test_nothing_written_holds_arguments_properties_or_environment() {
    "$analyze" report "$trace" -o report.html
    "$analyze" summary "$trace" --format json >summary.json
    "$analyze" export "$trace" --format csv -o tables
    "$analyze" export "$trace" --format sqlite -o plain.db
    "$analyze" export "$trace" --format folded -o stacks.txt
    assert_equal "$(grep -rl swordfish . || true)" ''
}

test_strip_leaves_out_thread_names_and_folders() {
    mkdir swordfish
    cat >swordfish/Names.java <<'EOF'
public class Names {
    public static void main(String[] args) throws Exception {
        // Compilers of scripts put whole paths where javac puts a file's name.
        byte[] bytes = Names.class.getResourceAsStream("Names$Script.class").readAllBytes();
        String patched = new String(bytes, "ISO-8859-1").replace("\0\nNames.java", "\0\16swordfish/a.js");
        java.lang.invoke.MethodHandles.lookup().defineClass(patched.getBytes("ISO-8859-1"));
        Thread thread = new Thread(() -> {}, "marlin");
        thread.start();
        thread.join();
    }

    static class Script {}
}
EOF
    "$jdk/bin/javac" -J-XX:TieredStopAtLevel=1 -d built swordfish/Names.java
    "$jdk/bin/jar" -J-XX:TieredStopAtLevel=1 cfe swordfish/app.jar Names -C built .
    succeeds "$tenure" record -o run.trace -jar "$PWD/swordfish/app.jar"
    "$analyze" strip run.trace -o shared.trace
    assert_lacks shared.trace swordfish
    assert_lacks shared.trace marlin
    assert_query shared.trace "SELECT value, file, (SELECT min(name = 'thread-' || id) FROM threads) FROM meta, classes
        WHERE key = 'main' AND name GLOB 'Names?Script'" app.jar,a.js,1
    "$analyze" strip run.trace -o named.trace --keep-thread-names
    assert_lacks named.trace swordfish
    assert_query named.trace "SELECT count(*) FROM threads WHERE name = 'marlin'" 1
}

run_tests
