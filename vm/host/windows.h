// Private to vm/host: Java's view of the process's own memory, once a native library can reach that.
//
// It is shared memory, and a window holds the copy of one stretch of addresses. Windows overlap, so that any access
// fits into one. That does no harm, since each load compares its copy with the real memory.
#pragma once

#include "vm/host/shared_memory.h"

typedef struct {
    uint64_t address;
    SharedMemory memory;
} Window;

// Starts zeroed.
typedef struct {
    struct {
        uint64_t key;
        Window value;
    } * all;              // map
    Window read, written; // the latest of each
} Windows;

// As native_memory_at, native_memory_store and native_memory_replace.
uint8_t *windows_at(Host *host, uint64_t address, uint64_t size, NativeAccess access);
bool windows_store(Host *host, uint64_t address, uint64_t size);
NativeOutcome windows_replace(Host *host, uint64_t address, uint32_t size, uint64_t value);

// As shared_memory_forget.
void windows_forget(const Host *host);
void windows_close(Host *host);
