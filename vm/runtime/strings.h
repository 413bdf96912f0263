// java.lang.String to and from C text. Functions that make an object return NULL with an exception pending, and may
// collect; what they read must not lie in the heap.
#pragma once

#include "vm/model/object.h"

enum { CODER_LATIN1 = 0, CODER_UTF16 = 1 };

// From UTF-8, standard or modified. A malformed byte becomes U+FFFD.
Object *string_new(Thread *t, const char *text);
Object *string_from_utf8(Thread *t, const char *text, size_t size);
// The interned string with this text; it allocates only if the pool has none.
Object *string_interned(Thread *t, const char *text);

// Both end the text with a NUL and spell U+0000 with two bytes. The caller frees the result.
char *string_to_utf8(const Vm *vm, const Object *string);
char *string_to_modified_utf8(const Vm *vm, const Object *string);
// The caller releases the symbol.
const Symbol *string_to_symbol(const Vm *vm, const Object *string);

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

// A byte[] with a copy of the bytes.
Object *byte_array_new(Thread *t, const uint8_t *bytes, int32_t length);
