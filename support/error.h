// Failures of files and of the host. The lowest layer says what went wrong, callers add where, and main prints it once.
#pragma once

#include <stdbool.h>

// The exit status for a failure of Tenure itself, as opposed to one of the program it runs.
enum { EXIT_TENURE_FAILURE = 70 };

typedef struct {
    char message[1024]; // one line; longer text is cut
} Error;

// Both return false, so that a failing function can end with `return error_set(...)`.
bool error_set(Error *err, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Puts "<text>: " in front of the message.
bool error_prefix(Error *err, const char *format, ...) __attribute__((format(printf, 2, 3)));
