#include "vm/host/files.h"

#include "support/memory.h"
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

int os_descriptor_named(const char *path) {
    if (strcmp(path, "/dev/stdout") == 0) return STDOUT_FILENO;
    if (strcmp(path, "/dev/stderr") == 0) return STDERR_FILENO;
    static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        if (strncmp(path, folders[i], strlen(folders[i])) != 0) continue;
        const char *digits = path + strlen(folders[i]);
        char *end;
        long number = strtol(digits, &end, 10);
        if (end != digits && !*end && number >= 0 && number <= INT_MAX) return (int)number;
    }
    return -1;
}

// The standard stream that `path` is another name for, or 0.
static int32_t stream_named(const char *path) {
    int os = os_descriptor_named(path);
    return os == STDOUT_FILENO || os == STDERR_FILENO ? os : 0;
}

static bool is_fifo(int at, const char *path) {
    struct stat status;
    return fstatat(at, path, &status, AT_EMPTY_PATH) == 0 && S_ISFIFO(status.st_mode);
}

// Whether a writer has the FIFO open, or has had. Where read(2) would take a byte to tell, tee(2) leaves it.
static bool has_met_writer(int fifo) {
    if (poll(&(struct pollfd){.fd = fifo, .events = POLLIN}, 1, 0) > 0) return true;
    int scratch[2];
    if (pipe2(scratch, O_CLOEXEC) != 0) return true; // the first read waits instead
    bool is_at_end = tee(fifo, scratch[1], 1, SPLICE_F_NONBLOCK) == 0;
    close(scratch[0]);
    close(scratch[1]);
    return !is_at_end;
}

static bool is_own_trace(const Host *host, int at, const char *path, struct stat *status) {
    return host->mode == HOST_RECORD && host->log.is_stored_in && fstatat(at, path, status, 0) == 0 &&
           host->log.is_stored_in(host->log.context, status);
}

// Fills in the live part of *opened. Returns whether it lacks a writer, or -1 and errno.
static int open_now(const Host *host, int at, const char *path, int flags, mode_t mode, Descriptor *opened) {
    bool only_reads = (flags & (O_ACCMODE | O_TRUNC)) == O_RDONLY;
    struct stat trace;
    // What is read of the trace is added to it, so a reader would never come to its end.
    if (is_own_trace(host, at, path, &trace)) {
        if (!only_reads) return door_fail(EBUSY);
        *opened = (Descriptor){.capped = true, .cap = trace.st_size};
    }
    opened->os = openat(at, path, flags | O_CLOEXEC | O_NONBLOCK, mode);
    if (opened->os < 0) return errno == ENXIO ? door_fail(is_fifo(at, path) ? EAGAIN : ENXIO) : -1;
    opened->poll_first = is_fifo(opened->os, "");
    return opened->poll_first && only_reads && !(flags & O_NONBLOCK) && !has_met_writer(opened->os);
}

bool host_lacks_writer(Host *host, int32_t fd) {
    Descriptor *descriptor = descriptor_find(host, fd);
    if (!descriptor || !descriptor->lacks_writer) return false;
    descriptor->lacks_writer = DOOR(host, FIFO_WRITER, 1, has_met_writer(descriptor->os)) == 0;
    return descriptor->lacks_writer;
}

int32_t host_file_open(Host *host, int32_t at, const char *path, int32_t flags, int32_t mode) {
    if (host->log.branch) sharing_before_open(host, descriptor_os(host, at), path, flags);
    if (flags & (O_CREAT | O_TRUNC)) clock_before_change(host);
    Descriptor opened = {.os = -1};
    int64_t lacks_writer =
        DOOR(host, OPEN, 1, open_now(host, descriptor_os(host, at), path, flags, (mode_t)mode, &opened));
    if (lacks_writer < 0) return (int32_t)lacks_writer;
    opened.open = true;
    opened.lacks_writer = lacks_writer;
    int32_t fd = descriptor_add(host, opened.os);
    Descriptor *descriptor = &host->descriptors[fd];
    *descriptor = opened;
    descriptor->stream = stream_named(path);
    descriptor->stamped = !descriptor->poll_first && !descriptor->stream;
    if (flags & O_TRUNC) paged_files_before_transfer(host);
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
    if (target->stamped) clock_before_change(host);
    off_t *position = offset == HOST_AT_POSITION ? NULL : &offset;
    return DOOR(host, COPY, size,
                WITHOUT_WAITING(target, sendfile(target->os, descriptor_os(host, from), position, size)));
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
