#include "vm/options/parser.h"

#include "support/containers.h"
#include "support/fatal.h"
#include "vm/options/parser_state.h"
#include "vm/options/spelling.h"
#include "vm/options/values.h"

#include <inttypes.h>

typedef struct OptionSpec OptionSpec;

// One option as the user wrote it, and what follows the spec's name in it.
typedef struct {
    const OptionSpec *spec;
    const char *text, *value;
} Match;

typedef enum { EXACT, PREFIX } Form;
// Whether HotSpot would list the option among the VM's input arguments.
typedef enum { LAUNCHER, VM } Audience;

struct OptionSpec {
    const char *name;
    Form form;
    Audience audience;
    bool (*apply)(Parser *parser, Match option);
    const char *detail; // for `apply`: a property, a flag or a reason
};

// ---- Tenure's own options

static bool parse_count(Parser *parser, Match option, uint64_t *count) {
    return value_parse_count(option.value, count) ||
           error_set(parser->err, "%s: give a whole number from 0 to %" PRIu64, option.text, UINT64_MAX);
}

static bool set_seed(Parser *parser, Match option) { return parse_count(parser, option, &parser->options->seed); }

static bool set_max_ticks(Parser *parser, Match option) {
    return parse_count(parser, option, &parser->options->max_ticks);
}

static bool set_salt(Parser *parser, Match option) { return parse_count(parser, option, &parser->options->salt); }

static bool set_start_time(Parser *parser, Match option) {
    parser->options->is_dated = text_after(option.text, "--start-time") != NULL;
    return value_parse_time(option.value, &parser->options->start_time_ms) ||
           error_set(parser->err, "%s: give an ISO 8601 time from 1970 on, such as 2024-05-01T12:30:00Z", option.text);
}

static bool set_release(Parser *parser, Match option) {
    const JavaRelease *release = release_find(strtol(option.value, NULL, 10));
    if (release) parser->options->release = release;
    return release || error_set(parser->err, "Java %s needs a later Tenure", option.value);
}

static bool set_rules(Parser *parser, Match option) {
    StringList names = string_list_split(option.value, ',');
    bool ok = true;
    for (ptrdiff_t i = 0; ok && i < arrlen(names); i++) {
        ExecutionRule rule = 0;
        while (rule < RULE_COUNT && strcmp(rule_names[rule], names[i]) != 0) rule++;
        parser->options->rules |= (Rules)(rule < RULE_COUNT) << rule;
        ok = rule < RULE_COUNT || error_set(parser->err, "the rule \"%s\" needs a later Tenure", names[i]);
    }
    string_list_free(&names);
    return ok;
}

static bool set_jdk(Parser *parser, Match option) {
    text_replace(&parser->options->jdk_home, text_copy(option.value));
    return true;
}

// The position of the option's value among the spec's choices, or -1.
static int32_t parse_choice(Parser *parser, Match option) {
    StringList choices = string_list_split(option.spec->detail, '|');
    int32_t index = (int32_t)arrlen(choices) - 1;
    while (index >= 0 && strcmp(choices[index], option.value) != 0) index--;
    string_list_free(&choices);
    if (index < 0) error_set(parser->err, "%s: give one of %s", option.text, option.spec->detail);
    return index;
}

static bool set_old_gen(Parser *parser, Match option) {
    int32_t choice = parse_choice(parser, option);
    if (choice >= 0) parser->options->old_gen = (OldGenKind)choice;
    return choice >= 0;
}

static bool set_clock(Parser *parser, Match option) {
    int32_t choice = parse_choice(parser, option);
    if (choice >= 0) parser->options->clock = (ClockMode)choice;
    return choice >= 0;
}

static bool set_schedule(Parser *parser, Match option) {
    int32_t choice = parse_choice(parser, option);
    if (choice >= 0) parser->options->schedule = (ScheduleKind)choice;
    return choice >= 0;
}

static bool set_exploring(Parser *parser, Match option) {
    (void)option;
    return parser->options->exploring = true;
}

