#include "vm/options/parser.h"

#include "support/containers.h"
#include "tests/support/unit.h"

typedef struct {
    Options options;
    StringList notes;
    Error err;
} Parsed;

static int create(void **state) {
    Parsed *parsed = *state = NEW(Parsed);
    parsed->options = options_defaults();
    return 0;
}

static void clear(Parsed *parsed) {
    options_free(&parsed->options);
    string_list_free(&parsed->notes);
    *parsed = (Parsed){.options = options_defaults()};
}

static int destroy(void **state) {
    clear(*state);
    free(*state);
    return 0;
}

static CommandLine line_of(const char *text) {
    StringList words = string_list_split(text, ' ');
    CommandLine line = {0};
    for (ptrdiff_t i = 0; i < arrlen(words); i++) command_line_add(&line, words[i]);
    string_list_free(&words);
    return line;
}

static bool try_parse(Parsed *parsed, const char *text) {
    clear(parsed);
    CommandLine line = line_of(text);
    bool ok = options_parse(&parsed->options, &line, &parsed->notes, &parsed->err);
    command_line_free(&line);
    return ok;
}

static const Options *parse(Parsed *parsed, const char *text) {
    if (!try_parse(parsed, text)) fail_msg("%s: %s", text, parsed->err.message);
    return &parsed->options;
}

static void assert_mentions(const char *message, const char *part) {
    if (!strstr(message, part)) fail_msg("'%s' lacks '%s'", message, part);
}

static void assert_refused(Parsed *parsed, const char *text, const char *reason) {
    if (try_parse(parsed, text)) fail_msg("accepted: %s", text);
    assert_mentions(parsed->err.message, reason);
}

static void assert_joined(StringList list, const char *expected) {
    char *joined = string_list_join(list, " ");
    assert_string_equal(joined, expected);
    free(joined);
}

static void arguments_after_the_main_class_belong_to_the_program(void **state) {
    const Options *options = parse(*state, "-cp a:b -Dx=1 -Dx=2=3 -Dy p.Main -Xmx1 -cp");
    assert_int_equal(options->launch_mode, LAUNCH_CLASS);
    assert_joined(options->program_arguments, "-Xmx1 -cp");
    assert_string_equal(options_property(options, "java.class.path"), "a:b");
    assert_string_equal(options_property(options, "x"), "2=3");
    assert_string_equal(options_property(options, "y"), "");
    assert_string_equal(options_property(options, "sun.java.command"), "p.Main -Xmx1 -cp");
}

static void a_jar_is_the_whole_class_path(void **state) {
    const Options *options = parse(*state, "-cp lib -jar -ea app.jar x");
    assert_int_equal(options->launch_mode, LAUNCH_JAR);
    assert_string_equal(options_property(options, "java.class.path"), "app.jar");
    assert_true(options->user_assertions);
}

static void module_options_become_numbered_properties(void **state) {
    const Options *options = parse(*state, "-p mods --add-opens a/b=c --add-opens=d/e=f --seed 3 -m app/p.Main -x");
    assert_string_equal(options_property(options, "jdk.module.addopens.0"), "a/b=c");
    assert_string_equal(options_property(options, "jdk.module.addopens.1"), "d/e=f");
    assert_string_equal(options_property(options, "jdk.module.main"), "app");
    assert_string_equal(options->main, "app/p.Main");
    assert_joined(options->input_arguments,
                  "--module-path=mods --add-opens=a/b=c --add-opens=d/e=f -Djdk.module.main=app");
}

static void a_flattened_line_reads_back_the_same(void **state) {
    (void)state;
    static const char *const lines[] = {"--class-path=a Main -jar", "-ea -jar a.jar -m", "--module -odd x", "-version"};
    for (size_t i = 0; i < 4; i++) {
        CommandLine line = line_of(lines[i]);
        StringList flat = command_line_flatten(&line);
        assert_joined(flat, lines[i]);
        string_list_free(&flat);
        command_line_free(&line);
    }
}

static void assertion_switches_keep_their_order(void **state) {
    const Options *options = parse(*state, "-ea:a.b... -da:a.b.C -ea:... -esa Main");
    const AssertionSwitch *switches = options->assertion_switches;
    assert_int_equal(arrlen(switches), 3);
    assert_true(switches[0].is_package && switches[0].enabled && !switches[1].is_package && !switches[1].enabled);
    assert_string_equal(switches[0].name, "a.b");
    assert_string_equal(switches[2].name, "");
    assert_true(options->system_assertions && !options->user_assertions);
}

