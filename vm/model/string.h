// Reading a java.lang.String. Nothing here collects.
#pragma once

#include "vm/model/object.h"

enum { CODER_LATIN1 = 0, CODER_UTF16 = 1 };

static inline int32_t string_length(const Vm *vm, const Object *string) {
    return array_length(vm, JDK_REF(vm, string, String_value)) >> JDK_VALUE(const uint8_t, vm, string, String_coder);
}

static inline uint16_t string_char_at(const Vm *vm, const Object *string, int32_t index) {
    const Object *value = JDK_REF(vm, string, String_value);
    if (JDK_VALUE(const uint8_t, vm, string, String_coder) == CODER_LATIN1) {
        return ARRAY_ELEMENTS(const uint8_t, vm, value)[index];
    }
    return ARRAY_ELEMENTS(const uint16_t, vm, value)[index];
}

// Both end the text with a NUL and spell U+0000 with two bytes. The caller frees the result.
char *string_to_utf8(const Vm *vm, const Object *string);
char *string_to_modified_utf8(const Vm *vm, const Object *string);
// Likewise, for a single char and for several.
char *char_to_utf8(uint16_t unit);
char *units_to_modified_utf8(const uint16_t *units, size_t length);
