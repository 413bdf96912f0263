#include "vm/host/jdk_compression.h"

#include "support/containers.h"
#include "support/fatal.h"

#include <string.h>
#include <zlib.h>

#define LAYER_MAGIC UINT32_C(0xCAFEFAFA)
enum { LARGEST_RESOURCE = 1 << 26, MOST_LAYERS = 4 };

// What each compressor puts before its output, in the byte order of the machine.
typedef struct __attribute__((packed)) {
    uint32_t magic;
    uint64_t compressed_size, size;
    uint32_t compressor, settings; // offsets of strings
    uint8_t is_innermost;
} Layer;

// Reading past the end gives zeros, and sets `failed`.
typedef struct {
    const uint8_t *next, *end;
    bool failed;
} Reader;

static void append(uint8_t **out, const void *bytes, size_t size) {
    if (size > 0) memcpy(arraddnptr(*out, size), bytes, size);
}

static Reader read_part(Reader *in, size_t size) {
    in->failed |= size > (size_t)(in->end - in->next);
    Reader part = {in->next, in->failed ? in->next : in->next + size, in->failed};
    in->next = part.end;
    return part;
}

static uint32_t read_big_endian(Reader *in, size_t size, uint32_t high_bits) {
    Reader part = read_part(in, size);
    while (part.next < part.end) high_bits = high_bits << 8 | *part.next++;
    return high_bits;
}

static void copy_bytes(Reader *in, size_t size, uint8_t **out) {
    Reader part = read_part(in, size);
    append(out, part.next, (size_t)(part.end - part.next));
}

static uint32_t copy_u2(Reader *in, uint8_t **out) {
    uint32_t value = read_big_endian(in, 2, 0);
    append(out, (uint8_t[]){(uint8_t)(value >> 8), (uint8_t)value}, 2);
    return value;
}

// ---- String sharing: a class file whose Utf8 constants may be offsets into the image's strings

enum { TAG_UTF8 = 1, TAG_LONG = 5, TAG_DOUBLE = 6, TAG_SHARED_STRING = 23, TAG_SHARED_DESCRIPTOR = 25 };

// Four bytes, or if the top bit is set, as many as the next two bits say.
static uint32_t read_packed(Reader *in) {
    uint32_t first = read_big_endian(in, 1, 0), size = first >> 5 & 3;
    if (!(first & 0x80)) return read_big_endian(in, 3, first);
    in->failed |= size == 0;
    return in->failed ? 0 : read_big_endian(in, size - 1, first & 0x1f);
}

static void append_text(uint8_t **out, const char *text) { append(out, text, strnlen(text, UINT16_MAX + 1)); }

// The descriptor is stored without its class names. A package and a name follow for each "L".
static void append_descriptor(Reader *in, JdkStrings strings, uint8_t **out) {
    const char *shape = jdk_string_at(strings, read_packed(in));
    Reader names = read_part(in, read_packed(in));
    bool has_names = names.next < names.end;
    for (size_t start = arrlenu(*out); *shape && arrlenu(*out) - start <= UINT16_MAX; shape++) {
        arrput(*out, (uint8_t)*shape);
        if (*shape != 'L' || !has_names) continue;
        const char *package = jdk_string_at(strings, read_packed(&names));
        append_text(out, package);
        if (*package) arrput(*out, '/');
        append_text(out, jdk_string_at(strings, read_packed(&names)));
    }
    in->failed |= names.failed;
}

static void restore_utf8(Reader *in, uint32_t tag, JdkStrings strings, uint8_t **out) {
    append(out, (uint8_t[]){TAG_UTF8, 0, 0}, 3);
    size_t start = arrlenu(*out);
    if (tag == TAG_SHARED_STRING)
        append_text(out, jdk_string_at(strings, read_packed(in)));
    else
        append_descriptor(in, strings, out);
    size_t length = arrlenu(*out) - start;
    in->failed |= length > UINT16_MAX;
    (*out)[start - 2] = (uint8_t)(length >> 8);
    (*out)[start - 1] = (uint8_t)length;
}

static void copy_constant(Reader *in, uint32_t tag, uint8_t **out) {
    // JVMS 4.4
    static const uint8_t sizes[] = {[3] = 4,  [4] = 4,  [5] = 8,  [6] = 8,  [7] = 2,  [8] = 2,  [9] = 4,  [10] = 4,
                                    [11] = 4, [12] = 4, [15] = 3, [16] = 2, [17] = 4, [18] = 4, [19] = 2, [20] = 2};
    arrput(*out, (uint8_t)tag);
    if (tag == TAG_UTF8)
        copy_bytes(in, copy_u2(in, out), out);
    else if (tag < COUNT_OF(sizes) && sizes[tag])
        copy_bytes(in, sizes[tag], out);
    else
        in->failed = true;
}

static bool unshare_strings(Reader in, JdkStrings strings, uint8_t **out) {
    copy_bytes(&in, 8, out); // the magic number and the version
    uint32_t count = copy_u2(&in, out);
    for (uint32_t index = 1; index < count && !in.failed; index++) {
        uint32_t tag = read_big_endian(&in, 1, 0);
        if (tag == TAG_SHARED_STRING || tag == TAG_SHARED_DESCRIPTOR)
            restore_utf8(&in, tag, strings, out);
        else
            copy_constant(&in, tag, out);
        if (tag == TAG_LONG || tag == TAG_DOUBLE) index++;
        in.failed |= arrlen(*out) > LARGEST_RESOURCE;
    }
    copy_bytes(&in, (size_t)(in.end - in.next), out);
    return !in.failed;
}

// ---- Layers

static bool unzip(Reader in, uint64_t size, uint8_t **out) {
    if (size > LARGEST_RESOURCE) return false;
    arrsetcap(*out, size + 1);
    uLongf filled = size;
    bool ok = uncompress(*out, &filled, in.next, (uLong)(in.end - in.next)) == Z_OK;
    if (ok) arrsetlen(*out, filled);
    return ok;
}

static bool is_layer(const uint8_t *bytes, size_t size) {
    return size >= sizeof(Layer) && ((const Layer *)bytes)->magic == LAYER_MAGIC;
}

static uint8_t *damaged(Error *err) {
    error_set(err, "its compressed form is damaged; make the image again");
    return NULL;
}

static uint8_t *expand_layer(const uint8_t *bytes, size_t size, JdkStrings strings, Error *err) {
    const Layer *layer = (const Layer *)bytes;
    const char *compressor = jdk_string_at(strings, layer->compressor);
    bool is_zip = strcmp(compressor, "zip") == 0;
    if (!is_zip && strcmp(compressor, "compact-cp") != 0) {
        error_set(err, "it is compressed neither by zip nor by sharing strings; run jlink without --compress");
        return NULL;
    }
    Reader in = {.next = bytes + sizeof *layer, .end = bytes + size};
    uint8_t *out = NULL;
    if (is_zip ? unzip(in, layer->size, &out) : unshare_strings(in, strings, &out)) return out;
    arrfree(out);
    return damaged(err);
}

uint8_t *jdk_compression_expand(const uint8_t *bytes, size_t size, JdkStrings strings, Error *err) {
    uint8_t *out = is_layer(bytes, size) ? expand_layer(bytes, size, strings, err) : damaged(err);
    for (int layers = 1; out && is_layer(out, arrlenu(out)); layers++) {
        uint8_t *inner = layers < MOST_LAYERS ? expand_layer(out, arrlenu(out), strings, err) : damaged(err);
        arrfree(out);
        out = inner;
    }
    return out;
}
