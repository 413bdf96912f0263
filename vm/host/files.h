// Files and directories. See host.h for the conventions. Flags are the OS's, and `at` is a directory's descriptor or
// AT_FDCWD. Where a call has both, a NULL `path` means the open file `at` itself. Text results are the caller's to
// free.
#pragma once

#include "vm/host/host.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    int64_t seconds, nanos;
} HostTime;

typedef struct {
    int64_t mode, inode, device, special_device, links, user, group, size;
    HostTime accessed, modified, changed;
    HostTime created; // `modified` where the file system does not keep it
} HostStat;

typedef struct {
    int64_t block_size, blocks, free_blocks, usable_blocks, longest_name;
} HostVolume;

// Fails with -EAGAIN for a FIFO that has no reader yet. The trace that is being recorded cannot be opened for writing,
// and reads as if it had stopped growing.
int32_t host_file_open(Host *host, int32_t at, const char *path, int32_t flags, int32_t mode);
// Whether `fd` was opened to read a FIFO that no writer has opened since, so that open(2) would still be waiting.
bool host_lacks_writer(Host *host, int32_t fd);
int32_t host_stat(Host *host, int32_t at, const char *path, int32_t flags, HostStat *stat);
// Of the file system that holds the file.
int32_t host_stat_volume(Host *host, int32_t at, const char *path, HostVolume *volume);
int32_t host_access(Host *host, const char *path, int32_t mode);
int32_t host_make_directory(Host *host, const char *path, int32_t mode);
int32_t host_make_node(Host *host, const char *path, int32_t mode, int64_t device);
int32_t host_unlink(Host *host, int32_t at, const char *path, int32_t flags);
int32_t host_rename(Host *host, int32_t from_at, const char *from, int32_t to_at, const char *to);
int32_t host_link(Host *host, const char *existing, const char *path);
int32_t host_symlink(Host *host, const char *target, const char *path);
int32_t host_read_link(Host *host, const char *path, char **target);
int32_t host_real_path(Host *host, const char *path, char **resolved);
int32_t host_set_mode(Host *host, int32_t at, const char *path, int32_t mode);
int32_t host_set_owner(Host *host, int32_t at, const char *path, int32_t user, int32_t group, int32_t flags);
// Nanos of UTIME_OMIT leave a time as it is.
int32_t host_set_times(Host *host, int32_t at, const char *path, HostTime accessed, HostTime modified, int32_t flags);

int64_t host_size(Host *host, int32_t fd);
int32_t host_truncate(Host *host, int32_t fd, int64_t size);
int32_t host_sync(Host *host, int32_t fd, bool metadata);
// `type` is F_RDLCK, F_WRLCK or F_UNLCK, and a length of 0 reaches past any end. Fails with -EAGAIN if it is held.
int32_t host_lock(Host *host, int32_t fd, int32_t type, int64_t start, int64_t length);
// Copies up to `size` bytes of a file without logging them. Returns 0 at the end, and -EINVAL where that cannot be
// done.
int64_t host_copy(Host *host, int32_t from, int64_t offset, int32_t to, size_t size);
// The next name in an open directory, "." and ".." included. Fails with -ENOENT at the end.
int32_t host_directory_next(Host *host, int32_t fd, char **name);

// Extended attributes. With a size of 0, get and list return the size that is needed.
int64_t host_attribute_get(Host *host, int32_t fd, const char *name, uint8_t *value, size_t size);
int32_t host_attribute_set(Host *host, int32_t fd, const char *name, const uint8_t *value, size_t size);
int32_t host_attribute_remove(Host *host, int32_t fd, const char *name);
int64_t host_attribute_list(Host *host, int32_t fd, uint8_t *names, size_t size);
