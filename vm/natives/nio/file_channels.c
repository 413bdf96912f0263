// What only a FileChannel can do: positions, sizes, locks, transfers and mappings.
#include "vm/host/files.h"
#include "vm/host/mappings.h"
#include "vm/natives/io/support.h"
#include "vm/natives/library.h"
#include "vm/options/options.h"
#include "vm/tracking/tracking.h"

// sun.nio.ch.FileDispatcher
enum { NO_LOCK = -1, LOCKED = 0, LOCK_INTERRUPTED = 2 };

static Value force(Thread *t, const NativeArgs *args) {
    return int_or_io_exception(t, host_sync(t->vm->host, arg_descriptor(t, args, 0), arg_bool(args, 1)));
}

// A negative offset asks for the position.
static Value seek(Thread *t, const NativeArgs *args) {
    int64_t offset = arg_long(args, 1);
    int32_t fd = arg_descriptor(t, args, 0);
    return long_or_io_exception(t,
                                host_seek(t->vm->host, fd, offset < 0 ? 0 : offset, offset < 0 ? SEEK_CUR : SEEK_SET));
}

static Value truncate_file(Thread *t, const NativeArgs *args) {
    return int_or_io_exception(t, host_truncate(t->vm->host, arg_descriptor(t, args, 0), arg_long(args, 1)));
}

static Value size(Thread *t, const NativeArgs *args) {
    return long_or_io_exception(t, host_size(t->vm->host, arg_descriptor(t, args, 0)));
}

// The region is arguments `n` and `n + 1`.
static int32_t set_lock(const Thread *t, const NativeArgs *args, int32_t n, int32_t type) {
    int64_t length = arg_long(args, n + 1);
    return host_lock(t->vm->host, arg_descriptor(t, args, 0), type, arg_long(args, n),
                     length == INT64_MAX ? 0 : length);
}

static Value lock(Thread *t, const NativeArgs *args) {
    int32_t status;
    while ((status = set_lock(t, args, 2, arg_bool(args, 4) ? F_RDLCK : F_WRLCK)) == -EAGAIN) {
        if (!arg_bool(args, 1)) return value_int(NO_LOCK);
        if (!io_pause(t)) return value_int(LOCK_INTERRUPTED);
    }
    return int_or_io_exception(t, status < 0 ? status : LOCKED);
}

static Value release(Thread *t, const NativeArgs *args) {
    return int_or_io_exception(t, set_lock(t, args, 1, F_UNLCK));
}

// Returns the block size that direct transfers must keep to. Tenure's buffers need not be aligned on the host as they
// are for Java, so the transfers themselves go through the OS's cache.
static Value set_direct(Thread *t, const NativeArgs *args) {
    HostVolume volume;
    int32_t status = host_stat_volume(t->vm->host, arg_descriptor(t, args, 0), NULL, &volume);
    return int_or_io_exception(t, status < 0 ? status : volume.block_size);
}

static Value available(Thread *t, const NativeArgs *args) {
    int64_t count = host_available(t->vm->host, arg_descriptor(t, args, 0));
    return int_or_io_exception(t, count < INT32_MAX ? count : INT32_MAX);
}

// Whether it is a pipe, a device or the like.
static Value is_other(Thread *t, const NativeArgs *args) {
    HostStat stat;
    int32_t status = host_stat(t->vm->host, arg_descriptor(t, args, 0), NULL, 0, &stat);
    if (status < 0) return int_or_io_exception(t, status);
    mode_t mode = (mode_t)stat.mode;
    return value_bool(!S_ISREG(mode) && !S_ISDIR(mode) && !S_ISLNK(mode));
}

