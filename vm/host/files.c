#include "vm/host/files.h"

#include "schemas/support/memory.h"
#include "vm/host/descriptors.h"
#include "vm/host/door.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mount.h>
#include <sys/sendfile.h>
#include <sys/statvfs.h>
#include <sys/sysmacros.h>
#include <sys/xattr.h>

// The standard stream that `path` is another name for, or 0.
static int32_t stream_named(const char *path) {
    static const char *const names[][2] = {
        {"/dev/stdout", "/dev/stderr"}, {"/dev/fd/1", "/dev/fd/2"}, {"/proc/self/fd/1", "/proc/self/fd/2"}};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(path, names[i][0]) == 0) return HOST_STDOUT;
        if (strcmp(path, names[i][1]) == 0) return HOST_STDERR;
    }
    return 0;
}

static bool is_fifo(int at, const char *path) {
    struct stat status;
    return fstatat(at, path, &status, AT_EMPTY_PATH) == 0 && S_ISFIFO(status.st_mode);
}

static int open_now(int at, const char *path, int flags, mode_t mode) {
    int os = openat(at, path, flags | O_CLOEXEC | O_NONBLOCK, mode);
    if (os < 0 && errno == ENXIO) return door_fail(is_fifo(at, path) ? EAGAIN : ENXIO);
    return os;
}

int32_t host_file_open(Host *host, int32_t at, const char *path, int32_t flags, int32_t mode) {
    if (flags & (O_CREAT | O_TRUNC)) file_clock_before_change(host);
    int32_t fd = DOOR_DESCRIPTOR(host, OPEN, open_now(descriptor_os(host, at), path, flags, (mode_t)mode));
    if (fd < 0) return fd;
    Descriptor *descriptor = &host->descriptors[fd];
    descriptor->poll_first = door_is_live(host) && is_fifo(descriptor->os, "");
    descriptor->stream = stream_named(path);
    descriptor->stamped = !descriptor->poll_first && !descriptor->stream;
    if (flags & O_TRUNC) mappings_prepare_transfer(host, descriptor, true);
    return fd;
}

static HostTime time_of(Host *host, struct statx_timestamp time) {
    return file_clock_show(host, (HostTime){time.tv_sec, time.tv_nsec});
}

static int stat_now(Host *host, int at, const char *path, int flags, HostStat *out) {
    struct statx status;
    if (statx(at, path ? path : "", path ? flags : AT_EMPTY_PATH, STATX_BASIC_STATS | STATX_BTIME, &status) != 0)
        return -1;
    *out = (HostStat){
        .mode = status.stx_mode,
        .inode = (int64_t)status.stx_ino,
        .device = (int64_t)makedev(status.stx_dev_major, status.stx_dev_minor),
        .special_device = (int64_t)makedev(status.stx_rdev_major, status.stx_rdev_minor),
        .links = status.stx_nlink,
        .user = status.stx_uid,
        .group = status.stx_gid,
        .size = (int64_t)status.stx_size,
        .accessed = time_of(host, status.stx_atime),
        .modified = time_of(host, status.stx_mtime),
        .changed = time_of(host, status.stx_ctime),
        .created = time_of(host, status.stx_mask & STATX_BTIME ? status.stx_btime : status.stx_mtime),
    };
    return 0;
}

int32_t host_stat(Host *host, int32_t at, const char *path, int32_t flags, HostStat *stat) {
    int32_t status = DOOR_STATUS(host, STAT, stat_now(host, descriptor_os(host, at), path, flags, stat));
    if (status == 0) door_numbers(host, stat, sizeof *stat);
    return status;
}

static int stat_volume_now(int at, const char *path, HostVolume *out) {
    struct statvfs volume;
    if ((path ? statvfs(path, &volume) : fstatvfs(at, &volume)) != 0) return -1;
    *out = (HostVolume){(int64_t)volume.f_frsize, (int64_t)volume.f_blocks, (int64_t)volume.f_bfree,
                        (int64_t)volume.f_bavail, (int64_t)volume.f_namemax};
    return 0;
}

