// Variable-length integers: seven bits a byte, lowest first, the top bit set on all but the last.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { VARINT_MAX_BYTES = 10 };

// Maps values near zero, of either sign, to small ones.
static inline uint64_t zigzag(uint64_t value) { return value << 1 ^ (0 - (value >> 63)); }
static inline uint64_t unzigzag(uint64_t value) { return value >> 1 ^ (0 - (value & 1)); }

// Returns the end of what it wrote.
static inline uint8_t *varint_write(uint8_t *out, uint64_t value) {
    for (; value >= 0x80; value >>= 7) *out++ = (uint8_t)(value | 0x80);
    *out++ = (uint8_t)value;
    return out;
}

// Returns the end of what it read, or NULL if the value is too long or runs past `end`.
static inline const uint8_t *varint_read(const uint8_t *in, const uint8_t *end, uint64_t *value) {
    uint64_t result = 0;
    for (unsigned shift = 0; shift < 64 && in < end; shift += 7) {
        uint8_t byte = *in++;
        result |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) {
            *value = result;
            return in;
        }
    }
    return NULL;
}
