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

static Value transfer_to(Thread *t, const NativeArgs *args) {
    int32_t from = arg_descriptor(t, args, 1), to = arg_descriptor(t, args, 4);
    int64_t offset = arg_long(args, 2), size = arg_long(args, 3), count, done = 0;
    do {
        do count = host_copy(t->vm->host, from, offset + done, to, (size_t)(size - done));
        while (io_wait(t, to, POLLOUT, &count));
    } while (io_goes_on(t, to, count, size, &done) && rules_have(t->vm->options->rules, RULE_WHOLE_WRITES));
    return value_long(done == -EINVAL ? IO_UNSUPPORTED_CASE : io_status(t, done, "java/io/IOException"));
}

static Value map(Thread *t, const NativeArgs *args) {
    if (arg_bool(args, 4)) {
        throw_new(t, CLASS_IOException, "map with mode MAP_SYNC unsupported");
        return value_none();
    }
    int32_t fd = JDK_VALUE(int32_t, t->vm, JDK_REF(t->vm, arg_object(args, 0), FileChannelImpl_fd), FileDescriptor_fd);
    int64_t address = host_map(t->vm->host, fd, (HostMapMode)arg_int(args, 1), arg_long(args, 2), arg_long(args, 3));
    if (address > 0 && t->vm->tracker)
        track_acquire(t->vm, RESOURCE_MAPPING, (uint64_t)address, (uint64_t)arg_long(args, 3));
    if (address != -ENOMEM) return long_or_io_exception(t, address);
    throw_new(t, CLASS_OutOfMemoryError, "Map failed");
    return value_none();
}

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
    NATIVE("canTransferToFromOverlappedMap0", "()Z", can_transfer_within_mapping),
    {0},
};

static const Native channel_natives[] = {
    NATIVE("initIDs", "()J", page_size),
    NATIVE("map0", "(IJJZ)J", map),
    NATIVE("unmap0", "(JJ)I", unmap),
    NATIVE("transferTo0", "(Ljava/io/FileDescriptor;JJLjava/io/FileDescriptor;)J", transfer_to),
    NATIVE("maxDirectTransferSize0", "()I", largest_transfer),
    {0},
};

static const Native mapping_natives[] = {
    NATIVE("isLoaded0", "(JJJ)Z", is_resident),
    NATIVE("load0", "(JJ)V", native_nothing_to_do),
    NATIVE("unload0", "(JJ)V", native_nothing_to_do),
    NATIVE("force0", "(Ljava/io/FileDescriptor;JJ)V", force_mapping),
    {0},
};

static const Native key_natives[] = {
    NATIVE("initIDs", "()V", native_nothing_to_do),
    NATIVE("init", "(Ljava/io/FileDescriptor;)V", file_key),
    {0},
};

const NativeClass file_channels_family[] = {
    NATIVE_CLASS("sun/nio/ch/FileDispatcherImpl", dispatcher_natives),
    NATIVE_CLASS("sun/nio/ch/FileChannelImpl", channel_natives),
    NATIVE_CLASS("java/nio/MappedMemoryUtils", mapping_natives),
    NATIVE_CLASS("sun/nio/ch/FileKey", key_natives),
    {0},
};
