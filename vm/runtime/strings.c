#include "vm/runtime/strings.h"

#include <string.h>

#include "vm/classfile/utf8.h"
#include "vm/heap/heap.h"
#include "vm/heap/store.h"
#include "vm/model/invariants.h"
#include "vm/runtime/handle.h"

enum { REPLACEMENT = 0xfffd, HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00, SUPPLEMENTARY = 0x10000 };

// What String.value and String.coder hold.
typedef struct {
    const uint8_t *bytes;
    size_t size;
    uint8_t coder;
    uint8_t *storage; // to free; NULL if `bytes` is borrowed
} Contents;

static Contents contents_of_units(const uint16_t *units, size_t length) {
    uint8_t *latin1 = memory_alloc(length);
    for (size_t i = 0; i < length; i++) {
        if (units[i] > UINT8_MAX) {
            free(latin1);
            uint8_t *copy = memory_copy(units, length * sizeof *units);
            return (Contents){copy, length * sizeof *units, CODER_UTF16, copy};
        }
        latin1[i] = (uint8_t)units[i];
    }
    return (Contents){latin1, length, CODER_LATIN1, latin1};
}

static Contents contents_of_utf8(const char *text, size_t size) {
    const uint8_t *next = (const uint8_t *)text, *end = next + size;
    size_t ascii = 0;
    while (ascii < size && next[ascii] < 0x80) ascii++;
    if (ascii == size) return (Contents){next, size, CODER_LATIN1, NULL};

    uint16_t *units = NEW_ARRAY(uint16_t, size);
    size_t length = 0;
    while (next < end) {
        uint32_t code = utf8_decode(&next, end);
        if (code == UTF8_MALFORMED) code = REPLACEMENT;
        if (code >= SUPPLEMENTARY) {
            units[length++] = (uint16_t)(HIGH_SURROGATE | (code - SUPPLEMENTARY) >> 10);
            code = LOW_SURROGATE | (code & 0x3ff);
        }
        units[length++] = (uint16_t)code;
    }
    const Contents contents = contents_of_units(units, length);
    free(units);
    return contents;
}

Object *byte_array_new(Thread *t, const uint8_t *bytes, int32_t length) {
    Object *array = array_new(t, t->vm->primitive_arrays[TYPE_BYTE], length);
    if (array && length) memcpy(ARRAY_ELEMENTS(uint8_t, t->vm, array), bytes, (size_t)length);
    return array;
}

// Frees the contents.
static Object *string_with(Thread *t, Contents contents) {
    HANDLE_SCOPE(t);
    Handle value = handle_new(t, byte_array_new(t, contents.bytes, (int32_t)contents.size));
    free(contents.storage);
    Object *string = handle_get(value) ? object_new(t, t->vm->jdk.classes[CLASS_String]) : NULL;
    if (!string) return NULL;
    JDK_STORE_REF(t, string, String_value, handle_get(value));
    JDK_VALUE(uint8_t, t->vm, string, String_coder) = contents.coder;
    return string;
}

Object *string_new(Thread *t, const char *text) { return string_from_utf8(t, text, strlen(text)); }

Object *string_from_utf8(Thread *t, const char *text, size_t size) {
    return string_with(t, contents_of_utf8(text, size));
}

Object *string_from_utf16(Thread *t, const uint16_t *units, size_t length) {
    return string_with(t, contents_of_units(units, length));
}

Object *string_interned(Thread *t, const char *text) {
    CHECK_MAY_COLLECT(t);
    const Contents contents = contents_of_utf8(text, strlen(text));
    Object *string = string_pool_find(t, contents.bytes, contents.size, contents.coder);
    if (string) {
        free(contents.storage);
        return string;
    }
    string = string_with(t, contents);
    return string ? string_pool_intern(t, string) : NULL;
}

const Symbol *string_to_symbol(const Vm *vm, const Object *string) {
    OWNED_TEXT text = string_to_modified_utf8(vm, string);
    return symbol_of(vm->symbols, text);
}