static bool parse_numbers(Parser *parser, Match option, uint32_t **numbers) {
    StringList items = string_list_split(option.value, ',');
    bool ok = true;
    arrclear(*numbers);
    for (ptrdiff_t i = 0; ok && i < arrlen(items); i++) {
        uint64_t number = 0;
        ok = value_parse_count(items[i], &number) && number <= UINT32_MAX;
        arrput(*numbers, (uint32_t)number);
    }
    string_list_free(&items);
    return ok || error_set(parser->err, "%s: give numbers separated by commas, as `tenure explore` does", option.text);
}

static bool set_focus(Parser *parser, Match option) { return parse_numbers(parser, option, &parser->options->focus); }

static bool set_hold(Parser *parser, Match option) { return parse_numbers(parser, option, &parser->options->hold); }
static bool set_turns(Parser *parser, Match option) { return parse_numbers(parser, option, &parser->options->turns); }

static bool set_focus_steps(Parser *parser, Match option) {
    return parse_numbers(parser, option, &parser->options->focus_steps);
}

// ---- Properties

static bool is_read_only(const char *key) {
    static const char *const keys[] = {"java.vm.specification.name",
                                       "java.vm.specification.vendor",
                                       "java.vm.specification.version",
                                       "java.vm.name",
                                       "java.vm.vendor",
                                       "java.vm.version",
                                       "java.vm.info",
                                       "java.vm.compressedOopsMode",
                                       "jdk.debug",
                                       "jdk.boot.class.path.append",
                                       "sun.nio.MaxDirectMemorySize"};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (strcmp(key, keys[i]) == 0) return true;
    return false;
}

// Those through which the module options reach the class library.
static bool is_reserved(const char *key) {
    static const char *const names[] = {"addexports", "addmods", "addopens", "addreads",    "enable.native.access",
                                        "limitmods",  "patch",   "path",     "upgrade.path"};
    const char *name = text_after(key, "jdk.module.");
    for (size_t i = 0; name && i < COUNT_OF(names); i++)
        if (text_after(name, names[i])) return true;
    return false;
}

static bool define_property(Parser *parser, Match option) {
    size_t length = strcspn(option.value, "=");
    char *key = text_format("%.*s", (int)length, option.value);
    if (is_reserved(key))
        string_list_take(parser->notes, text_format("-D%s is ignored, as by java; use the module option", key));
    else if (!is_read_only(key))
        options_set_property(parser->options, key, option.value[length] ? option.value + length + 1 : "");
    free(key);
    return true;
}

static bool set_property(Parser *parser, Match option) {
    options_set_property(parser->options, option.spec->detail, option.spec->form == EXACT ? "true" : option.value);
    return true;
}

// The module system reads repeated options from properties that end in .0, .1 and so on.
static bool add_numbered_property(Parser *parser, Match option) {
    if (!option.value[0]) return error_set(parser->err, "%s needs a value after it", option.text);
    uint32_t count = 0;
    for (ptrdiff_t i = 0; i < arrlen(parser->options->properties); i++)
        count += text_after(parser->options->properties[i].key, option.spec->detail) != NULL;
    char *key = text_format("%s%" PRIu32, option.spec->detail, count);
    options_set_property(parser->options, key, option.value);
    free(key);
    return true;
}

// The boot loader reads a patch through the class library, which is itself in java.base.
static bool add_module_patch(Parser *parser, Match option) {
    if (!text_after(option.value, "java.base=")) return add_numbered_property(parser, option);
    return error_set(parser->err,
                     "%s: Tenure can patch any module but java.base; pass --jdk with a JDK that has the change",
                     option.text);
}

// ---- Options of the VM

static bool set_flag(Parser *parser, Match option) {
    return is_compiler_option(option.text) ? compiler_option_parse(&parser->options->compiler, option.text, parser->err)
                                           : parse_flag(parser, option.text);
}

static bool set_log(Parser *parser, Match option) { return parse_log(parser, option.text); }
static bool set_equivalent_log(Parser *parser, Match option) { return parse_log(parser, option.spec->detail); }

