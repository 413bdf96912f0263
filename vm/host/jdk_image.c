// The file is a header, then the redirect table, the location offsets, the locations, the strings and the resources.
// Numbers are in the byte order of the machine, except in a location, where they are big-endian.
#include "vm/host/jdk_image.h"

#include "support/containers.h"
#include "vm/host/jdk_compression.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define IMAGE_MAGIC UINT32_C(0xCAFEDADA)
enum { IMAGE_VERSION = 1 << 16, HASH_PRIME = 0x01000193 };

typedef struct {
    uint32_t magic, version, flags, resource_count, table_length, locations_size, strings_size;
} Header;

typedef enum { END, MODULE, PARENT, BASE, EXTENSION, OFFSET, COMPRESSED_SIZE, SIZE, ATTRIBUTE_COUNT } Attribute;

typedef struct {
    uint64_t values[ATTRIBUTE_COUNT];
} Location;

struct JdkImage {
    const uint8_t *bytes;
    size_t size;
    int descriptor;
    Header header;
    size_t redirects, offsets, locations, strings, resources; // where each part starts
    uint8_t **expanded; // growable: the resources that were compressed, each a growable array
};

static uint32_t word_at(const uint8_t *words, size_t index) {
    uint32_t word;
    memcpy(&word, words + index * sizeof word, sizeof word);
    return word;
}

// The table is known to end in a NUL.
static JdkStrings strings_of(const JdkImage *image) {
    return (JdkStrings){(const char *)image->bytes + image->strings, image->header.strings_size};
}

static const char *string_at(const JdkImage *image, uint64_t offset) {
    return jdk_string_at(strings_of(image), offset);
}

static uint32_t hash_slot(const JdkImage *image, const char *name, uint32_t seed) {
    for (; *name; name++) seed = (seed * HASH_PRIME) ^ (uint8_t)*name;
    return (seed & INT32_MAX) % image->header.table_length;
}

// Each attribute is a byte that holds its kind and its length less one, and then its value.
static bool read_location(const JdkImage *image, uint32_t slot, Location *location) {
    *location = (Location){0};
    size_t at = image->locations + word_at(image->bytes + image->offsets, slot);
    while (at < image->strings) {
        uint8_t kind = image->bytes[at] >> 3;
        size_t length = (image->bytes[at++] & 7U) + 1;
        if (kind == END) return true;
        if (kind >= ATTRIBUTE_COUNT || length > image->strings - at) return false;
        uint64_t value = 0;
        while (length--) value = value << 8 | image->bytes[at++];
        location->values[kind] = value;
    }
    return false;
}

static bool skip(const char **name, const char *part) {
    size_t length = strlen(part);
    if (strncmp(*name, part, length) != 0) return false;
    *name += length;
    return true;
}

static bool has_name(const JdkImage *image, const Location *location, const char *name) {
    const char *module = string_at(image, location->values[MODULE]);
    const char *parent = string_at(image, location->values[PARENT]);
    const char *extension = string_at(image, location->values[EXTENSION]);
    if (*module && !(skip(&name, "/") && skip(&name, module) && skip(&name, "/"))) return false;
    if (*parent && !(skip(&name, parent) && skip(&name, "/"))) return false;
    if (!skip(&name, string_at(image, location->values[BASE]))) return false;
    if (*extension && !(skip(&name, ".") && skip(&name, extension))) return false;
    return *name == '\0';
}

static bool locate(const JdkImage *image, const char *name, Location *location) {
    int32_t redirect = (int32_t)word_at(image->bytes + image->redirects, hash_slot(image, name, HASH_PRIME));
    if (redirect == 0) return false;
    uint32_t slot = redirect < 0 ? ~(uint32_t)redirect : hash_slot(image, name, (uint32_t)redirect);
    return slot < image->header.table_length && read_location(image, slot, location) && has_name(image, location, name);
}

static bool read_resource(JdkImage *image, const Location *location, JdkResource *found, Error *err) {
    bool is_compressed = location->values[COMPRESSED_SIZE] != 0;
    uint64_t offset = location->values[OFFSET], room = image->size - image->resources;
    uint64_t size = location->values[is_compressed ? COMPRESSED_SIZE : SIZE];
    if (offset > room || size > room - offset || size > INT32_MAX) return error_set(err, "it is cut short");
    *found = (JdkResource){image->bytes + image->resources + offset, (uint32_t)size};
    if (!is_compressed) return true;
    uint8_t *bytes = jdk_compression_expand(found->bytes, found->size, strings_of(image), err);
    if (!bytes) return false;
    arrput(image->expanded, bytes);
    *found = (JdkResource){bytes, (uint32_t)arrlenu(bytes)};
    return true;
}

