// The ways of executing a program that a release has changed. A trace stores the names of the rules that it was
// recorded under, and its replay follows just those, so that older traces keep replaying. A new run follows them all.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Names are stored in traces: add new ones, never rename.
// clang-format off
#define RULE_LIST(X) \
    X(VARIED_NANO_ORIGIN, "varied-nano-origin") /* nanoTime starts from the seed and the salt */ \
    X(WHOLE_WRITES, "whole-writes") /* a blocking gather write or transfer goes on until all is written */ \
    X(FAIR_SPINNING, "fair-spinning") /* a thread that spins gives way */ \
    X(HANG_WATCH, "hang-watch") /* circles include read locks, and end a run of explore at once */ \
    X(WORK_TAKES_TIME, "work-takes-time") /* natives, collections and host calls move the clock */ \
    X(REAL_MAPPINGS, "real-mappings") /* the log holds what a load finds changed, and not pages after each call */ \
    X(UNTIMED_FRAMES, "untimed-frames") /* the roots in threads add nothing to the time of a pause */ \
    X(NATIVE_CODE, "native-code") /* native libraries are loaded, and not refused */ \
    X(MORE_FLAGS, "more-flags") /* the diagnostic bean shows the flags that the first release lacked */ \
    X(SHARED_START, "shared-start") /* the seed and schedule of a run of explore apply only from its first thread */ \
    /* the end */
// clang-format on

#define AS_RULE(rule, name) RULE_##rule,
typedef enum { RULE_LIST(AS_RULE) RULE_COUNT } ExecutionRule;
#undef AS_RULE

// A set of them.
typedef uint64_t Rules;
_Static_assert(RULE_COUNT < 64, "Rules has a bit for each");
#define ALL_RULES ((UINT64_C(1) << RULE_COUNT) - 1)

static inline bool rules_have(Rules rules, ExecutionRule rule) { return rules >> rule & 1; }

extern const char *const rule_names[RULE_COUNT];