static bool set_size_flag(Parser *parser, Match option) {
    return parse_flag_number(parser, option.spec->detail, option.value, option.text);
}

static bool set_young_size(Parser *parser, Match option) {
    return parse_flag_number(parser, "NewSize", option.value, option.text) &&
           parse_flag_number(parser, "MaxNewSize", option.value, option.text);
}

static bool set_stack_size(Parser *parser, Match option) {
    int64_t size;
    if (!value_parse_size(option.value, &size) || (size != 0 && size < STACK_SIZE_MINIMUM) || size > STACK_SIZE_LIMIT)
        return error_set(parser->err, "%s: the allowed range is %s to %s", option.text,
                         value_format_size(STACK_SIZE_MINIMUM).text, value_format_size(STACK_SIZE_LIMIT).text);
    flag_set_number(&parser->options->flags, flag_find("ThreadStackSize"), (size + KIB - 1) / KIB);
    return true;
}

static bool set_gc_log_path(Parser *parser, Match option) {
    parser->gc_log_path = option.value;
    return option.value[0] || error_set(parser->err, "%s needs a file name after it", option.text);
}

static bool set_verification(Parser *parser, Match option) {
    const char *scope = option.spec->detail;
    parser->options->flags.BytecodeVerificationRemote = strcmp(scope, "none") != 0;
    parser->options->flags.BytecodeVerificationLocal = strcmp(scope, "all") == 0;
    return true;
}

static bool set_equivalent_flag(Parser *parser, Match option) { return parse_flag(parser, option.spec->detail); }

static bool append_boot_class_path(Parser *parser, Match option) {
    char **path = &parser->options->boot_class_path_append;
    text_replace(path, *path ? text_format("%s:%s", *path, option.value) : text_copy(option.value));
    return true;
}

static bool add_agent(Parser *parser, Match option) {
    if (strcspn(option.value, "=") == 0) return error_set(parser->err, "%s needs a jar after the colon", option.text);
    string_list_add(&parser->options->agents, option.value);
    return add_numbered_property(parser, (Match){option.spec, option.text, "java.instrument"});
}

static bool enable_preview(Parser *parser, Match option) {
    (void)option;
    return parser->options->enable_preview = true;
}

static bool require_release(Parser *parser, Match option, int32_t first) {
    const int32_t feature = parser->options->release->feature;
    return feature >= first ||
           error_set(parser->err, "%s: Java %d has no such option; remove it, or name a JDK %d with --jdk", option.text,
                     feature, first);
}

static bool set_finalization(Parser *parser, Match option) {
    int32_t choice = require_release(parser, option, 21) ? parse_choice(parser, option) : -1;
    parser->options->finalization_disabled = choice == 1;
    return choice >= 0;
}

static bool set_native_access(Parser *parser, Match option) {
    if (!require_release(parser, option, 25) || parse_choice(parser, option) < 0) return false;
    options_set_property(parser->options, "jdk.module.illegal.native.access", option.value);
    return true;
}

static bool set_unsafe_access(Parser *parser, Match option) {
    if (!require_release(parser, option, 25) || parse_choice(parser, option) < 0) return false;
    options_set_property(parser->options, "sun.misc.unsafe.memory.access", option.value);
    return true;
}

static bool reduce_signal_use(Parser *parser, Match option) {
    (void)option;
    return parser->options->reduce_signal_use = true;
}

// Every spelling starts with -e to enable, or -d to disable.
static bool set_assertions(Parser *parser, Match option) {
    bool enabled = option.text[1] == 'e';
    if (!option.value[0]) {
        parser->options->user_assertions = enabled;
        return true;
    }
    bool is_package = text_ends_with(option.value, "...");
    int length = (int)strlen(option.value) - (is_package ? 3 : 0);
    AssertionSwitch added = {text_format("%.*s", length, option.value), is_package, enabled};
    arrput(parser->options->assertion_switches, added);
    return true;
}

static bool set_system_assertions(Parser *parser, Match option) {
    parser->options->system_assertions = option.text[1] == 'e';
    return true;
}

