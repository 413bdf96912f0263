#include "support/containers.h"
#include "support/fatal.h"
#include "vm/options/inert_flags.h"
#include "vm/options/parser_state.h"
#include "vm/options/values.h"

#include <inttypes.h>

// The largest heap on which HotSpot keeps references compressed.
#define COMPRESSED_HEAP_LIMIT (32 * GIB - 32 * MIB)

// -XX:+name, -XX:-name or -XX:name=value, in parts.
typedef struct {
    const char *option;
    char sign; // '\0' for none
    char *name;
    const char *value; // NULL for none
} Setting;

// Flags that stand for one of Tenure's, and whether the user is told so.
static const struct {
    const char *name, *replacement;
    bool noted;
} aliases[] = {
    {"PermSize", "MetaspaceSize", true},
    {"MaxPermSize", "MaxMetaspaceSize", true},
    {"MinHeapSize", "InitialHeapSize", false},
};

// Switches that stand for a setting of another flag; NULL for those that change nothing and need no note.
static const struct {
    const char *option, *equivalent;
} shorthands[] = {
    {"-XX:+AlwaysTenure", "-XX:MaxTenuringThreshold=0"},
    {"-XX:+NeverTenure", "-XX:MaxTenuringThreshold=16"},
    {"-XX:+UnlockDiagnosticVMOptions", NULL},
    {"-XX:+UnlockExperimentalVMOptions", NULL},
    {"-XX:+IgnoreUnrecognizedVMOptions", NULL},
    {"-XX:-OmitStackTraceInFastThrow", NULL},
};

static const char *usage_before(const FlagInfo *flag) { return flag->type == FLAG_BOOL ? "+" : ""; }

static const char *usage_after(const FlagInfo *flag) {
    return flag->type == FLAG_BOOL ? "" : flag->type == FLAG_NUMBER ? "=<number>" : "=<text>";
}

bool parse_flag_number(Parser *parser, const char *name, const char *text, const char *option) {
    const FlagInfo *flag = flag_find(name);
    int64_t number;
    if (!value_parse_size(text, &number))
        return error_set(parser->err, "%s: give a whole number, which may end in k, m or g", option);
    if (number < flag->minimum || number > flag->maximum)
        return error_set(parser->err, "%s: the allowed range is %s to %s", option,
                         value_format_size(flag->minimum).text, value_format_size(flag->maximum).text);
    flag_set_number(&parser->options->flags, flag, number);
    return true;
}

static bool apply_setting(Parser *parser, const FlagInfo *flag, const Setting *setting) {
    bool is_bool = flag->type == FLAG_BOOL;
    if (is_bool ? !setting->sign || setting->value : setting->sign || !setting->value)
        return error_set(parser->err, "%s: write it as -XX:%s%s%s", setting->option, usage_before(flag), setting->name,
                         usage_after(flag));
    if (flag->type == FLAG_NUMBER) return parse_flag_number(parser, flag->name, setting->value, setting->option);
    if (is_bool)
        flag_set_bool(&parser->options->flags, flag, setting->sign == '+');
    else
        flag_set_text(&parser->options->flags, flag, setting->value);
    return true;
}

static bool parse_percentage(Parser *parser, const Setting *setting, double *percentage) {
    char *end = NULL;
    *percentage = setting->value ? strtod(setting->value, &end) : 0;
    return (end && !*end && *percentage > 0 && *percentage <= 100) ||
           error_set(parser->err, "%s: the allowed range is above 0, up to 100", setting->option);
}

static bool refuse_unknown(Parser *parser, const Setting *setting) {
    Spelling spelling = spelling_start(setting->name);
    for (size_t i = 0; i < flag_count; i++) spelling_consider(&spelling, flag_infos[i].name);
    inert_flags_consider(&spelling);
    if (!spelling.best)
        return error_set(parser->err, "unknown flag %s; remove it, or add -XX:+IgnoreUnrecognizedVMOptions",
                         setting->option);
    const FlagInfo *flag = flag_find(spelling.best);
    return error_set(parser->err, "unknown flag %s; did you mean -XX:%s%s%s?", setting->option,
                     flag            ? usage_before(flag)
                     : setting->sign ? "+"
                                     : "",
                     spelling.best, flag ? usage_after(flag) : "");
}

static bool refuse_for_release(Parser *parser, const FlagInfo *flag, const Setting *setting) {
    const JavaRelease *other = java_releases + RELEASE_COUNT - 1;
    while (!release_is(other, flag_releases(flag))) other--;
    return error_set(parser->err, "%s: Java %" PRId32 " has no such flag; remove it, or use a JDK %" PRId32,
                     setting->option, parser->options->release->feature, other->feature);
}

