// Failures that end the process.
#pragma once

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// A failed ASSERT is a bug in Tenure: no jar, trace or flag may trip one. It stays on in release builds, and aborts.
#define ASSERT(condition, ...) (LIKELY(condition) ? (void)0 : fatal_assertion(__FILE__, __LINE__, __VA_ARGS__))
// For one that costs too much for that. It is on in the builds for tests that define TENURE_CHECKED.
#ifdef TENURE_CHECKED
#define IS_CHECKED_BUILD 1
#else
#define IS_CHECKED_BUILD 0
#endif
#define CHECK(condition, ...) ASSERT(!IS_CHECKED_BUILD || (condition), __VA_ARGS__)
#define UNREACHABLE(...) fatal_assertion(__FILE__, __LINE__, __VA_ARGS__)

_Noreturn void fatal_assertion(const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4), cold));

// Prints one line, runs the clean-up and exits: for host failures that no caller can handle.
_Noreturn void fatal(const char *format, ...) __attribute__((format(printf, 1, 2), cold));

// Sets the program's name for messages and the status that `fatal` exits with (by default "tenure" and 70).
void fatal_set_program(const char *name, int exit_status);
// Sets what `fatal` runs, once, before it exits; NULL for nothing.
void fatal_set_cleanup(void (*cleanup)(void));