static bool request_version(Parser *parser, Match option) {
    parser->options->version = option.text[1] == '-' ? VERSION_TO_STDOUT : VERSION_TO_STDERR;
    return true;
}

static bool request_full_version(Parser *parser, Match option) {
    parser->options->query = option.text[1] == '-' ? QUERY_FULL_VERSION_TO_STDOUT : QUERY_FULL_VERSION_TO_STDERR;
    return true;
}

static bool list_modules(Parser *parser, Match option) {
    (void)option;
    parser->options->query = QUERY_LIST_MODULES;
    return true;
}

static bool describe_module(Parser *parser, Match option) {
    parser->options->query = QUERY_DESCRIBE_MODULE;
    text_replace(&parser->options->described_module, text_copy(option.value));
    return true;
}

// The class library does it while it starts.
static bool validate_modules(Parser *parser, Match option) {
    parser->options->query = QUERY_VALIDATE_MODULES;
    return set_property(parser, option);
}

static bool request_dry_run(Parser *parser, Match option) {
    (void)option;
    if (parser->options->query == QUERY_NONE) parser->options->query = QUERY_DRY_RUN;
    return true;
}

static bool parse_option(Parser *parser, const char *text);

static bool respell(Parser *parser, Match option) {
    OWNED_TEXT modern = text_format("%s%s", option.spec->detail, option.value);
    return parse_option(parser, modern);
}

// ---- Options that Tenure does not act on

static bool accept_silently(Parser *parser, Match option) {
    (void)parser, (void)option;
    return true;
}

static bool accept_without_effect(Parser *parser, Match option) {
    string_list_add(&parser->without_effect, option.text);
    return true;
}

static bool refuse(Parser *parser, Match option) {
    return error_set(parser->err, "%s: %s", option.text, option.spec->detail);
}

static const char agent_reason[] = "a native agent needs JVMTI, which Tenure does not have; remove this option";
static const char debugger_reason[] = "record the run without this option, then use `tenure debug TRACE --jdwp PORT`";

