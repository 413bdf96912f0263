#include "vm/options/release.h"

#include <stddef.h>

const JavaRelease java_releases[RELEASE_COUNT] = {
    {.feature = 17, .self = IN_17, .class_version = 61},
    {.feature = 21, .self = IN_21, .class_version = 65},
    {.feature = 25, .self = IN_25, .class_version = 69},
};

const JavaRelease *release_find(int64_t feature) {
    for (const JavaRelease *release = java_releases; release < java_releases + RELEASE_COUNT; release++)
        if (release->feature == feature) return release;
    return NULL;
}
