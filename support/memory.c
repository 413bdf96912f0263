#include "support/memory.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#include "support/fatal.h"

static void *checked(void *block, size_t size) {
    if (!block) fatal("out of memory: the host refused %zu more bytes", size);
    return block;
}

void *memory_alloc(size_t size) { return checked(malloc(size ? size : 1), size); }

void *memory_zeroed(size_t count, size_t size) { return checked(calloc(count ? count : 1, size), count * size); }

void *memory_resize(void *block, size_t size) { return checked(realloc(block, size ? size : 1), size); }

void *memory_copy(const void *bytes, size_t size) {
    void *copy = memory_alloc(size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *text_copy(const char *text) { return memory_copy(text, strlen(text) + 1); }

char *text_format_list(const char *format, va_list args) {
    char *text;
    if (vasprintf(&text, format, args) < 0) fatal("out of memory while formatting text");
    return text;
}

char *text_format(const char *format, ...) {
    va_list args;
    va_start(args, format);
    char *text = text_format_list(format, args);
    va_end(args);
    return text;
}

void *memory_reserve(size_t size, const char *purpose) { return memory_reserve_near(0, size, purpose); }

void *memory_reserve_near(uintptr_t address, size_t size, const char *purpose) {
    void *start =
        mmap((void *)address, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) fatal("cannot reserve %zu bytes for %s: %s", size, purpose, strerror(errno));
    return start;
}

void memory_unreserve(void *start, size_t size) { munmap(start, size); }

void memory_release(const void *start, const void *end) {
    enum { HUGE_PAGE = 2 << 20 };
    const uintptr_t first = align_up((uintptr_t)start, HUGE_PAGE), last = align_down((uintptr_t)end, HUGE_PAGE);
    if (first >= last) return;
    // MADV_DONTNEED could leave tables of small pages there.
    if (mmap((void *)first, last - first, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED, -1, 0) == MAP_FAILED)
        fatal("cannot renew %zu bytes of memory: %s", (size_t)(last - first), strerror(errno));
    madvise((void *)first, last - first, MADV_HUGEPAGE);
}