static const OptionSpec specs[] = {
    {"--seed=", PREFIX, LAUNCHER, set_seed, NULL},
    {"--start-time=", PREFIX, LAUNCHER, set_start_time, NULL},
    {"--started=", PREFIX, LAUNCHER, set_start_time, NULL},
    {"--salt=", PREFIX, LAUNCHER, set_salt, NULL},
    {"--clock=", PREFIX, LAUNCHER, set_clock, "virtual|auto|real"},
    {"--rules=", PREFIX, LAUNCHER, set_rules, NULL},
    {"--java=", PREFIX, LAUNCHER, set_release, NULL},
    {"--jdk=", PREFIX, LAUNCHER, set_jdk, NULL},
    {"--old-gen=", PREFIX, LAUNCHER, set_old_gen, "compact|free-list"},
    {"--schedule=", PREFIX, LAUNCHER, set_schedule, "default|random|pct|starve|hold|script"},
    {"--hold=", PREFIX, LAUNCHER, set_hold, NULL},
    {"--turns=", PREFIX, LAUNCHER, set_turns, NULL},
    {"--focus=", PREFIX, LAUNCHER, set_focus, NULL},
    {"--focus-steps=", PREFIX, LAUNCHER, set_focus_steps, NULL},
    {"--max-ticks=", PREFIX, LAUNCHER, set_max_ticks, NULL},
    {"--exploring", EXACT, LAUNCHER, set_exploring, NULL},
    {"--output=", PREFIX, LAUNCHER, refuse, "only `record`, `explore` and `replay` write a trace"},
    {"--force", EXACT, LAUNCHER, refuse, "only `record`, `explore` and `replay` write a trace"},
    {"--light", EXACT, LAUNCHER, refuse, "this is an option of `tenure record`"},
    {"--runs=", PREFIX, LAUNCHER, refuse, "this is an option of `tenure explore`"},
    {"--test=", PREFIX, LAUNCHER, refuse, "this is an option of `tenure explore`"},
    {"--jobs=", PREFIX, LAUNCHER, refuse, "this is an option of `tenure explore`"},
    {"--stop-at=", PREFIX, LAUNCHER, refuse, "record the run, and give this to `tenure replay`"},
    {"--jdwp=", PREFIX, LAUNCHER, refuse, "record the run, and give this to `tenure debug`"},
    {"--step=", PREFIX, LAUNCHER, refuse, "record the run, and give this to `tenure replay`"},
    {"--snapshot=", PREFIX, LAUNCHER, refuse, "record the run, and give this to `tenure replay`"},
    {"--heap-dump=", PREFIX, LAUNCHER, refuse, "record the run, and give this to `tenure replay`"},

    {"-D", PREFIX, VM, define_property, NULL},
    {"--class-path=", PREFIX, LAUNCHER, set_property, "java.class.path"},
    {"--module-path=", PREFIX, VM, set_property, "jdk.module.path"},
    {"--upgrade-module-path=", PREFIX, VM, set_property, "jdk.module.upgrade.path"},
    {"--limit-modules=", PREFIX, VM, set_property, "jdk.module.limitmods"},
    {"--add-modules=", PREFIX, VM, add_numbered_property, "jdk.module.addmods."},
    {"--add-reads=", PREFIX, VM, add_numbered_property, "jdk.module.addreads."},
    {"--add-exports=", PREFIX, VM, add_numbered_property, "jdk.module.addexports."},
    {"--add-opens=", PREFIX, VM, add_numbered_property, "jdk.module.addopens."},
    {"--patch-module=", PREFIX, VM, add_module_patch, "jdk.module.patch."},
    {"--enable-native-access=", PREFIX, VM, add_numbered_property, "jdk.module.enable.native.access."},
    {"--show-module-resolution", EXACT, LAUNCHER, set_property, "jdk.module.showModuleResolution"},
    {"-Xdiag", EXACT, LAUNCHER, set_property, "sun.java.launcher.diag"},

    {"-XX:", PREFIX, VM, set_flag, NULL},
    {"-Xint", EXACT, VM, set_flag, NULL},
    {"-Xmixed", EXACT, VM, set_flag, NULL},
    {"-Xcomp", EXACT, VM, set_flag, NULL},
    {"-Xms", PREFIX, VM, set_size_flag, "InitialHeapSize"},
    {"-Xmx", PREFIX, VM, set_size_flag, "MaxHeapSize"},
    {"-Xmn", PREFIX, VM, set_young_size, NULL},
    {"-Xss", PREFIX, VM, set_stack_size, NULL},
    {"-Xnoclassgc", EXACT, VM, set_equivalent_flag, "-XX:-ClassUnloading"},
    {"-Xloggc:", PREFIX, VM, set_gc_log_path, NULL},
    {"-Xlog", EXACT, VM, set_log, NULL},
    {"-Xlog:", PREFIX, VM, set_log, NULL},
    {"-verbose:gc", EXACT, VM, set_equivalent_log, "-Xlog:gc"},
    {"-verbose:class", EXACT, VM, set_equivalent_log, "-Xlog:class+load,class+unload"},
    {"-verbose", EXACT, VM, set_equivalent_log, "-Xlog:class+load,class+unload"},
    {"-Xverify", EXACT, VM, set_verification, "all"},
    {"-Xverify:all", EXACT, VM, set_verification, "all"},
    {"-Xverify:remote", EXACT, VM, set_verification, "remote"},
    {"-Xverify:none", EXACT, VM, set_verification, "none"},
    {"-noverify", EXACT, VM, set_verification, "none"},
    {"-Xbootclasspath/a:", PREFIX, VM, append_boot_class_path, NULL},
    {"-Xrs", EXACT, VM, reduce_signal_use, NULL},
    {"--enable-preview", EXACT, VM, enable_preview, NULL},
    {"--finalization=", PREFIX, VM, set_finalization, "enabled|disabled"},
    {"--illegal-native-access=", PREFIX, VM, set_native_access, "allow|warn|deny"},
    {"--sun-misc-unsafe-memory-access=", PREFIX, VM, set_unsafe_access, "allow|warn|debug|deny"},

    {"-ea", EXACT, VM, set_assertions, NULL},
    {"-ea:", PREFIX, VM, set_assertions, NULL},
    {"-enableassertions", EXACT, VM, set_assertions, NULL},
    {"-enableassertions:", PREFIX, VM, set_assertions, NULL},
    {"-da", EXACT, VM, set_assertions, NULL},
    {"-da:", PREFIX, VM, set_assertions, NULL},
    {"-disableassertions", EXACT, VM, set_assertions, NULL},
    {"-disableassertions:", PREFIX, VM, set_assertions, NULL},
    {"-esa", EXACT, VM, set_system_assertions, NULL},
    {"-enablesystemassertions", EXACT, VM, set_system_assertions, NULL},
    {"-dsa", EXACT, VM, set_system_assertions, NULL},
    {"-disablesystemassertions", EXACT, VM, set_system_assertions, NULL},

    {"-version", EXACT, LAUNCHER, request_version, NULL},
    {"--version", EXACT, LAUNCHER, request_version, NULL},
    {"-showversion", EXACT, LAUNCHER, request_version, NULL},
    {"--show-version", EXACT, LAUNCHER, request_version, NULL},
    {"-fullversion", EXACT, LAUNCHER, request_full_version, NULL},
    {"--full-version", EXACT, LAUNCHER, request_full_version, NULL},
    {"--list-modules", EXACT, LAUNCHER, list_modules, NULL},
    {"--describe-module=", PREFIX, LAUNCHER, describe_module, NULL},
    {"--validate-modules", EXACT, LAUNCHER, validate_modules, "jdk.module.validation"},
    {"--dry-run", EXACT, LAUNCHER, request_dry_run, NULL},

    {"-ms", PREFIX, LAUNCHER, respell, "-Xms"},
    {"-mx", PREFIX, LAUNCHER, respell, "-Xmx"},
    {"-ss", PREFIX, LAUNCHER, respell, "-Xss"},
    {"-verify", EXACT, LAUNCHER, respell, "-Xverify:all"},
    {"-verifyremote", EXACT, LAUNCHER, respell, "-Xverify:remote"},
    {"-noclassgc", EXACT, LAUNCHER, respell, "-Xnoclassgc"},
    {"-verbosegc", EXACT, LAUNCHER, respell, "-verbose:gc"},
    {"-debug", EXACT, LAUNCHER, respell, "-Xdebug"},

    {"-Xshare:off", EXACT, VM, accept_silently, NULL},
    {"-Xshare:auto", EXACT, VM, accept_silently, NULL},
    {"-server", EXACT, LAUNCHER, accept_silently, NULL},
    {"-client", EXACT, LAUNCHER, accept_silently, NULL},
    {"-Xshare:on", EXACT, VM, accept_without_effect, NULL},
    {"-Xbatch", EXACT, VM, accept_without_effect, NULL},
    {"-Xdebug", EXACT, VM, accept_without_effect, NULL},
    {"-Xnoagent", EXACT, VM, accept_without_effect, NULL},
    {"-Xfuture", EXACT, VM, accept_without_effect, NULL},
    {"-Xcheck:jni", EXACT, VM, accept_without_effect, NULL},
    {"-Xmaxjitcodesize", PREFIX, VM, accept_without_effect, NULL},
    {"-verbose:jni", EXACT, VM, accept_without_effect, NULL},
    {"-verbose:module", EXACT, VM, accept_without_effect, NULL},
    {"--illegal-access=", PREFIX, VM, accept_without_effect, NULL},
    {"-XshowSettings", PREFIX, LAUNCHER, accept_without_effect, NULL},
    {"-splash:", PREFIX, LAUNCHER, accept_without_effect, NULL},
    {"-d64", EXACT, LAUNCHER, accept_without_effect, NULL},

    {"-javaagent:", PREFIX, VM, add_agent, "jdk.module.addmods."},
    {"-agentlib:jdwp", PREFIX, VM, refuse, debugger_reason},
    {"-Xrunjdwp", PREFIX, VM, refuse, debugger_reason},
    {"-agentlib:", PREFIX, VM, refuse, agent_reason},
    {"-agentpath:", PREFIX, VM, refuse, agent_reason},
    {"-Xrun", PREFIX, VM, refuse, agent_reason},
};