// The arguments from `n` on: the source, an offset, a size and the target.
static Value transfer(Thread *t, const NativeArgs *args, int32_t n) {
    int32_t from = arg_descriptor(t, args, n), to = arg_descriptor(t, args, n + 3);
    int64_t offset = arg_long(args, n + 1), size = arg_long(args, n + 2), count, done = 0;
    do {
        do count = host_copy(t->vm->host, from, offset + done, to, (size_t)(size - done));
        while (io_wait(t, to, POLLOUT, &count));
    } while (io_goes_on(t, to, count, size, &done) && rules_have(t->vm->options->rules, RULE_WHOLE_WRITES));
    return value_long(done == -EINVAL ? IO_UNSUPPORTED_CASE : io_status(t, done, "java/io/IOException"));
}

static Value channel_transfer(Thread *t, const NativeArgs *args) { return transfer(t, args, 1); }

static Value dispatcher_transfer(Thread *t, const NativeArgs *args) { return transfer(t, args, 0); }

// Java then copies through a mapping or a buffer, as on a kernel without copy_file_range(2).
static Value no_direct_transfer(Thread *t IGNORED, const NativeArgs *args IGNORED) {
    return value_long(IO_UNSUPPORTED);
}

static Value map(Thread *t, const NativeArgs *args, int32_t fd) {
    if (arg_bool(args, 4)) {
        throw_new(t, CLASS_IOException, "map with mode MAP_SYNC unsupported");
        return value_none();
    }
    int64_t address = host_map(t->vm->host, fd, (HostMapMode)arg_int(args, 1), arg_long(args, 2), arg_long(args, 3));
    if (address > 0 && t->vm->tracker)
        track_acquire(t->vm, RESOURCE_MAPPING, (uint64_t)address, (uint64_t)arg_long(args, 3));
    if (address != -ENOMEM) return long_or_io_exception(t, address);
    throw_new(t, CLASS_OutOfMemoryError, "Map failed");
    return value_none();
}

static Value channel_map(Thread *t, const NativeArgs *args) {
    const Object *descriptor = JDK_REF(t->vm, arg_object(args, 0), FileChannelImpl_fd);
    return map(t, args, JDK_VALUE(const int32_t, t->vm, descriptor, FileDescriptor_fd));
}

static Value dispatcher_map(Thread *t, const NativeArgs *args) { return map(t, args, arg_descriptor(t, args, 0)); }

static Value unmap(Thread *t, const NativeArgs *args) {
    if (t->vm->tracker) track_dispose(t->vm, RESOURCE_MAPPING, (uint64_t)arg_long(args, 0));
    return int_or_io_exception(t, host_unmap(t->vm->host, (uint64_t)arg_long(args, 0)));
}

static Value force_mapping(Thread *t, const NativeArgs *args) {
    return int_or_io_exception(t, host_map_sync(t->vm->host, (uint64_t)arg_long(args, 1)));
}

static Value page_size(Thread *t, const NativeArgs *args) {
    (void)t, (void)args;
    return value_long(NATIVE_PAGE_SIZE);
}

static Value file_key(Thread *t, const NativeArgs *args) {
    HostStat stat;
    int32_t status = host_stat(t->vm->host, arg_descriptor(t, args, 1), NULL, 0, &stat);
    if (status < 0) return int_or_io_exception(t, status);
    JDK_VALUE(int64_t, t->vm, arg_object(args, 0), FileKey_st_dev) = stat.device;
    JDK_VALUE(int64_t, t->vm, arg_object(args, 0), FileKey_st_ino) = stat.inode;
    return value_none();
}

static Value file_key_parts(Thread *t, const NativeArgs *args) {
    HostStat stat;
    int32_t status = host_stat(t->vm->host, arg_descriptor(t, args, 0), NULL, 0, &stat);
    if (status < 0) return int_or_io_exception(t, status);
    int64_t *parts = ARRAY_ELEMENTS(int64_t, t->vm, arg_object(args, 1));
    parts[0] = stat.device;
    parts[1] = stat.inode;
    return value_none();
}

CONSTANT_NATIVE(largest_transfer, IO_LARGEST_TRANSFER)
CONSTANT_NATIVE(can_transfer_within_mapping, true)
// Residency is only a hint, and the host's must not steer the run.
CONSTANT_NATIVE(is_resident, true)