static void tutorial_sizes_are_accepted(void **state) {
    const Options *options = parse(*state, "-Xss128k -Xmn10M -Xms20m -Xmx1G -XX:MaxDirectMemorySize=1k Main");
    assert_int_equal(options->stack_size, 128 * KIB);
    assert_int_equal(options->flags.MaxNewSize, 10 * MIB);
    assert_int_equal(options->flags.MaxHeapSize, GIB);
    assert_string_equal(options_property(options, "sun.nio.MaxDirectMemorySize"), "1024");
}

static void heap_size_follows_the_ram_flags(void **state) {
    assert_int_equal(parse(*state, "-XX:MaxRAM=1g -XX:MaxRAMPercentage=50.0 Main")->flags.MaxHeapSize, 512 * MIB);
    assert_int_equal(parse(*state, "-Xms6g Main")->flags.MaxHeapSize, 6 * GIB);
    assert_true(parse(*state, "-Xmx31g Main")->flags.UseCompressedOops);
    assert_false(parse(*state, "-Xmx32g Main")->flags.UseCompressedOops);
}

static void java_8_flags_are_translated_with_a_note(void **state) {
    Parsed *parsed = *state;
    const Options *options = parse(parsed, "-XX:PermSize=8m -XX:MaxPermSize=10m -XX:+UseConcMarkSweepGC Main");
    assert_int_equal(options->flags.MetaspaceSize, 8 * MIB);
    assert_int_equal(options->flags.MaxMetaspaceSize, 10 * MIB);
    assert_int_equal(options->old_gen, OLD_GEN_FREE_LIST);
    assert_int_equal(arrlen(parsed->notes), 3);
    assert_mentions(parsed->notes[2], "stops the world");
}

static void flags_without_effect_share_one_note(void **state) {
    Parsed *parsed = *state;
    parse(parsed,
          "-server -XX:+UseG1GC -XX:MaxGCPauseMillis=200 -Xmx1g -XX:G1HeapRegionSize=4m -XX:-TieredCompilation Main");
    assert_int_equal(arrlen(parsed->notes), 1);
    assert_mentions(parsed->notes[0],
                    ": -XX:+UseG1GC -XX:MaxGCPauseMillis=200 -XX:G1HeapRegionSize=4m -XX:-TieredCompilation");
}

static void a_misspelling_gets_the_right_spelling(void **state) {
    assert_refused(*state, "-XX:SurviorRatio=8 Main", "-XX:SurvivorRatio=<number>");
    assert_refused(*state, "-XX:+HeapDownOutOfMemoryError Main", "-XX:+HeapDumpOnOutOfMemoryError");
    assert_refused(*state, "-XX:MaxDirectoryMemoryError Main", "-XX:MaxDirectMemorySize=<number>");
    assert_refused(*state, "-XX:+HeapDumpPath Main", "-XX:HeapDumpPath=<text>");
    assert_refused(*state, "-XX:UseTLAB=false Main", "-XX:+UseTLAB");
    assert_refused(*state, "--sead 3 Main", "did you mean --seed?");
    assert_refused(*state, "-XX:+Qqqqqqq Main", "remove it");
    parse(*state, "-XX:+Qqqqqqq -XX:+IgnoreUnrecognizedVMOptions Main");
}

static void a_value_out_of_range_gets_the_range(void **state) {
    assert_refused(*state, "-XX:MaxTenuringThreshold=17 Main", "0 to 16");
    assert_refused(*state, "-Xmx1m Main", "2m to 1t");
    assert_refused(*state, "-Xmx99999999999999999999t Main", "2m to 1t");
    assert_refused(*state, "-Xms64m -Xmx32m Main", "0 to 32m");
    assert_refused(*state, "-Xss1k Main", "128k to 1g");
    assert_refused(*state, "-Xmx1.5g Main", "whole number");
    assert_refused(*state, "--seed -1 Main", "from 0 to");
    assert_refused(*state, "--old-gen cms Main", "compact|free-list");
}

static void what_cannot_run_is_refused(void **state) {
    assert_refused(*state, "-agentpath:/a.so Main", "needs JVMTI");
    assert_refused(*state, "-javaagent:=x Main", "needs a jar");
    assert_refused(*state, "-ea", "nothing to run");
    assert_refused(*state, "-cp", "needs a value");
    assert_refused(*state, "-jar", "path of a jar");
}