static bool refuse_unknown(Parser *parser, const char *text) {
    char *name = text_format("%.*s", (int)strcspn(text, "="), text);
    Spelling spelling = spelling_start(name);
    for (size_t i = 0; i < COUNT_OF(specs); i++) spelling_consider(&spelling, specs[i].name);
    if (spelling.best)
        error_set(parser->err, "unknown option %s; did you mean %.*s?", text, (int)strcspn(spelling.best, "="),
                  spelling.best);
    else
        error_set(parser->err, "unknown option %s; `tenure --help` lists the options", text);
    free(name);
    return false;
}

static bool parse_option(Parser *parser, const char *text) {
    for (const OptionSpec *spec = specs; spec < specs + COUNT_OF(specs); spec++) {
        const char *value = text_after(text, spec->name);
        if (!value || (spec->form == EXACT && *value)) continue;
        if (spec->audience == VM) string_list_add(&parser->options->input_arguments, text);
        return spec->apply(parser, (Match){spec, text, value});
    }
    return parser->ignore_unrecognized && text_after(text, "-X") ? true : refuse_unknown(parser, text);
}

static bool has_option(const CommandLine *line, const char *option) {
    for (ptrdiff_t i = 0; i < arrlen(line->options); i++)
        if (strcmp(line->options[i], option) == 0) return true;
    return false;
}