static const Native dispatcher_natives[] = {
    NATIVE("force0", "(Ljava/io/FileDescriptor;Z)I", force),
    NATIVE("seek0", "(Ljava/io/FileDescriptor;J)J", seek),
    NATIVE("truncate0", "(Ljava/io/FileDescriptor;J)I", truncate_file),
    NATIVE("size0", "(Ljava/io/FileDescriptor;)J", size),
    NATIVE("lock0", "(Ljava/io/FileDescriptor;ZJJZ)I", lock),
    NATIVE("release0", "(Ljava/io/FileDescriptor;JJ)V", release),
    NATIVE("setDirect0", "(Ljava/io/FileDescriptor;)I", set_direct),
    NATIVE("canTransferToFromOverlappedMap0", "()Z", can_transfer_within_mapping, .releases = IN_17),
    NATIVE("allocationGranularity0", "()J", page_size, .releases = SINCE_21),
    NATIVE("map0", "(Ljava/io/FileDescriptor;IJJZ)J", dispatcher_map, .releases = SINCE_21),
    NATIVE("unmap0", "(JJ)I", unmap, .releases = SINCE_21),
    NATIVE("available0", "(Ljava/io/FileDescriptor;)I", available, .presence = IN_SOME_UPDATES),
    NATIVE("isOther0", "(Ljava/io/FileDescriptor;)Z", is_other, .presence = IN_SOME_UPDATES),
    {0},
};

static const Native transfer_natives[] = {
    NATIVE("init0", "()V", native_nothing_to_do),
    NATIVE("transferTo0", "(Ljava/io/FileDescriptor;JJLjava/io/FileDescriptor;Z)J", dispatcher_transfer),
    NATIVE("transferFrom0", "(Ljava/io/FileDescriptor;Ljava/io/FileDescriptor;JJZ)J", no_direct_transfer),
    {0},
};

static const Native channel_natives[] = {
    NATIVE("initIDs", "()J", page_size),
    NATIVE("map0", "(IJJZ)J", channel_map),
    NATIVE("unmap0", "(JJ)I", unmap),
    NATIVE("transferTo0", "(Ljava/io/FileDescriptor;JJLjava/io/FileDescriptor;)J", channel_transfer),
    NATIVE("maxDirectTransferSize0", "()I", largest_transfer),
    {0},
};

static const Native mapping_natives[] = {
    NATIVE("registerNatives", "()V", native_nothing_to_do, .presence = IN_SOME_UPDATES),
    NATIVE("isLoaded0", "(JJJ)Z", is_resident),
    NATIVE("load0", "(JJ)V", native_nothing_to_do),
    NATIVE("unload0", "(JJ)V", native_nothing_to_do),
    NATIVE("force0", "(Ljava/io/FileDescriptor;JJ)V", force_mapping),
    {0},
};

static const Native key_natives[] = {
    NATIVE("initIDs", "()V", native_nothing_to_do, .presence = IN_SOME_UPDATES),
    NATIVE("init", "(Ljava/io/FileDescriptor;)V", file_key, .presence = IN_SOME_UPDATES),
    NATIVE("init", "(Ljava/io/FileDescriptor;[J)V", file_key_parts, .presence = IN_SOME_UPDATES),
    {0},
};

const NativeClass file_channels_family[] = {
    NATIVE_CLASS("sun/nio/ch/FileDispatcherImpl", dispatcher_natives, .releases = IN_17),
    NATIVE_CLASS("sun/nio/ch/FileChannelImpl", channel_natives, .releases = IN_17),
    NATIVE_CLASS("sun/nio/ch/UnixFileDispatcherImpl", dispatcher_natives, .releases = SINCE_21),
    NATIVE_CLASS("sun/nio/ch/FileDispatcherImpl", transfer_natives, .releases = SINCE_21),
    NATIVE_CLASS("java/nio/MappedMemoryUtils", mapping_natives),
    NATIVE_CLASS("sun/nio/ch/FileKey", key_natives),
    {0},
};
