// The releases of Java that Tenure runs. What differs between them is data: here, in vm/model/jdk_names.def, and in the
// tables of natives and of flags.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// A set of releases.
typedef enum {
    IN_EVERY_RELEASE = 0,
    IN_17 = 1 << 0,
    IN_21 = 1 << 1,
    IN_25 = 1 << 2,
    UNTIL_21 = IN_17 | IN_21,
    SINCE_21 = IN_21 | IN_25,
    SINCE_25 = IN_25,
} Releases;

// Where a release's HotSpot, with the Serial collector, parts from that of 17.
typedef struct {
    bool locks_in_place;   // a thin lock clears one bit of the mark word, so it leaves room for a hash
    bool joins_references; // a class's references come first if its superclasses' fields end with one
    bool packs_arrays;     // elements are aligned to their own size, not to 8 bytes
    bool puts_off_full;    // a full collection runs only if a young one is unsafe or fails
    bool logs_tersely;     // in the age table and the summary at exit
} HeapTraits;

// Where its error messages part from those of 17.
typedef struct {
    bool describes_missing_fields; // NoSuchFieldError has the class and the type
    bool explains_sealing;         // a subclass that is not permitted is told which rule it breaks
    bool names_conflicts;          // an interface call to conflicting default methods is no AbstractMethodError
} MessageTraits;

typedef struct JavaRelease {
    int32_t feature; // such as 17
    Releases self;
    uint16_t class_version;      // the newest major version of a class file
    int32_t jni_version;         // as GetVersion gives it
    bool unmounts_with_monitors; // a virtual thread that holds or awaits one can leave its carrier
    bool verifies_redefined_jdk; // the new bytes for a class of the boot loader are verified too
    HeapTraits heap;
    MessageTraits messages;
} JavaRelease;

#define RELEASE_NAMES "17, 21 or 25" // for messages
enum { RELEASE_COUNT = 3 };
extern const JavaRelease java_releases[RELEASE_COUNT]; // oldest first

// NULL if it is not supported.
const JavaRelease *release_find(int64_t feature);

static inline bool release_is(const JavaRelease *release, Releases among) {
    return among == IN_EVERY_RELEASE || among & release->self;
}