static void start_time_is_iso_8601(void **state) {
    assert_int_equal(parse(*state, "--start-time 2024-05-01T12:30:15.25Z Main")->start_time_ms, 1714566615250);
    assert_int_equal(parse(*state, "--start-time 2024-05-01T14:30+02:00 Main")->start_time_ms, 1714566600000);
    assert_int_equal(parse(*state, "--start-time 1970-01-02 Main")->start_time_ms, 86400000);
    assert_refused(*state, "--start-time 2024-02-30 Main", "ISO 8601");
    assert_refused(*state, "--start-time yesterday Main", "ISO 8601");
}

static void log_selections_pick_tag_sets_and_outputs(void **state) {
    const LogOutput *logs =
        parse(*state, "-verbose:gc -Xlog:gc*,gc+cpu=off,age+gc=trace:file=\"a:b.log\":time,l Main")->logs;
    assert_int_equal(arrlen(logs), 2);
    assert_true(log_output_wants(&logs[0], LOG_GC, LOG_INFO) && !log_output_wants(&logs[0], LOG_GC_HEAP, LOG_INFO));
    assert_string_equal(logs[1].path, "a:b.log");
    assert_true(log_output_wants(&logs[1], LOG_GC_HEAP, LOG_INFO) && log_output_wants(&logs[1], LOG_GC_AGE, LOG_TRACE));
    assert_false(log_output_wants(&logs[1], LOG_GC_CPU, LOG_INFO) ||
                 log_output_wants(&logs[1], LOG_CLASS_LOAD, LOG_INFO));
    assert_true(logs[1].decorations[DECORATE_TIME] && !logs[1].decorations[DECORATE_UPTIME]);
    assert_refused(*state, "-Xlog:gc=loud Main", "no level");
}

static void print_flags_become_log_selections(void **state) {
    const LogOutput *logs =
        parse(*state, "-XX:+PrintGCDetails -XX:+PrintTenuringDistribution -Xloggc:gc.log Main")->logs;
    assert_int_equal(arrlen(logs), 1);
    assert_string_equal(logs[0].path, "gc.log");
    assert_true(log_output_wants(logs, LOG_GC_HEAP, LOG_INFO) && log_output_wants(logs, LOG_GC_AGE, LOG_TRACE));
}

static bool parse_replay(Parsed *parsed, const char *text) {
    clear(parsed);
    CommandLine line = line_of(text);
    bool ok = options_parse_replay(&parsed->options, line.options, &parsed->err);
    command_line_free(&line);
    return ok;
}

static void replay_takes_only_what_cannot_change_the_run(void **state) {
    Parsed *parsed = *state;
    assert_true(parse_replay(parsed, "--stop-at method:a.B.c --step 5 -XX:+PlainTranslation"));
    assert_string_equal(parsed->options.stop.place.text, "a.B.c");
    assert_true(parsed->options.stop.steps == 5 && parsed->options.flags.PlainTranslation);
    assert_true(parse_replay(parsed, "--stop-at tick:5000000000"));
    assert_int_equal(parsed->options.stop.place.number, 5000000000);
    assert_false(parse_replay(parsed, "--stop-at gc:0"));
    assert_false(parse_replay(parsed, "--stop-at method:main"));
    assert_false(parse_replay(parsed, "--step 5"));
    assert_false(parse_replay(parsed, "--seed 5"));
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, create, destroy)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(arguments_after_the_main_class_belong_to_the_program),
        TEST(a_jar_is_the_whole_class_path),
        TEST(module_options_become_numbered_properties),
        TEST(a_flattened_line_reads_back_the_same),
        TEST(assertion_switches_keep_their_order),
        TEST(tutorial_sizes_are_accepted),
        TEST(heap_size_follows_the_ram_flags),
        TEST(java_8_flags_are_translated_with_a_note),
        TEST(flags_without_effect_share_one_note),
        TEST(a_misspelling_gets_the_right_spelling),
        TEST(a_value_out_of_range_gets_the_range),
        TEST(what_cannot_run_is_refused),
        TEST(start_time_is_iso_8601),
        TEST(log_selections_pick_tag_sets_and_outputs),
        TEST(print_flags_become_log_selections),
        TEST(replay_takes_only_what_cannot_change_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
