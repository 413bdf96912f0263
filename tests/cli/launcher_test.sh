#!/usr/bin/env bash
# java: 17 21 25
# How a program is named and given its options.
# shellcheck source=tests/support/lib.sh
source "$(dirname "$0")/../support/lib.sh"
classes=$(classes_of tests/cli/programs)

# as_java ARGUMENT...: Tenure's stdout and status are HotSpot's
as_java() {
    run "${hotspot[@]}" "$@"
    local expected=$status
    cp "$stdout" "$scratch/expected"
    run "$tenure" run "$@"
    assert_same "$scratch/expected" "$stdout"
    assert_status "$expected"
}

jar() { "$jdk/bin/jar" -J-XX:TieredStopAtLevel=1 "$@"; }

test_arguments_and_exit_status_pass_through() {
    as_java -cp "$classes" -Dk='a b' Show '' 'two words' -Xmx1 @none 'žluť' k? sun.java.command? exit=3
    assert_status 3
}

test_jar_follows_its_manifest_in_a_folder_with_spaces_and_accents() {
    mkdir 'mé lib'
    jar -cf 'mé lib/show.jar' -C "$classes" Show.class
    printf 'Main-Class: Show\r\nClass-Path: show.jar\r\n' >manifest
    jar -cfm 'mé lib/app.jar' manifest
    as_java -jar 'mé lib/app.jar' java.class.path?
    assert_stdout 'mé lib/app.jar'
}

test_multi_release_jar_gives_the_newest_class_for_the_release() {
    mkdir -p tree/META-INF/versions/{11,$((release + 1))}
    cp "$classes/Show.class" tree/META-INF/versions/11
    echo broken | tee tree/Show.class >"tree/META-INF/versions/$((release + 1))/Show.class"
    printf 'Main-Class: Show\nMulti-Release: true\n' >tree/META-INF/MANIFEST.MF
    jar -cfM app.jar -C tree .
    succeeds "$tenure" run -jar app.jar versioned
    assert_stdout versioned
}

test_class_path_wildcard_takes_the_jars_by_name() {
    mkdir lib
    jar -cf lib/b.jar -C "$classes" Show.class
    cp lib/b.jar lib/a.JAR
    touch lib/c.txt
    succeeds "$tenure" run -cp 'lib/*:none/*' Show java.class.path?
    assert_stdout 'lib/a.JAR:lib/b.jar:none/*'
}

test_class_path_comes_from_the_variable_or_the_current_folder() {
    CLASSPATH=$classes as_java Show java.class.path?
    CLASSPATH=/none as_java -cp "$classes" Show java.class.path?
    cp "$classes/Show.class" .
    as_java Show java.class.path?
}

test_module_runs_with_added_opens() {
    mkdir p
    echo 'module app {}' >module-info.java
    echo 'package p; public class Main { public static void main(String[] a) {
        System.out.println(Main.class.getModule() + " " + Object.class.getModule().isOpen("java.lang", Main.class.getModule())); } }' >p/Main.java
    "$jdk/bin/javac" -d mods/app module-info.java p/Main.java
    as_java -p mods --add-opens java.base/java.lang=app -m app/p.Main
    assert_stdout 'module app true'
}

test_assertion_switches_apply_in_order() {
    as_java -cp "$classes" -ea Asserts
    as_java -cp "$classes" -ea -da:Asserts Asserts
    as_java -cp "$classes" -ea:... Asserts
}

test_argfile_with_crlf_holds_options_and_the_main_class() {
    printf -- '-cp "%s"\r\n# comment\r\n-Dk="a\\tb"\r\nShow k?\r\n' "$classes" >args
    as_java @args @args
    assert_stdout $'a\tb\n@args'
}

test_argument_files_may_start_with_a_byte_order_mark() {
    printf '\xEF\xBB\xBF-Dk=v\r\n' >args
    for option in @args -XX:VMOptionsFile=args; do
        succeeds "$tenure" run $option -cp "$classes" Show k?
        assert_stdout v
    done
}

test_options_file_has_no_escapes_or_comments() {
    printf -- '-Da="x\\ty" -Db=c#d\r\n-Dc=\x271\n2\x27 -Dd=file' >options
    echo -XX:VMOptionsFile=options >args
    as_java -cp "$classes" @args -Dd=line Show a? b? c? d?
    assert_stdout $'x\\ty\nc#d\n1\n2\nline'
    for text in '# comment' -XX:VMOptionsFile=options '-Da="open'; do
        echo "$text" >bad
        as_java -cp "$classes" -XX:VMOptionsFile=bad Show
        assert_contains "$stderr" 'VMOptionsFile=bad: '
    done
}

