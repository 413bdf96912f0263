// The arena: blocks in size classes, four to each doubling. Its books are kept outside, where Java cannot reach them.
#include "vm/host/native_memory.h"

#include "support/containers.h"
#include "vm/host/door.h"

#include <string.h>
#include <sys/mman.h>

#define LARGEST_BLOCK (UINT64_C(16) << 30)
#define LARGEST_ARENA (UINT64_C(256) << 30)
enum {
    BLOCK_ALIGNMENT = 16,
    FIRST_CAPACITY = 1 << 20,
    FIRST_TEXT_SIZE = 128,
    // Blocks from this size up are zeroed, and given back, by the page. The largest page of any host is 64 KiB.
    LARGE_BLOCK = 1 << 18,
    LARGE_ALIGNMENT = 1 << 16,
};

struct NativeBlocks {
    uint64_t capacity; // of the reservation behind the arena
    struct {
        uint64_t key, value;
    } * sizes; // map: offset of a live block to its class's size
    struct {
        uint64_t key, *value;
    } * unused; // map: class's size to a growable array of offsets
};

NativeMemory *host_native_memory(Host *host) { return &host->memory; }

void native_memory_open(Host *host) {
    host->memory.blocks = NEW(struct NativeBlocks);
    host->memory.blocks->capacity = FIRST_CAPACITY;
    host->memory.arena = memory_reserve(FIRST_CAPACITY, "native memory");
}

static bool is_at_its_address(const NativeMemory *memory) { return (uintptr_t)memory->arena == NATIVE_ARENA_BASE; }

static int claim(uint64_t address, uint64_t size) {
    const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE;
    return mmap(pointer_at(address), size, PROT_READ | PROT_WRITE, flags, -1, 0) == MAP_FAILED ? -1 : 0;
}

int os_move_mapping(uint8_t **start, uint64_t size, uint64_t address) {
    if (claim(address, size) != 0 ||
        mremap(*start, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, pointer_at(address)) == MAP_FAILED)
        return -1;
    *start = pointer_at(address);
    return 0;
}

// Java reads the arena through windows from here on, so a replay has no more use for what it holds.
int32_t native_memory_share(Host *host) {
    NativeMemory *memory = &host->memory;
    const int32_t status =
        DOOR_STATUS(host, C_START, os_move_mapping(&memory->arena, memory->blocks->capacity, NATIVE_ARENA_BASE));
    if (status < 0) return status;
    memory->is_shared = true;
    memory->unshared_size = 0;
    if (door_is_live(host)) {
        mappings_share(host);
    } else {
        madvise(memory->arena, memory->blocks->capacity, MADV_DONTNEED);
    }
    return 0;
}

void native_memory_close(Host *host) {
    struct NativeBlocks *blocks = host->memory.blocks;
    if (!is_at_its_address(&host->memory)) memory_unreserve(host->memory.arena, blocks->capacity); // C may still run
    for (ptrdiff_t i = 0; i < hmlen(blocks->unused); i++) arrfree(blocks->unused[i].value);
    hmfree(blocks->unused);
    hmfree(blocks->sizes);
    free(blocks);
}

uint8_t *reservation_grow(uint8_t *start, uint64_t size, uint64_t new_size) {
    void *grown = mremap(start, size, new_size, MREMAP_MAYMOVE);
    if (grown == MAP_FAILED) fatal("out of address space for %ju bytes of native memory", (uintmax_t)new_size);
    return grown;
}

static uint64_t class_size(uint64_t size) {
    if (size <= (uint64_t)4 * BLOCK_ALIGNMENT) return align_up(size ? size : 1, BLOCK_ALIGNMENT);
    return align_up(size, UINT64_C(1) << (61 - __builtin_clzll(size)));
}

static void zero(NativeMemory *memory, uint64_t offset, uint64_t size) {
    if (size < LARGE_BLOCK || madvise(memory->arena + offset, size, MADV_DONTNEED) != 0)
        memset(memory->arena + offset, 0, size);
}