int32_t host_stat_volume(Host *host, int32_t at, const char *path, HostVolume *volume) {
    int32_t status = DOOR_STATUS(host, STAT_VOLUME, stat_volume_now(descriptor_os(host, at), path, volume));
    if (status == 0) door_numbers(host, volume, sizeof *volume);
    return status;
}

int32_t host_access(Host *host, const char *path, int32_t mode) {
    return DOOR_STATUS(host, ACCESS, access(path, mode));
}

int32_t host_make_directory(Host *host, const char *path, int32_t mode) {
    return DOOR_STATUS(host, MAKE_DIRECTORY, mkdir(path, (mode_t)mode));
}

int32_t host_make_node(Host *host, const char *path, int32_t mode, int64_t device) {
    return DOOR_STATUS(host, MAKE_NODE, mknod(path, (mode_t)mode, (dev_t)device));
}

int32_t host_unlink(Host *host, int32_t at, const char *path, int32_t flags) {
    return DOOR_STATUS(host, UNLINK, unlinkat(descriptor_os(host, at), path, flags));
}

int32_t host_rename(Host *host, int32_t from_at, const char *from, int32_t to_at, const char *to) {
    return DOOR_STATUS(host, RENAME, renameat(descriptor_os(host, from_at), from, descriptor_os(host, to_at), to));
}

int32_t host_link(Host *host, const char *existing, const char *path) {
    return DOOR_STATUS(host, LINK, link(existing, path));
}

int32_t host_symlink(Host *host, const char *target, const char *path) {
    return DOOR_STATUS(host, SYMLINK, symlink(target, path));
}

char *os_read_link(const char *path) {
    char target[PATH_MAX];
    ssize_t length = readlink(path, target, sizeof target);
    return length < 0 ? NULL : text_format("%.*s", (int)length, target);
}

int32_t host_read_link(Host *host, const char *path, char **target) {
    return DOOR_TEXT(host, READ_LINK, target, os_read_link(path));
}

int32_t host_real_path(Host *host, const char *path, char **resolved) {
    return DOOR_TEXT(host, REAL_PATH, resolved, realpath(path, NULL));
}

int32_t host_set_mode(Host *host, int32_t at, const char *path, int32_t mode) {
    int os = descriptor_os(host, at);
    return DOOR_STATUS(host, SET_MODE, path ? fchmodat(os, path, (mode_t)mode, 0) : fchmod(os, (mode_t)mode));
}

int32_t host_set_owner(Host *host, int32_t at, const char *path, int32_t user, int32_t group, int32_t flags) {
    int os = descriptor_os(host, at);
    return DOOR_STATUS(host, SET_OWNER,
                       path ? fchownat(os, path, (uid_t)user, (gid_t)group, flags)
                            : fchown(os, (uid_t)user, (gid_t)group));
}

int32_t host_set_times(Host *host, int32_t at, const char *path, HostTime accessed, HostTime modified, int32_t flags) {
    int os = descriptor_os(host, at);
    const struct timespec times[] = {{accessed.seconds, accessed.nanos}, {modified.seconds, modified.nanos}};
    file_clock_assigned(host, accessed);
    file_clock_assigned(host, modified);
    return DOOR_STATUS(host, SET_TIMES, path ? utimensat(os, path, times, flags) : futimens(os, times));
}

static int64_t size_now(int os) {
    struct stat status;
    if (fstat(os, &status) != 0) return -1;
    int64_t size = status.st_size;
    return S_ISBLK(status.st_mode) && ioctl(os, BLKGETSIZE64, &size) != 0 ? -1 : size;
}

int64_t host_size(Host *host, int32_t fd) { return DOOR(host, SIZE, INT64_MAX, size_now(descriptor_os(host, fd))); }

int32_t host_truncate(Host *host, int32_t fd, int64_t size) {
    return DOOR_STATUS(host, TRUNCATE, ftruncate(descriptor_os(host, fd), size));
}

