// The values of the -XX flags, by field for the VM and by name for the command line and the management beans.
#pragma once

#include "vm/options/flag_list.h"
#include "vm/options/release.h"

#include <stdbool.h>
#include <stddef.h>

#define AS_BOOL_FIELD(name, ...) bool name;
#define AS_NUMBER_FIELD(name, ...) int64_t name;
#define AS_TEXT_FIELD(name) char *name; /* NULL when not given */
#define AS_GIVEN_FIELD(name) bool name;

// flags.UseTLAB is the value; flags.given.UseTLAB says whether the command line set it.
typedef struct {
    FLAG_LIST(AS_BOOL_FIELD, AS_NUMBER_FIELD, AS_TEXT_FIELD)
    struct {
        FLAG_LIST(AS_BOOL_FIELD, AS_BOOL_FIELD, AS_GIVEN_FIELD)
    } given;
} Flags;

typedef enum { FLAG_BOOL, FLAG_NUMBER, FLAG_TEXT } FlagType;

typedef struct {
    const char *name;
    FlagType type;
    int64_t minimum, maximum;
    size_t value_offset, given_offset; // in Flags
} FlagInfo;

extern const FlagInfo flag_infos[];
extern const size_t flag_count;

Flags flags_defaults(void);
void flags_free(Flags *flags);

// NULL when Tenure has no flag of that name.
const FlagInfo *flag_find(const char *name);

// Those whose HotSpot has the flag. In any other release it keeps its default.
Releases flag_releases(const FlagInfo *flag);

bool flag_given(const Flags *flags, const FlagInfo *flag);
// Each getter and setter takes a flag of its own type. A setter marks the flag as given, and checks no range.
bool flag_bool(const Flags *flags, const FlagInfo *flag);
int64_t flag_number(const Flags *flags, const FlagInfo *flag);
const char *flag_text(const Flags *flags, const FlagInfo *flag);
void flag_set_bool(Flags *flags, const FlagInfo *flag, bool value);
void flag_set_number(Flags *flags, const FlagInfo *flag, int64_t value);
void flag_set_text(Flags *flags, const FlagInfo *flag, const char *value); // copies it
