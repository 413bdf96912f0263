// Decoding UTF-8, and the modified UTF-8 of class files (JVMS 4.4.7).
#pragma once

#include <stdint.h>

enum { UTF8_LARGEST_CODE = 0x10ffff, UTF8_MALFORMED };

// Takes one character, or at least one byte of what is malformed, from text that is not empty. Unlike a standard
// decoder it accepts surrogates, and forms that are longer than they need be, such as the two-byte NUL.
static inline uint32_t utf8_decode(const uint8_t **text, const uint8_t *end) {
    const uint8_t lead = *(*text)++;
    if (lead < 0x80) return lead;
    const int more = lead >= 0xf8 ? 0 : lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : lead >= 0xc0 ? 1 : 0;
    if (more == 0) return UTF8_MALFORMED;
    uint32_t code = lead & (0x3fU >> more);
    for (int i = 0; i < more; i++) {
        if (*text == end || (**text & 0xc0) != 0x80) return UTF8_MALFORMED;
        code = code << 6 | (*(*text)++ & 0x3f);
    }
    return code <= UTF8_LARGEST_CODE ? code : UTF8_MALFORMED;
}