static void set_command_property(Options *options) {
    char *arguments = string_list_join(options->program_arguments, " ");
    char *command = text_format("%s%s%s", options->main, options->program_arguments ? " " : "", arguments);
    options_set_property(options, "sun.java.command", command);
    free(command);
    free(arguments);
}

static bool settle_launch(Parser *parser, const CommandLine *line) {
    Options *options = parser->options;
    options_set_property(options, "sun.java.launcher", "SUN_STANDARD");
    if (!options_property(options, "java.class.path"))
        options_set_property(options, "java.class.path", line->mode == LAUNCH_CLASS ? "." : "");
    if (has_option(line, "-version") || has_option(line, "--version")) return true;
    if (options->query != QUERY_NONE && options->query != QUERY_DRY_RUN) return true;
    if (!line->main)
        return error_set(parser->err, "nothing to run: name a main class, -jar FILE, -m MODULE/CLASS or a .java file");

    options->launch_mode = line->mode;
    options->main = text_copy(line->main);
    string_list_add_all(&options->program_arguments, line->program_arguments, arrlen(line->program_arguments));
    set_command_property(options);
    if (line->mode == LAUNCH_JAR) options_set_property(options, "java.class.path", line->main);
    if (line->mode != LAUNCH_MODULE) return true;
    char *definition = text_format("-Djdk.module.main=%.*s", (int)strcspn(line->main, "/"), line->main);
    bool defined = parse_option(parser, definition);
    free(definition);
    return defined;
}

static void note_options_without_effect(Parser *parser) {
    if (!parser->without_effect) return;
    char *names = string_list_join(parser->without_effect, " ");
    string_list_take(parser->notes, text_format("no effect on Tenure's interpreter and Serial heap: %s", names));
    free(names);
    string_list_free(&parser->without_effect);
}

bool options_parse(Options *options, const CommandLine *line, StringList *notes, Error *err) {
    Parser parser = {.options = options, .err = err, .notes = notes};
    parser.ignore_unrecognized = has_option(line, "-XX:+IgnoreUnrecognizedVMOptions");
    bool ok = command_line_finish(line, err);
    for (ptrdiff_t i = 0; ok && i < arrlen(line->options); i++) ok = parse_option(&parser, line->options[i]);
    ok = ok && settle_flags(&parser) && settle_launch(&parser, line);
    if (ok) settle_logs(&parser);
    note_options_without_effect(&parser);
    return ok;
}
