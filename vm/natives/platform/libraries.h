// What the natives that load libraries share.
#pragma once

#include <stdbool.h>
#include <string.h>

// What NativeLibraryImpl.handle holds for a library whose natives are Tenure's own.
enum { BUILT_IN_HANDLE = 1 };

// Takes a name such as "libzip.so".
bool library_is_built_in(const char *file);

// `names` ends with NULL.
static inline bool string_is_among(const char *name, const char *const *names) {
    while (*names && strcmp(name, *names) != 0) names++;
    return *names != NULL;
}
