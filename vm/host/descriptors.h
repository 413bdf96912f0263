// Calls on any open descriptor: files, pipes and sockets. See host.h for the conventions.
#pragma once

#include "vm/host/host.h"

// In place of an offset: at the descriptor's position, which advances.
#define HOST_AT_POSITION INT64_C(-1)

int64_t host_read(Host *host, int32_t fd, uint8_t *buffer, size_t size, int64_t offset);
// On stdout and stderr it waits for a reader that is only slow, whose speed must not steer the run. A caller that gets
// less than `size` or -EAGAIN there must write the rest or close `fd`: children's output is held back until then.
int64_t host_write(Host *host, int32_t fd, const uint8_t *bytes, size_t size, int64_t offset);
// A standard stream stays open, and leads to /dev/null from then on.
int32_t host_close_descriptor(Host *host, int32_t fd);
int32_t host_duplicate(Host *host, int32_t fd);
// As dup2, for a `target` that is open.
int32_t host_replace(Host *host, int32_t source, int32_t target);
// The reading end comes first.
int32_t host_pipe(Host *host, int32_t ends[2]);
int64_t host_seek(Host *host, int32_t fd, int64_t offset, int32_t whence);
// The number of bytes that can be read without waiting.
int64_t host_available(Host *host, int32_t fd);
// Turns on the O_ flags in `add`, and returns them all.
int32_t host_status_flags(Host *host, int32_t fd, int32_t add);

// Whether Java wants to hear of -EAGAIN, or have its thread wait. The host only keeps the note.
bool host_is_nonblocking(const Host *host, int32_t fd);
int32_t host_set_nonblocking(Host *host, int32_t fd, bool nonblocking);

// Is told of each descriptor that opens or closes. It must not call the Host.
typedef struct {
    void (*changed)(void *context, int32_t fd, bool is_open); // or NULL
    void *context;
} DescriptorWatcher;

void host_watch_descriptors(Host *host, DescriptorWatcher watcher);

// How many of Tenure's own numbers are open, which is the same in every mode.
int32_t host_open_descriptor_count(const Host *host);
