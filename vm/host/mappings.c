// The table of mapped files. Each is real memory: see shared_memory.h.
#include "vm/host/mappings.h"

#include "support/containers.h"
#include "vm/host/door.h"
#include "vm/host/jdk_image.h"
#include "vm/host/shared_memory.h"

#include <string.h>
#include <sys/mman.h>

#define LARGEST_MAPPING (INT64_C(1) << 42)
#define MAPPING_END (UINT64_C(1) << 62)
#define COPY_ALLOWANCE (UINT64_C(256) << 20) // in a run that is not recorded

typedef struct {
    uint64_t address, size;
    bool writable;
    SharedMemory memory;
    // In place of `memory`, without RULE_REAL_MAPPINGS.
    PagedFile *paged;
    uint64_t paged_offset;
} Mapping;

struct Mappings {
    Host *host;
    Mapping *list; // growable, by address
    Mapping recent;
    uint64_t next_address; // none is used twice, so a stale address faults
};

void mappings_open(Host *host) {
    struct Mappings mappings = {.host = host, .next_address = NATIVE_MAPPING_BASE};
    host->memory.mappings = memory_copy(&mappings, sizeof mappings);
}

static int compare_address(const void *key, const void *element) {
    uint64_t address = *(const uint64_t *)key;
    const Mapping *mapping = element;
    return address < mapping->address ? -1 : address - mapping->address >= mapping->size;
}

static Mapping *find(const struct Mappings *mappings, uint64_t address) {
    if (!mappings->list) return NULL;
    return bsearch(&address, mappings->list, arrlenu(mappings->list), sizeof(Mapping), compare_address);
}

// The mapping that has all those bytes and allows the access, or NULL.
static const Mapping *find_range(struct Mappings *mappings, uint64_t address, uint64_t size, NativeAccess access) {
    const Mapping *mapping = &mappings->recent;
    if (address - mapping->address >= mapping->size) {
        const Mapping *found = find(mappings, address);
        if (!found) return NULL;
        mappings->recent = *found;
    }
    return size <= mapping->size - (address - mapping->address) && (access == NATIVE_READ || mapping->writable)
               ? mapping
               : NULL;
}

// Shared memory that is no mapping of Java's is the arena, or C's own.
static bool needs_window(const NativeMemory *memory, uint64_t address) {
    return memory->is_shared && (address < NATIVE_MAPPING_BASE || address >= memory->mappings->next_address);
}

uint8_t *native_memory_shared_at(NativeMemory *memory, uint64_t address, uint64_t size, NativeAccess access) {
    if (size == 0) return memory->arena;
    if (needs_window(memory, address)) return windows_at(memory->mappings->host, address, size, access);
    const Mapping *mapping = find_range(memory->mappings, address, size, access);
    if (!mapping) return NULL;
    Host *host = memory->mappings->host;
    uint64_t offset = address - mapping->address;
    if (mapping->paged) return paged_file_at(host, mapping->paged, mapping->paged_offset + offset, size, access);
    bool ready = access == NATIVE_WRITE || shared_memory_load(host, &mapping->memory, offset, size);
    return ready ? mapping->memory.copy + offset : NULL;
}

bool native_memory_shared_store(NativeMemory *memory, uint64_t address, uint64_t size) {
    if (size == 0) return true;
    if (needs_window(memory, address)) return windows_store(memory->mappings->host, address, size);
    const Mapping *mapping = find_range(memory->mappings, address, size, NATIVE_WRITE);
    if (!mapping || mapping->paged) return mapping != NULL;
    return shared_memory_store(memory->mappings->host, &mapping->memory, address - mapping->address, size);
}

NativeOutcome native_memory_replace(NativeMemory *memory, uint64_t address, uint32_t size, uint64_t value) {
    if (needs_window(memory, address)) return windows_replace(memory->mappings->host, address, size, value);
    const Mapping *mapping = find_range(memory->mappings, address, size, NATIVE_UPDATE);
    ASSERT(mapping, "no writable mapping at %#jx", (uintmax_t)address);
    if (!mapping->paged)
        return shared_memory_replace(memory->mappings->host, &mapping->memory, address - mapping->address, size, value);
    memcpy(native_memory_shared_at(memory, address, size, NATIVE_UPDATE), &value, size);
    return NATIVE_DONE;
}

static int64_t add_mapping(Host *host, uint8_t *real, PagedKind kind, int64_t offset, int64_t size, bool writable) {
    struct Mappings *mappings = host->memory.mappings;
    Mapping mapping = {
        .address = mappings->next_address, .size = align_up((uint64_t)size, NATIVE_PAGE_SIZE), .writable = writable};
    if (rules_have(host->rules, RULE_REAL_MAPPINGS)) {
        mapping.memory = shared_memory_open(host, real, mapping.size);
    } else {
        door_require(host, size <= LARGEST_MAPPING - offset);
        mapping.paged_offset = (uint64_t)offset;
        mapping.paged = paged_file_open(host, kind, mapping.paged_offset + mapping.size);
    }
    mappings->next_address += mapping.size + NATIVE_PAGE_SIZE;
    arrput(mappings->list, mapping);
    return (int64_t)mapping.address;
}

