// Mapped files. Java reads and writes them through native_memory_at. See host.h for the conventions.
#pragma once

#include "vm/host/host.h"

// The values are those of sun.nio.ch.FileChannelImpl.
typedef enum { HOST_MAP_READ_ONLY, HOST_MAP_SHARED, HOST_MAP_PRIVATE } HostMapMode;

// Returns the address. `offset` is a multiple of NATIVE_PAGE_SIZE, and `size` at most 4 TiB.
int64_t host_map(Host *host, int32_t fd, HostMapMode mode, int64_t offset, int64_t size);
// Maps the image of the running JDK, if `path` names it, and returns the address.
int64_t host_map_image(Host *host, const char *path, int64_t *size);
// Takes an address that a mapping starts at.
int32_t host_unmap(Host *host, uint64_t address);
// Writes the changes of the mapping that holds `address` to its device.
int32_t host_map_sync(Host *host, uint64_t address);
