// Big-endian reads from a range of bytes. Reading past the end gives zeros and sets `overrun`.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *at, *end;
    bool overrun;
} ByteReader;

static inline uint16_t load_u2(const uint8_t *bytes) { return (uint16_t)(bytes[0] << 8 | bytes[1]); }
static inline uint32_t load_u4(const uint8_t *bytes) { return (uint32_t)load_u2(bytes) << 16 | load_u2(bytes + 2); }

static inline ByteReader reader_over(const uint8_t *bytes, size_t size) {
    return (ByteReader){bytes, bytes ? bytes + size : NULL, false};
}
static inline size_t reader_remaining(const ByteReader *in) { return (size_t)(in->end - in->at); }

// Returns the next `size` bytes, or NULL.
static inline const uint8_t *read_bytes(ByteReader *in, size_t size) {
    if (size > reader_remaining(in)) {
        in->at = in->end;
        in->overrun = true;
        return NULL;
    }
    in->at += size;
    return in->at - size;
}

static inline uint8_t read_u1(ByteReader *in) {
    const uint8_t *bytes = read_bytes(in, 1);
    return bytes ? *bytes : 0;
}
static inline uint16_t read_u2(ByteReader *in) {
    const uint8_t *bytes = read_bytes(in, 2);
    return bytes ? load_u2(bytes) : 0;
}
static inline uint32_t read_u4(ByteReader *in) {
    const uint8_t *bytes = read_bytes(in, 4);
    return bytes ? load_u4(bytes) : 0;
}