bool jdk_image_find(JdkImage *image, const char *name, JdkResource *found) {
    Location location;
    Error ignored;
    return locate(image, name, &location) && read_resource(image, &location, found, &ignored);
}

// "/packages/java.lang" lists pairs of words: whether the module has only subpackages there, and its name.
const char *jdk_image_package_module(JdkImage *image, const char *package) {
    if (strchr(package, '.')) return NULL;
    char *name = text_format("/packages/%s", package);
    for (char *c = name + strlen("/packages/"); (c = strchr(c, '/'));) *c = '.';
    JdkResource modules = {0};
    bool found = jdk_image_find(image, name, &modules);
    free(name);
    for (size_t i = 0; found && i + 1 < modules.size / sizeof(uint32_t); i += 2)
        if (word_at(modules.bytes, i) == 0) return string_at(image, word_at(modules.bytes, i + 1));
    return NULL;
}

static bool read_header(JdkImage *image, Error *err) {
    Header *header = &image->header;
    if (image->size >= sizeof *header) memcpy(header, image->bytes, sizeof *header);
    if (header->magic != IMAGE_MAGIC) return error_set(err, "not a JDK module image; reinstall the JDK");
    if (header->version != IMAGE_VERSION)
        return error_set(err, "the image has format %u.%u, and Tenure reads 1.0; use another JDK",
                         header->version >> 16, header->version & 0xffff);
    image->redirects = sizeof *header;
    image->offsets = image->redirects + (size_t)header->table_length * sizeof(uint32_t);
    image->locations = image->offsets + (size_t)header->table_length * sizeof(uint32_t);
    image->strings = image->locations + header->locations_size;
    image->resources = image->strings + header->strings_size;
    if (header->table_length == 0 || header->strings_size == 0 || image->resources > image->size ||
        image->bytes[image->resources - 1] != '\0')
        return error_set(err, "the image's index is damaged or cut short; reinstall the JDK");
    return true;
}

// Without this, a compression that Tenure does not know would show only as a missing class.
static bool check_compression(JdkImage *image, Error *err) {
    Location location;
    JdkResource found;
    if (!locate(image, "/java.base/java/lang/Object.class", &location) || !location.values[COMPRESSED_SIZE])
        return true;
    return read_resource(image, &location, &found, err) || error_prefix(err, "java.lang.Object");
}

JdkImage *jdk_image_from_bytes(const uint8_t *bytes, size_t size, Error *err) {
    JdkImage image = {.bytes = bytes, .size = size, .descriptor = -1};
    return read_header(&image, err) && check_compression(&image, err) ? memory_copy(&image, sizeof image) : NULL;
}

static JdkImage *map_image(int descriptor, Error *err) {
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        return jdk_image_from_bytes((const uint8_t *)"", 0, err);
    size_t size = (size_t)status.st_size;
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    if (bytes == MAP_FAILED) {
        error_set(err, "cannot map it: %s", strerror(errno));
        return NULL;
    }
    JdkImage *image = jdk_image_from_bytes(bytes, size, err);
    if (image)
        image->descriptor = descriptor;
    else
        munmap(bytes, size);
    return image;
}

JdkImage *jdk_image_open(const char *path, Error *err) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) {
        error_set(err, "%s: %s; name a JDK with --jdk", path, strerror(errno));
        return NULL;
    }
    JdkImage *image = map_image(descriptor, err);
    if (!image) {
        close(descriptor);
        error_prefix(err, "%s", path);
    }
    return image;
}

void jdk_image_close(JdkImage *image) {
    if (!image) return;
    for (ptrdiff_t i = 0; i < arrlen(image->expanded); i++) arrfree(image->expanded[i]);
    arrfree(image->expanded);
    if (image->descriptor >= 0) {
        munmap((void *)image->bytes, image->size);
        close(image->descriptor);
    }
    free(image);
}

int jdk_image_descriptor(const JdkImage *image) { return image->descriptor; }

size_t jdk_image_size(const JdkImage *image) { return image->size; }