void mappings_share(Host *host) {
    struct Mappings *mappings = host->memory.mappings;
    for (ptrdiff_t i = 0; i < arrlen(mappings->list); i++) {
        Mapping *mapping = &mappings->list[i];
        if (os_move_mapping(&mapping->memory.real, mapping->size, mapping->address) != 0)
            fatal("cannot show a mapped file to native code: %s", host_error_text(errno));
    }
    mappings->recent = (Mapping){0};
}

static int map_now(const Host *host, int os, HostMapMode mode, int64_t offset, int64_t size, uint8_t **real) {
    int protection = mode == HOST_MAP_READ_ONLY ? PROT_READ : PROT_READ | PROT_WRITE;
    *real = mmap(NULL, (size_t)size, protection, mode == HOST_MAP_PRIVATE ? MAP_PRIVATE : MAP_SHARED, os, offset);
    if (*real == MAP_FAILED) return -1;
    if (!host->memory.is_shared || os_move_mapping(real, (uint64_t)size, host->memory.mappings->next_address) == 0)
        return 0;
    munmap(*real, (size_t)size);
    return door_fail(ENOMEM);
}

int64_t host_map(Host *host, int32_t fd, HostMapMode mode, int64_t offset, int64_t size) {
    if (offset < 0 || size <= 0 || offset % NATIVE_PAGE_SIZE != 0) return -EINVAL;
    if (size > LARGEST_MAPPING || host->memory.mappings->next_address > MAPPING_END) return -ENOMEM;
    uint8_t *real = NULL;
    int32_t status = DOOR_STATUS(host, MAP, map_now(host, descriptor_os(host, fd), mode, offset, size, &real));
    if (status < 0) return status;
    if (mode == HOST_MAP_SHARED) clock_meet_process(host);
    PagedKind kind = mode == HOST_MAP_PRIVATE ? PAGED_PRIVATE : PAGED_SHARED;
    return add_mapping(host, real, kind, offset, size, mode != HOST_MAP_READ_ONLY);
}

static int64_t map_image_now(const Host *host, const char *path, uint8_t **real) {
    struct stat named, image;
    if (!host->image || stat(path, &named) != 0 || fstat(jdk_image_descriptor(host->image), &image) != 0 ||
        named.st_dev != image.st_dev || named.st_ino != image.st_ino)
        return door_fail(ENOENT);
    int64_t size = (int64_t)jdk_image_size(host->image);
    return map_now(host, jdk_image_descriptor(host->image), HOST_MAP_READ_ONLY, 0, size, real) == 0 ? size : -1;
}

int64_t host_map_image(Host *host, const char *path, int64_t *size) {
    uint8_t *real = NULL;
    *size = DOOR(host, IMAGE_MAP, INT32_MAX, map_image_now(host, path, &real));
    door_require(host, *size != 0);
    return *size < 0 ? *size : add_mapping(host, real, PAGED_IMAGE, 0, *size, false);
}

static void release(Host *host, Mapping *mapping) {
    if (mapping->paged) {
        paged_file_close(host, mapping->paged);
    } else {
        shared_memory_close(&mapping->memory);
    }
}

int32_t host_unmap(Host *host, uint64_t address) {
    struct Mappings *mappings = host->memory.mappings;
    Mapping *mapping = find(mappings, address);
    if (!mapping || mapping->address != address) return -EINVAL;
    release(host, mapping);
    ptrdiff_t index = mapping - mappings->list;
    arrdel(mappings->list, index);
    mappings->recent = (Mapping){0};
    return 0;
}

int32_t host_map_sync(Host *host, uint64_t address) {
    const Mapping *mapping = find(host->memory.mappings, address);
    return mapping ? DOOR_STATUS(host, MAPPED_SYNC, msync(mapping->memory.real, mapping->size, MS_SYNC)) : -ENOMEM;
}

void mappings_trim(Host *host) {
    if (host->mode != HOST_LIVE || host->shared_accesses.copied_bytes < COPY_ALLOWANCE) return;
    const struct Mappings *mappings = host->memory.mappings;
    for (ptrdiff_t i = 0; i < arrlen(mappings->list); i++) shared_memory_forget(&mappings->list[i].memory);
    windows_forget(host);
    host->shared_accesses.copied_bytes = 0;
}

void mappings_close(Host *host) {
    struct Mappings *mappings = host->memory.mappings;
    for (ptrdiff_t i = 0; i < arrlen(mappings->list); i++) {
        if (host->memory.is_shared) mappings->list[i].memory.real = NULL; // C may still run
        release(host, &mappings->list[i]);
    }
    arrfree(mappings->list);
    free(mappings);
}
