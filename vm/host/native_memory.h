// Native memory as Java sees it: a virtual address space behind Unsafe, direct buffers and mapped files.
// Addresses depend only on the order of the calls, never on the host. Allocated blocks lie in one arena, and mappings
// far above it. A mapping may be shared with other processes, so each access to one goes through the Host.
// Once a library is loaded, so does every access: the addresses are then real ones, and C's own memory is there too.
#pragma once

#include "support/fatal.h"
#include "vm/host/host.h"

#define NATIVE_ARENA_BASE (UINT64_C(1) << 40)
#define NATIVE_MAPPING_BASE (UINT64_C(1) << 44)
enum { NATIVE_PAGE_SIZE = 4096 };

typedef struct {
    uint8_t *arena;         // backs the addresses from NATIVE_ARENA_BASE up
    uint64_t arena_size;    // of the part that has been handed out
    uint64_t unshared_size; // the same, or 0 once it is shared
    bool is_shared;
    struct NativeBlocks *blocks;
    struct Mappings *mappings;
} NativeMemory;

// An update reads, and then may write.
typedef enum { NATIVE_READ, NATIVE_WRITE, NATIVE_UPDATE } NativeAccess;
// Stored in traces.
typedef enum { NATIVE_DONE = 0, NATIVE_CHANGED = 1, NATIVE_FAULT = 2 } NativeOutcome;

// The Host owns it, and the pointer stays valid until the Host closes.
NativeMemory *host_native_memory(Host *host);

// Returns a zeroed block, aligned to 16 bytes, or 0 if it is larger than 16 GiB or the arena's 256 GiB are used up.
uint64_t native_memory_allocate(NativeMemory *memory, uint64_t size);
// As realloc. Returns 0, and keeps the block, if there is no room or `address` is neither 0 nor a block.
uint64_t native_memory_reallocate(NativeMemory *memory, uint64_t address, uint64_t size);
// Returns false, and does nothing, if `address` is neither 0 nor the start of a live block.
bool native_memory_free(NativeMemory *memory, uint64_t address);

// Whether someone else may change what is there.
static inline bool native_memory_is_shared(const NativeMemory *memory, uint64_t address) {
    return address >= NATIVE_MAPPING_BASE || memory->is_shared;
}

// The slow halves of native_memory_at and native_memory_store.
bool native_memory_shared_store(NativeMemory *memory, uint64_t address, uint64_t size);
uint8_t *native_memory_shared_at(NativeMemory *memory, uint64_t address, uint64_t size, NativeAccess access);

// The bytes at [address, address + size), or NULL where a real process would fault: outside the arena and the
// mappings, past the end of a mapped file, or writing to a read-only mapping. The pointer is valid until the next
// allocation, mapping, unmapping or thread switch. What is written through it must be followed by native_memory_store,
// before any other access to shared memory.
static inline uint8_t *native_memory_at(NativeMemory *memory, uint64_t address, uint64_t size, NativeAccess access) {
    uint64_t offset = address - NATIVE_ARENA_BASE;
    if (LIKELY(offset < memory->unshared_size && size <= memory->unshared_size - offset)) return memory->arena + offset;
    return native_memory_shared_at(memory, address, size, access);
}

// Completes the write of these bytes. False for a fault, as when a mapped file has been shortened or its disk is full.
static inline bool native_memory_store(NativeMemory *memory, uint64_t address, uint64_t size) {
    return LIKELY(!native_memory_is_shared(memory, address)) || native_memory_shared_store(memory, address, size);
}

// After a NATIVE_UPDATE of 4 or 8 shared bytes, writes `value` there atomically, unless someone else has changed
// them since. Then the update must start again.
NativeOutcome native_memory_replace(NativeMemory *memory, uint64_t address, uint32_t size, uint64_t value);

// The C string at `address` in the arena, or NULL if there is none. Valid as long as a pointer from native_memory_at.
const char *native_memory_text(NativeMemory *memory, uint64_t address);