static bool take_unused(NativeMemory *memory, uint64_t size, uint64_t *offset) {
    uint64_t *offsets = hmget(memory->blocks->unused, size);
    if (arrlen(offsets) == 0) return false;
    *offset = arrpop(offsets);
    zero(memory, *offset, size); // Java may have written to it since it was freed
    return true;
}

static bool take_new(NativeMemory *memory, uint64_t size, uint64_t *offset) {
    *offset = align_up(memory->arena_size, size < LARGE_BLOCK ? BLOCK_ALIGNMENT : LARGE_ALIGNMENT);
    uint64_t end = *offset + size, capacity = memory->blocks->capacity;
    if (end > LARGEST_ARENA) return false;
    if (end > capacity) {
        memory->blocks->capacity = align_up(end + end / 4, FIRST_CAPACITY);
        if (!is_at_its_address(memory)) {
            memory->arena = reservation_grow(memory->arena, capacity, memory->blocks->capacity);
        } else if (claim(NATIVE_ARENA_BASE + capacity, memory->blocks->capacity - capacity) != 0) {
            fatal("out of address space for %ju bytes of native memory", (uintmax_t)memory->blocks->capacity);
        }
    }
    memory->arena_size = end;
    if (!memory->is_shared) memory->unshared_size = end;
    return true;
}

uint64_t native_memory_allocate(NativeMemory *memory, uint64_t size) {
    if (size > LARGEST_BLOCK) return 0;
    size = class_size(size);
    uint64_t offset;
    if (!take_unused(memory, size, &offset) && !take_new(memory, size, &offset)) return 0;
    CHECK(offset % BLOCK_ALIGNMENT == 0 && offset + size <= memory->arena_size &&
              hmgeti(memory->blocks->sizes, offset) < 0,
          "the block at %#jx is in use, or outside the arena", (uintmax_t)offset);
    hmput(memory->blocks->sizes, offset, size);
    return NATIVE_ARENA_BASE + offset;
}

bool native_memory_free(NativeMemory *memory, uint64_t address) {
    if (address == 0) return true;
    struct NativeBlocks *blocks = memory->blocks;
    uint64_t offset = address - NATIVE_ARENA_BASE, size = hmget(blocks->sizes, offset);
    if (size == 0) return false;
    (void)hmdel(blocks->sizes, offset);
    if (size >= LARGE_BLOCK) zero(memory, offset, size);
    uint64_t *offsets = hmget(blocks->unused, size);
    arrput(offsets, offset);
    hmput(blocks->unused, size, offsets);
    return true;
}

uint64_t native_memory_reallocate(NativeMemory *memory, uint64_t address, uint64_t size) {
    if (address == 0) return native_memory_allocate(memory, size);
    uint64_t offset = address - NATIVE_ARENA_BASE, old_size = hmget(memory->blocks->sizes, offset);
    if (old_size == 0 || size > LARGEST_BLOCK) return 0;
    if (class_size(size) == old_size) return address;
    uint64_t moved = native_memory_allocate(memory, size);
    if (moved == 0) return 0;
    memcpy(memory->arena + (moved - NATIVE_ARENA_BASE), memory->arena + offset, size < old_size ? size : old_size);
    native_memory_free(memory, address);
    return moved;
}

const char *native_memory_text(NativeMemory *memory, uint64_t address) {
    uint64_t offset = address - NATIVE_ARENA_BASE;
    if (offset >= memory->arena_size) return NULL;
    for (uint64_t left = memory->arena_size - offset, size = FIRST_TEXT_SIZE;; size *= 2) {
        if (size > left) size = left;
        const char *text = (const char *)native_memory_at(memory, address, size, NATIVE_READ);
        if (!text || memchr(text, '\0', size)) return text;
        if (size == left) return NULL;
    }
}
