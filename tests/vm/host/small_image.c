#include "tests/vm/host/small_image.h"

#include "support/containers.h"

#include <string.h>
#include <zlib.h>

enum { SLOTS = 31, PRIME = 0x01000193 };
enum {
    MODULE = 1 << 3,
    PARENT = 2 << 3,
    BASE = 3 << 3,
    EXTENSION = 4 << 3,
    OFFSET = 5 << 3,
    PACKED = 6 << 3,
    SIZE = 7 << 3
};

static uint32_t slot_of(const char *name) {
    uint32_t hash = PRIME;
    for (; *name; name++) hash = (hash * PRIME) ^ (uint8_t)*name;
    return (hash & INT32_MAX) % SLOTS;
}

#define APPEND(image, array) memcpy(arraddnptr(image, sizeof(array)), array, sizeof(array))

enum { COMPRESSOR_NAME = 53 };

static uint8_t *class_resource(const char *compressor) {
    const uint8_t code[] = {'c', 'o', 'd', 'e'};
    uint8_t *resource = NULL, zipped[32];
    if (!compressor) {
        APPEND(resource, code);
        return resource;
    }
    uLongf size = sizeof zipped;
    compress(zipped, &size, code, sizeof code);
    const uint32_t header[] = {0xCAFEFAFA, (uint32_t)size, 0, sizeof code, 0, COMPRESSOR_NAME, 0};
    APPEND(resource, header);
    arrput(resource, 1);
    memcpy(arraddnptr(resource, size), zipped, size);
    return resource;
}

uint8_t *small_image(const char *compressor) {
    char strings[COMPRESSOR_NAME + 16] = "\0java.base\0java/lang\0Object\0class\0packages\0java.lang";
    if (compressor) memcpy(strings + COMPRESSOR_NAME, compressor, strlen(compressor) + 1);
    uint8_t *code = class_resource(compressor), size = (uint8_t)arrlen(code);
    const uint8_t class_location[] = {MODULE, 1, PARENT, 11, BASE, 21, EXTENSION, 28, PACKED, compressor ? size : 0,
                                      SIZE,   4, 0};
    const uint8_t package_location[] = {MODULE, 34, BASE, 43, OFFSET, size, SIZE, 8, 0};
    const uint32_t header[] = {0xCAFEDADA,    1 << 16, 0, 2, SLOTS, sizeof class_location + sizeof package_location,
                               sizeof strings};
    const uint32_t offsets[SLOTS] = {0, sizeof class_location}, package[] = {0, 1};
    int32_t redirects[SLOTS] = {0};
    redirects[slot_of("/java.base/java/lang/Object.class")] = -1;
    redirects[slot_of("/packages/java.lang")] = -2;

    uint8_t *image = NULL;
    APPEND(image, header);
    APPEND(image, redirects);
    APPEND(image, offsets);
    APPEND(image, class_location);
    APPEND(image, package_location);
    APPEND(image, strings);
    memcpy(arraddnptr(image, size), code, size);
    arrfree(code);
    APPEND(image, package);
    return image;
}
