// java.lang.String to and from C text. Functions that make an object return NULL with an exception pending, and may
// collect; what they read must not lie in the heap.
#pragma once

#include "vm/model/string.h"

// From UTF-8, standard or modified. A malformed byte becomes U+FFFD.
Object *string_new(Thread *t, const char *text);
Object *string_from_utf8(Thread *t, const char *text, size_t size);
Object *string_from_utf16(Thread *t, const uint16_t *units, size_t length);
// The interned string with this text; it allocates only if the pool has none.
Object *string_interned(Thread *t, const char *text);

// The caller releases the symbol.
const Symbol *string_to_symbol(const Vm *vm, const Object *string);

// A byte[] with a copy of the bytes.
Object *byte_array_new(Thread *t, const uint8_t *bytes, int32_t length);
