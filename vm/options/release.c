#include "vm/options/release.h"

#include <stddef.h>

const JavaRelease java_releases[RELEASE_COUNT] = {
    {.feature = 17, .self = IN_17, .class_version = 61, .jni_version = 0xa0000},
    {.feature = 21,
     .self = IN_21,
     .class_version = 65,
     .jni_version = 0x150000,
     .messages = {.describes_missing_fields = true}},
    {.feature = 25,
     .self = IN_25,
     .class_version = 69,
     .jni_version = 0x180000,
     .messages = {.describes_missing_fields = true, .explains_sealing = true, .names_conflicts = true},
     .unmounts_with_monitors = true,
     .verifies_redefined_jdk = true,
     .heap = {.locks_in_place = true,
              .joins_references = true,
              .packs_arrays = true,
              .puts_off_full = true,
              .logs_tersely = true}},
};

const JavaRelease *release_find(int64_t feature) {
    for (const JavaRelease *release = java_releases; release < java_releases + RELEASE_COUNT; release++)
        if (release->feature == feature) return release;
    return NULL;
}
