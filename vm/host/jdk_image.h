// Reads a JDK's lib/modules file, in the jimage format: a perfect hash table from "/module/path" to a resource.
// Nothing in the file is trusted: a damaged entry is one that is not found.
#pragma once

#include "support/error.h"

#include <stddef.h>
#include <stdint.h>

typedef struct JdkImage JdkImage;

typedef struct {
    const uint8_t *bytes; // the image's, until it closes
    uint32_t size;
} JdkResource;

// Both return NULL for what is not an image, or is compressed in a way that jlink does not have.
JdkImage *jdk_image_open(const char *path, Error *err);
// `bytes` must outlive the image.
JdkImage *jdk_image_from_bytes(const uint8_t *bytes, size_t size, Error *err);
// Accepts NULL.
void jdk_image_close(JdkImage *image);

// Finds "/java.base/java/lang/Object.class", and expands it if it is compressed.
bool jdk_image_find(JdkImage *image, const char *name, JdkResource *found);
// The name, inside the image, of the module with classes in the package "java/lang", or NULL.
const char *jdk_image_package_module(JdkImage *image, const char *package);

// The image's open file, or -1 if it was made from bytes.
int jdk_image_descriptor(const JdkImage *image);
size_t jdk_image_size(const JdkImage *image);