int32_t host_sync(Host *host, int32_t fd, bool metadata) {
    int os = descriptor_os(host, fd);
    return DOOR_STATUS(host, SYNC, metadata ? fsync(os) : fdatasync(os));
}

// The lock belongs to the open file. One of the process would be lost when a mapping closes its copy of the descriptor.
int32_t host_lock(Host *host, int32_t fd, int32_t type, int64_t start, int64_t length) {
    struct flock lock = {.l_type = (short)type, .l_whence = SEEK_SET, .l_start = start, .l_len = length};
    int32_t status = DOOR_STATUS(host, LOCK, fcntl(descriptor_os(host, fd), F_OFD_SETLK, &lock));
    return status == -EACCES ? -EAGAIN : status;
}

int64_t host_copy(Host *host, int32_t from, int64_t offset, int32_t to, size_t size) {
    const Descriptor *target = descriptor_find(host, to);
    if (!target) return -EBADF;
    if (target->stream) return -EINVAL; // a replay could not print it
    off_t *position = offset == HOST_AT_POSITION ? NULL : &offset;
    return DOOR(host, COPY, size, sendfile(target->os, descriptor_os(host, from), position, size));
}

static char *next_name(Descriptor *descriptor) {
    if (!descriptor->directory) descriptor->directory = fdopendir(descriptor->os);
    if (!descriptor->directory) return NULL;
    errno = ENOENT;
    const struct dirent *entry = readdir(descriptor->directory);
    return entry ? text_copy(entry->d_name) : NULL;
}

int32_t host_directory_next(Host *host, int32_t fd, char **name) {
    *name = NULL;
    Descriptor *descriptor = descriptor_find(host, fd);
    return descriptor ? DOOR_TEXT(host, DIRECTORY_NEXT, name, next_name(descriptor)) : -EBADF;
}

int64_t host_attribute_get(Host *host, int32_t fd, const char *name, uint8_t *value, size_t size) {
    int64_t count =
        DOOR(host, ATTRIBUTE_GET, size ? size : INT32_MAX, fgetxattr(descriptor_os(host, fd), name, value, size));
    return size ? door_filled(host, value, count) : count;
}

int32_t host_attribute_set(Host *host, int32_t fd, const char *name, const uint8_t *value, size_t size) {
    return DOOR_STATUS(host, ATTRIBUTE_SET, fsetxattr(descriptor_os(host, fd), name, value, size, 0));
}

int32_t host_attribute_remove(Host *host, int32_t fd, const char *name) {
    return DOOR_STATUS(host, ATTRIBUTE_REMOVE, fremovexattr(descriptor_os(host, fd), name));
}

int64_t host_attribute_list(Host *host, int32_t fd, uint8_t *names, size_t size) {
    int64_t count =
        DOOR(host, ATTRIBUTE_LIST, size ? size : INT32_MAX, flistxattr(descriptor_os(host, fd), (char *)names, size));
    return size ? door_filled(host, names, count) : count;
}

static int64_t read_to_end(Host *host, int32_t fd, uint8_t **bytes) {
    size_t size = 0, capacity = 0;
    for (int64_t count = 1; count > 0; size += (size_t)count) {
        if (size > DOOR_BLOB_LIMIT) return -EFBIG;
        if (size == capacity) {
            capacity = capacity ? capacity + capacity / 2 : BUFSIZ;
            *bytes = memory_resize(*bytes, capacity + 1);
        }
        count = host_read(host, fd, *bytes + size, capacity - size, HOST_AT_POSITION);
        if (count < 0) return count;
    }
    (*bytes)[size] = '\0';
    return (int64_t)size;
}

int64_t host_read_file(Host *host, const char *path, uint8_t **bytes) {
    *bytes = NULL;
    int32_t fd = host_file_open(host, AT_FDCWD, path, O_RDONLY, 0);
    if (fd < 0) return fd;
    int64_t size = read_to_end(host, fd, bytes);
    host_close_descriptor(host, fd);
    if (size < 0) {
        free(*bytes);
        *bytes = NULL;
    }
    return size;
}
