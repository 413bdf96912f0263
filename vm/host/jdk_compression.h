// Undoes `jlink --compress` for one resource of a JDK image: zip, the sharing of strings, or one over the other.
// Nothing in the image is trusted.
#pragma once

#include "support/error.h"

#include <stddef.h>
#include <stdint.h>

// The image's table of strings, which ends in a NUL.
typedef struct {
    const char *text;
    size_t size;
} JdkStrings;

// "" for an offset outside the table.
static inline const char *jdk_string_at(JdkStrings strings, uint64_t offset) {
    return offset < strings.size ? strings.text + offset : "";
}

// Returns a growable array for the caller to free, or NULL.
uint8_t *jdk_compression_expand(const uint8_t *bytes, size_t size, JdkStrings strings, Error *err);
