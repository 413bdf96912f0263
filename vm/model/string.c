#include "vm/model/string.h"

enum { HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00, SUPPLEMENTARY = 0x10000 };

static char *encode_one(char *out, uint32_t code) {
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    int more = code >= SUPPLEMENTARY ? 3 : code >= 0x800 ? 2 : code >= 0x80 || code == 0 ? 1 : 0;
    *out++ = (char)(leads[more] | code >> 6 * more);
    while (more--) *out++ = (char)(0x80 | (code >> 6 * more & 0x3f));
    return out;
}

static char *encode(const Vm *vm, const Object *string, bool join_surrogates) {
    const int32_t length = string_length(vm, string);
    char *text = memory_alloc((size_t)length * 3 + 1), *out = text;
    for (int32_t i = 0; i < length; i++) {
        uint32_t code = string_char_at(vm, string, i);
        if (join_surrogates && (code & 0xfc00) == HIGH_SURROGATE && i + 1 < length &&
            (string_char_at(vm, string, i + 1) & 0xfc00) == LOW_SURROGATE) {
            code = SUPPLEMENTARY + ((code & 0x3ff) << 10 | (string_char_at(vm, string, ++i) & 0x3ff));
        }
        out = encode_one(out, code);
    }
    *out = '\0';
    return text;
}

char *units_to_modified_utf8(const uint16_t *units, size_t length) {
    char *text = NEW_ARRAY(char, length * 3 + 1), *out = text;
    for (size_t i = 0; i < length; i++) out = encode_one(out, units[i]);
    return text;
}

char *char_to_utf8(uint16_t unit) { return units_to_modified_utf8(&unit, 1); }

char *string_to_utf8(const Vm *vm, const Object *string) { return encode(vm, string, true); }

char *string_to_modified_utf8(const Vm *vm, const Object *string) { return encode(vm, string, false); }