static bool parse_setting(Parser *parser, const Setting *setting) {
    const FlagInfo *flag = flag_find(setting->name);
    if (flag && !release_is(parser->options->release, flag_releases(flag))) {
        if (!parser->ignore_unrecognized) return refuse_for_release(parser, flag, setting);
        string_list_add(&parser->without_effect, setting->option);
        return true;
    }
    if (flag) return apply_setting(parser, flag, setting);
    for (size_t i = 0; i < COUNT_OF(aliases); i++) {
        if (strcmp(setting->name, aliases[i].name) != 0) continue;
        if (aliases[i].noted)
            string_list_take(parser->notes,
                             text_format("Java %" PRId32 " has no permanent generation, so %s is used as %s",
                                         parser->options->release->feature, aliases[i].name, aliases[i].replacement));
        return apply_setting(parser, flag_find(aliases[i].replacement), setting);
    }
    if (strcmp(setting->name, "MaxRAMPercentage") == 0)
        return parse_percentage(parser, setting, &parser->max_ram_percentage);
    if (strcmp(setting->name, "InitialRAMPercentage") == 0)
        return parse_percentage(parser, setting, &parser->initial_ram_percentage);
    if (!inert_flags_contain(setting->name) && !parser->ignore_unrecognized) return refuse_unknown(parser, setting);
    string_list_add(&parser->without_effect, setting->option);
    return true;
}

bool parse_flag(Parser *parser, const char *option) {
    for (size_t i = 0; i < COUNT_OF(shorthands); i++)
        if (strcmp(option, shorthands[i].option) == 0)
            return !shorthands[i].equivalent || parse_flag(parser, shorthands[i].equivalent);
    if (strcmp(option, "-XX:+UseConcMarkSweepGC") == 0) {
        parser->options->old_gen = OLD_GEN_FREE_LIST;
        string_list_add(parser->notes, "UseConcMarkSweepGC is used as --old-gen free-list, which stops the world");
        return true;
    }
    Setting setting = {.option = option};
    const char *name = option + strlen("-XX:");
    if (*name == '+' || *name == '-') setting.sign = *name++;
    size_t length = strcspn(name, "=");
    setting.name = text_format("%.*s", (int)length, name);
    setting.value = name[length] ? name + length + 1 : NULL;
    bool ok = parse_setting(parser, &setting);
    free(setting.name);
    return ok;
}

static int64_t share_of_ram(const Flags *flags, double percentage) {
    int64_t size = (int64_t)((double)flags->MaxRAM * percentage / 100);
    return size < 2 * MIB ? 2 * MIB : size > HEAP_SIZE_LIMIT ? HEAP_SIZE_LIMIT : size;
}

static bool settle_heap_size(Parser *parser) {
    Flags *flags = &parser->options->flags;
    if (flags->MaxHeapSize && flags->InitialHeapSize > flags->MaxHeapSize)
        return error_set(parser->err, "-Xms%s is above -Xmx: the allowed range is 0 to %s",
                         value_format_size(flags->InitialHeapSize).text, value_format_size(flags->MaxHeapSize).text);
    int64_t maximum = flags->MaxHeapSize;
    if (!maximum) {
        maximum = share_of_ram(flags, parser->max_ram_percentage > 0 ? parser->max_ram_percentage : 25);
        if (flags->InitialHeapSize > maximum) maximum = flags->InitialHeapSize;
        if (maximum != flags->MaxRAM / 4) flags->MaxHeapSize = maximum;
    }
    if (!flags->InitialHeapSize && parser->initial_ram_percentage > 0) {
        int64_t initial = share_of_ram(flags, parser->initial_ram_percentage);
        flags->InitialHeapSize = initial < maximum ? initial : maximum;
    }
    if (maximum > COMPRESSED_HEAP_LIMIT) flags->UseCompressedOops = false;
    return true;
}

static bool settle_stack_size(Parser *parser) {
    Flags *flags = &parser->options->flags;
    if (flags->ThreadStackSize == 0) flags->ThreadStackSize = flags_defaults().ThreadStackSize;
    parser->options->stack_size = (uint64_t)(flags->ThreadStackSize * KIB);
    return flags->ThreadStackSize * KIB >= STACK_SIZE_MINIMUM ||
           error_set(parser->err,
                     "-XX:ThreadStackSize=%" PRId64 ": the allowed range is %" PRId64 " to %" PRId64 " KiB",
                     flags->ThreadStackSize, STACK_SIZE_MINIMUM / KIB, STACK_SIZE_LIMIT / KIB);
}

bool settle_flags(Parser *parser) {
    Flags *flags = &parser->options->flags;
    if (flags->MinHeapFreeRatio > flags->MaxHeapFreeRatio)
        return error_set(parser->err,
                         "-XX:MinHeapFreeRatio=%" PRId64
                         " is above MaxHeapFreeRatio: the allowed range is 0 to %" PRId64,
                         flags->MinHeapFreeRatio, flags->MaxHeapFreeRatio);
    if (!flags->UseSerialGC) string_list_add(&parser->without_effect, "-XX:-UseSerialGC");
    flags->UseSerialGC = true;
    if (flags->UseCompactObjectHeaders && !flags->UseCompressedClassPointers) {
        string_list_add(parser->notes, "compact headers are off, since they need compressed class pointers");
        flags->UseCompactObjectHeaders = false;
    }
    if (flags->given.MaxDirectMemorySize) {
        char *size = text_format("%" PRId64, flags->MaxDirectMemorySize);
        options_set_property(parser->options, "sun.nio.MaxDirectMemorySize", size);
        free(size);
    }
    return settle_heap_size(parser) && settle_stack_size(parser);
}
