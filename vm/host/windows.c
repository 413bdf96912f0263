#include "vm/host/windows.h"

#include "support/containers.h"
#include "vm/host/door.h"

#define ADDRESS_END (UINT64_C(1) << 48)
#define LARGEST_ACCESS (UINT64_C(16) << 30)
#define LEAST_STRIDE (UINT64_C(16) << 20)
enum {
    FIRST_ADDRESS = 1 << 16,
    GRAIN = 64, // small, since C's other data lies close by
};

static bool covers(const Window *window, uint64_t address, uint64_t size) {
    const uint64_t offset = address - window->address;
    return offset < window->memory.size && size <= window->memory.size - offset;
}

// A window starts at a multiple of its stride, and is two strides long.
static Window window_for(Host *host, uint64_t address, uint64_t size) {
    uint64_t stride = LEAST_STRIDE;
    while (stride < size) stride *= 2;
    const uint64_t start = align_down(address, stride), key = start + stride / LEAST_STRIDE;
    const ptrdiff_t index = hmgeti(host->windows.all, key);
    if (index >= 0) return host->windows.all[index].value;
    Window window = {start, shared_memory_open(host, door_is_live(host) ? pointer_at(start) : NULL, 2 * stride)};
    window.memory.grain = GRAIN;
    hmput(host->windows.all, key, window);
    return window;
}

uint8_t *windows_at(Host *host, uint64_t address, uint64_t size, NativeAccess access) {
    if (address < FIRST_ADDRESS || address >= ADDRESS_END || size > LARGEST_ACCESS) return NULL;
    Window *window = access == NATIVE_READ ? &host->windows.read : &host->windows.written;
    // Always the same window for a small access, so that it finds what the latest one left.
    if (size > LEAST_STRIDE || window->memory.size != 2 * LEAST_STRIDE || address - window->address >= LEAST_STRIDE)
        *window = window_for(host, address, size);
    const uint64_t offset = address - window->address;
    const bool is_ready = access == NATIVE_WRITE || shared_memory_load(host, &window->memory, offset, size);
    return is_ready ? window->memory.copy + offset : NULL;
}

bool windows_store(Host *host, uint64_t address, uint64_t size) {
    const Window *window = &host->windows.written;
    return covers(window, address, size) && shared_memory_store(host, &window->memory, address - window->address, size);
}

NativeOutcome windows_replace(Host *host, uint64_t address, uint32_t size, uint64_t value) {
    const Window *window = &host->windows.written;
    ASSERT(covers(window, address, size), "no update has begun at %#jx", (uintmax_t)address);
    return shared_memory_replace(host, &window->memory, address - window->address, size, value);
}

void windows_forget(const Host *host) {
    for (ptrdiff_t i = 0; i < hmlen(host->windows.all); i++) shared_memory_forget(&host->windows.all[i].value.memory);
}

void windows_close(Host *host) {
    for (ptrdiff_t i = 0; i < hmlen(host->windows.all); i++) {
        const SharedMemory *memory = &host->windows.all[i].value.memory;
        memory_unreserve(memory->copy, memory->size);
    }
    hmfree(host->windows.all);
}
