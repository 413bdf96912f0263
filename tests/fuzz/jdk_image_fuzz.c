// The input is a module image.
#include "support/fatal.h"
#include "support/memory.h"
#include "vm/host/jdk_image.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error err;
    JdkImage *image = jdk_image_from_bytes(data, size, &err);
    if (!image) return 0;
    JdkResource found;
    // The sanitizer checks that every byte is there.
    if (jdk_image_find(image, "/java.base/java/lang/Object.class", &found)) free(memory_copy(found.bytes, found.size));
    const char *module = jdk_image_package_module(image, "java/lang");
    ASSERT(!module || strlen(module) < size, "a module's name is longer than the image");
    jdk_image_close(image);
    return 0;
}
