#include "vm/options/flags.h"

#include "support/fatal.h"
#include "support/memory.h"

#include <string.h>

#define OFFSETS(name) offsetof(Flags, name), offsetof(Flags, given.name)
#define AS_BOOL_INFO(name, value) {#name, FLAG_BOOL, 0, 1, OFFSETS(name)},
#define AS_NUMBER_INFO(name, value, minimum, maximum) {#name, FLAG_NUMBER, minimum, maximum, OFFSETS(name)},
#define AS_TEXT_INFO(name) {#name, FLAG_TEXT, 0, 0, OFFSETS(name)},

const FlagInfo flag_infos[] = {FLAG_LIST(AS_BOOL_INFO, AS_NUMBER_INFO, AS_TEXT_INFO)};
const size_t flag_count = COUNT_OF(flag_infos);

#define AS_BOOL_DEFAULT(name, value) .name = (value),
#define AS_NUMBER_DEFAULT(name, value, minimum, maximum) .name = (value),
#define AS_TEXT_DEFAULT(name) .name = NULL,

#define FIELD(Type, flags, offset) (*(Type *)((char *)(flags) + (offset)))

Flags flags_defaults(void) { return (Flags){FLAG_LIST(AS_BOOL_DEFAULT, AS_NUMBER_DEFAULT, AS_TEXT_DEFAULT)}; }

void flags_free(Flags *flags) {
    for (size_t i = 0; i < flag_count; i++)
        if (flag_infos[i].type == FLAG_TEXT) free(FIELD(char *, flags, flag_infos[i].value_offset));
}

const FlagInfo *flag_find(const char *name) {
    for (size_t i = 0; i < flag_count; i++)
        if (strcmp(flag_infos[i].name, name) == 0) return &flag_infos[i];
    return NULL;
}

Releases flag_releases(const FlagInfo *flag) {
    static const struct {
        const char *part; // of the name
        Releases releases;
    } limited[] = {{"BiasedLocking", IN_17}, {"ScavengeBeforeFullGC", UNTIL_21}, {"UseCompactObjectHeaders", SINCE_25}};
    for (size_t i = 0; i < COUNT_OF(limited); i++)
        if (strstr(flag->name, limited[i].part)) return limited[i].releases;
    return IN_EVERY_RELEASE;
}

bool flag_given(const Flags *flags, const FlagInfo *flag) { return FIELD(bool, flags, flag->given_offset); }
bool flag_bool(const Flags *flags, const FlagInfo *flag) { return FIELD(bool, flags, flag->value_offset); }
int64_t flag_number(const Flags *flags, const FlagInfo *flag) { return FIELD(int64_t, flags, flag->value_offset); }
const char *flag_text(const Flags *flags, const FlagInfo *flag) { return FIELD(char *, flags, flag->value_offset); }

void flag_set_bool(Flags *flags, const FlagInfo *flag, bool value) {
    FIELD(bool, flags, flag->value_offset) = value;
    FIELD(bool, flags, flag->given_offset) = true;
}

void flag_set_number(Flags *flags, const FlagInfo *flag, int64_t value) {
    FIELD(int64_t, flags, flag->value_offset) = value;
    FIELD(bool, flags, flag->given_offset) = true;
}

void flag_set_text(Flags *flags, const FlagInfo *flag, const char *value) {
    char *copy = text_copy(value);
    free(FIELD(char *, flags, flag->value_offset));
    FIELD(char *, flags, flag->value_offset) = copy;
    FIELD(bool, flags, flag->given_offset) = true;
}