test_flags_file_yields_to_the_command_line() {
    printf '# comment\r\n+UseSerialGC ActiveProcessorCount="3" # MaxHeapSize=1\nErrorFile="a b"\n' >flags
    as_java -XX:Flags=flags -cp "$classes" FlagEffects processors
    assert_stdout 3
    as_java -XX:ActiveProcessorCount=5 -XX:Flags=flags -cp "$classes" FlagEffects processors
    assert_stdout 5
    as_java -XX:Flags=missing -cp "$classes" Show
}

test_old_spellings_work() {
    as_java -ms8m -mx32m -verify -verifyremote -cp "$classes" FlagEffects heap
    as_java -ss8m -cp "$classes" FlagEffects deep
    as_java -noclassgc -cp "$classes" FlagEffects class
}

test_properties_of_the_vm_cannot_be_set() {
    succeeds "$tenure" run -Djava.vm.name=x -Djava.vm.info=x -Djava.vm.own=x -cp "$classes" Show java.vm.{name,info,own}?
    assert_stdout $'Tenure 64-Bit VM for OpenJDK\ninterpreted mode\nx'
    as_java -D{java.vm.specification.version,jdk.debug,jdk.module.limitmods,sun.boot.library.path}=x -cp "$classes" \
        Show {java.vm.specification.version,jdk.debug,sun.boot.library.path}?
    as_java -Dsun.nio.MaxDirectMemorySize=5 -cp "$classes" FlagEffects direct
}

test_questions_about_the_jdk_are_answered_as_by_java() {
    as_java --list-modules
    assert_contains "$stdout" "java.base@$release"
    as_java -d java.transaction.xa
    as_java --describe-module=missing
    as_java --validate-modules
    as_java --dry-run -cp "$classes" Show unsaid
    as_java --dry-run -cp "$classes" Missing
    as_java --full-version
    succeeds "$tenure" record -fullversion -cp "$classes" Show unsaid
    assert_equal "$(cat "$stdout" "$stderr")$(ls)" "$("$jdk/bin/java" -fullversion 2>&1)"
}

test_source_file_is_read_in_the_encoding_that_is_named() {
    printf 'class Old { public static void main(String[] a) { System.out.println((int) "\xe9".charAt(0)); } }' >Old.java
    TMPDIR=$PWD succeeds "$tenure" run -Dfile.encoding=ISO-8859-1 Old.java
    assert_stdout 233
    TMPDIR=$PWD run "$tenure" run Old.java
    assert_status 1
    assert_contains "$stderr" 'Old.java is not UTF-8 text'
}

test_option_variables_yield_to_the_command_line() {
    JAVA_TOOL_OPTIONS='-Da=tool -Db=tool -Dc=tool' JDK_JAVA_OPTIONS="-Db='jdk 1' -Dc=jdk -cp $classes" \
        as_java -Dc=line Show a? b? c?
    assert_stdout $'tool\njdk 1\nline'
    assert_contains "$stderr" 'Picked up JAVA_TOOL_OPTIONS'
}

test_version_is_printed_as_by_java() {
    succeeds "$tenure" run -version
    assert_contains "$stderr" "version \"$release"
    succeeds "$tenure" record --version
    assert_matches "$stdout" "^[a-z]+ $release"
    assert_equal "$(ls)" ''
}

test_source_file_is_compiled_outside_the_recording() {
    printf 'package a.b;\r\npublic class First extends Second { public static void main(String[] a) { say(a[0]); } }\r\n%s' \
        'class Second { static void say(String s) { System.out.println("é" + s); } }' >'my program.java'
    TMPDIR=$PWD succeeds "$tenure" record 'my program.java' x
    assert_stdout éx
    assert_query First-1.trace "SELECT count(*) FROM classes WHERE name LIKE 'com.sun.tools.%'" 0
    rm -r "tenure-$UID" 'my program.java'
    succeeds "$tenure" replay First-1.trace
    assert_stdout éx
}

test_source_file_with_an_error_shows_the_diagnostic() {
    echo 'class Bad { int x = "s"; }' >Bad.java
    TMPDIR=$PWD run "$tenure" record Bad.java
    assert_status 1
    assert_contains "$stderr" 'Bad.java:1: error'
    [[ ! -e Bad-1.trace ]]
}

run_tests
