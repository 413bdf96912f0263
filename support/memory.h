// C memory that is never NULL: when the host has none left, these end the process through `fatal`.
// The caller owns each result and releases it with free(), or memory_unreserve() for a reservation.
#pragma once

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define RETURNS_MEMORY __attribute__((returns_nonnull, warn_unused_result))

// Zeroed objects.
#define NEW(Type) ((Type *)memory_zeroed(1, sizeof(Type)))
#define NEW_ARRAY(Type, count) ((Type *)memory_zeroed((size_t)(count), sizeof(Type)))

void *memory_alloc(size_t size) RETURNS_MEMORY;
void *memory_zeroed(size_t count, size_t size) RETURNS_MEMORY;
void *memory_resize(void *block, size_t size) RETURNS_MEMORY;
void *memory_copy(const void *bytes, size_t size) RETURNS_MEMORY;

char *text_copy(const char *text) RETURNS_MEMORY;
char *text_format(const char *format, ...) RETURNS_MEMORY __attribute__((format(printf, 1, 2)));
char *text_format_list(const char *format, va_list args) RETURNS_MEMORY __attribute__((format(printf, 1, 0)));

// Zeroed address space that costs memory only where it is touched. `purpose` names it in the failure message.
void *memory_reserve(size_t size, const char *purpose) RETURNS_MEMORY;
// The same, at that address if it is free.
void *memory_reserve_near(uintptr_t address, size_t size, const char *purpose) RETURNS_MEMORY;
void memory_unreserve(void *start, size_t size);
// Says that the contents of a part of a reservation no longer matter. Any of it may read as zero afterwards.
void memory_release(const void *start, const void *end);

// `alignment` is a power of two.
static inline uint64_t align_up(uint64_t value, uint64_t alignment) {
    return (value + alignment - 1) & ~(alignment - 1);
}
static inline uint64_t align_down(uint64_t value, uint64_t alignment) { return value & ~(alignment - 1); }

static inline void text_release(char *const *text) { free(*text); }
// Declares a `char *` that is freed when its block is left: `OWNED_TEXT name = text_format(...);`.
#define OWNED_TEXT __attribute__((cleanup(text_release))) char *
